"""FORTIFY: a town raises its walls by a course."""

from legends.common.prose import several
from legends.engine.orders.context import Context
from legends.engine.orders.needs import LOW_WALLS
from legends.engine.orders.order import Order
from legends.engine.orders.towns.payment import own_town, pay
from legends.engine.wording import tense
from legends.language.ids import TownId
from legends.language.reasons import Reason
from legends.language.words import Ref, Refusal


class Fortify(Order):
    word = "FORTIFY"
    parameters = (TownId(),)
    example = "FORTIFY 2001"
    summary = "Raises a town's walls by one course, from its possessions."
    rule = "battle.walls"
    needs = (LOW_WALLS,)

    force: Ref

    def run(self, context: Context) -> None:
        town, walls = own_town(context, self.force), context.rules.battle.walls
        assert walls
        before = context.turn.start.forces.get(town.id)
        if town.besieged:
            why = "is under siege, and cannot build. Drive the besiegers off first"
        elif town.walls >= walls.most:
            why = f"has walls of {several(town.walls, 'course')}, and they go no higher"
        elif town.walls > (before.walls if before else 0):
            why = "has built its course for this turn. Give this line again next turn"
        else:
            paid = pay(context, town, walls.cost, "course of wall")
            town.walls += 1
            has = tense("has", "will have")
            context.done(f"{town.label} {has} walls of {several(town.walls, 'course')}. {paid}")
            return
        raise Refusal(Reason.NOT_OFFERED, f"{town.label} {why}.")
