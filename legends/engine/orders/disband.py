"""DISBAND: turns soldiers back into population and possessions."""

from dataclasses import dataclass
from typing import Self

from legends.engine.desk import Desk
from legends.engine.orders.muster import fall_out
from legends.engine.orders.order import ForceOrder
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

    def run(self, desk: Desk) -> None:
        force = desk.force(self.force)
        soldiers, shortfall = fall_out(force, self.slot, self.count)
        who = "no soldiers"
        if soldiers:
            add(force.population, soldiers.race, soldiers.count)
            for item in soldiers.kit:
                add(force.items, item, soldiers.count)
            who = f"{soldiers.count:,} {soldiers.sort}"
        message = f"{force.label} disbanded {who} from slot {self.slot}, and keeps people and kit."
        settle(desk, message, shortfall)
        desk.warn_if_stuck(force)
