"""DISBAND: turns soldiers back into population and possessions."""

from legends.engine.hardships import LOOSE
from legends.engine.orders.context import Context
from legends.engine.orders.needs import SOLDIERS
from legends.engine.orders.order import Order
from legends.engine.orders.transfer import take_soldiers
from legends.engine.orders.war.guard import check_disengaged
from legends.engine.wording import tense
from legends.language.ids import SlotId
from legends.language.values import Count
from legends.language.words import Ref
from legends.world.stacks import add


class Disband(Order):
    word = "DISBAND"
    parameters = (SlotId(), Count())
    example = "DISBAND 2001/1 all"
    summary = "Turns soldiers back into population, and their kit into possessions."
    needs = (SOLDIERS,)

    force: Ref
    slot: int
    count: int | None

    def run(self, context: Context) -> None:
        force = context.force(self.force)
        check_disengaged(context, force)
        soldiers, shortfall = take_soldiers(force, self.slot, self.count)
        who = "no soldiers"
        if soldiers:
            add(force.population, soldiers.race, soldiers.count)
            for item in soldiers.kit:
                add(force.items, item, soldiers.count)
            context.turn.hardships.move_company(soldiers, (force.id, self.slot), (force.id, LOOSE))
            who = f"{soldiers.count:,} {soldiers.sort_of(soldiers.count)}"
        deed, keeps = tense("disbanded", "will disband"), tense("keeps", "will keep")
        message = f"{force.label} {deed} {who} from slot {self.slot}, and {keeps} people and kit."
        context.done(message, shortfall)
        context.warn_if_stuck(force)
