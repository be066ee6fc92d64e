"""T1: trains population into soldiers."""

from dataclasses import dataclass
from typing import Self

from msgspec.structs import replace

from legends.common.prose import goods
from legends.engine.context import Context
from legends.engine.orders.order import ForceOrder
from legends.engine.orders.slots import check_room, enlist
from legends.engine.orders.towns.payment import afford, times
from legends.engine.orders.transfer import settle
from legends.language.words import Ref, Words
from legends.world.character import KIT
from legends.world.force import Soldiers
from legends.world.stacks import add, add_all


@dataclass(slots=True)
class Recruit(ForceOrder):
    word = "RECRUIT"
    code = "T1"
    usage = "T1 force/slot race count [weapon] [armour] [mount]"
    example = "T1 2001/1 human 50 spear leather"
    summary = "Trains a force's population into soldiers, with kit and pay from its possessions."

    force: Ref
    slot: int
    sort: Soldiers
    count: int | None

    @classmethod
    def read(cls, words: Words) -> Self:
        force, slot = words.slot("the slot")
        race, count = words.named("race"), words.count()
        kit: dict[str, str] = {}
        while words:
            if item := words.named("item"):
                use = words.rules.items[item].kind
                if use not in KIT or use in kit:
                    words.fail(f"{item} will not do: give at most one weapon, armour and mount.")
                kit[use] = item
        return cls(force, slot, Soldiers(race, 0, **kit), count)

    def run(self, context: Context) -> None:
        force, race, cost = (
            context.force(self.force),
            self.sort.race,
            context.rules.campaign.costs.soldier,
        )
        check_room(force, self.slot, self.sort)
        drawn = dict.fromkeys(self.sort.kit, 1)
        needs = {race: 1, **drawn}
        add_all(needs, cost)
        stock = force.items | force.population
        number, shortfall = afford(force, stock, needs, self.count, "soldiers")
        add(force.population, race, -number)
        add_all(force.items, drawn, -number)
        context.turn.use(force.items, times(cost, number))
        if number:
            enlist(force.slot(self.slot), replace(self.sort, count=number))
        paid = f"{goods(times(cost, number))} ({goods(times(cost, 1))} each)"
        raised = f"{number:,} {self.sort.sort} into slot {self.slot}"
        settle(context, f"{force.label} trained {raised}, for {paid}.", shortfall)
        context.warn_if_stuck(force)
