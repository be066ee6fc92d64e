"""DISBAND: turns soldiers back into population and possessions."""

from dataclasses import dataclass
from typing import Self

from legends.engine.context import Context
from legends.engine.orders.order import ForceOrder
from legends.engine.orders.slots import fall_out
from legends.engine.orders.transfer import settle
from legends.language.words import Ref, Words
from legends.world.stacks import add


@dataclass(slots=True)
class Disband(ForceOrder):
    word = "DISBAND"
    usage = "DISBAND force/slot count"
    example = "DISBAND 2001/1 all"
    summary = "Turns soldiers back into population, and their kit into possessions."

    force: Ref
    slot: int
    count: int | None

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(*words.slot("the slot"), words.count())

    def run(self, context: Context) -> None:
        force = context.force(self.force)
        soldiers, shortfall = fall_out(force, self.slot, self.count)
        who = "no soldiers"
        if soldiers:
            add(force.population, soldiers.race, soldiers.count)
            for item in soldiers.kit:
                add(force.items, item, soldiers.count)
            who = f"{soldiers.count:,} {soldiers.sort}"
        message = f"{force.label} disbanded {who} from slot {self.slot}, and keeps people and kit."
        settle(context, message, shortfall)
        context.warn_if_stuck(force)
