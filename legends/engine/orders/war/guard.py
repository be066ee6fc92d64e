"""GUARD: a standing ATTACK on whoever comes."""

from legends.engine.guards import soldiers_of
from legends.engine.orders.context import Context
from legends.engine.orders.order import Order
from legends.language.ids import ForceId
from legends.language.parameters import AnyOrder
from legends.language.reasons import Reason
from legends.language.values import Flag
from legends.language.words import Ref, Refusal
from legends.world.force import Force
from legends.world.places import at


class Guard(Order):
    word = "GUARD"
    parameters = (ForceId(), AnyOrder(parts=(Flag("ended", keyword="none", optional=True),)))
    example = "GUARD 1001"
    summary = (
        "In every turn, attacks any force of another player that is seen where the force ends "
        "the turn; none ends it."
    )
    rule = "battle.arms"

    force: Ref
    ended: bool = False

    def run(self, context: Context) -> None:
        force, peace = context.force(self.force), context.rules.campaign.peace_turns
        force.guarding = not self.ended
        if self.ended:
            context.done(f"{force.label} is off guard.")
            holders = context.turn.holds.holders.get(force.place, ())
            if context.outcome.when == "after" and any(h.guard.id == force.id for h in holders):
                context.warn("It held its province during the march, so it attacks once more.")
            return
        when = f"From turn {peace + 1}, it" if context.world.turn <= peace else "It"
        context.done(
            f"{force.label} is on guard. {when} will attack any player's force that it sees where "
            "it ends a turn, but for those at peace with you."
        )
        if force.besieging is not None:
            context.warn(f"This ends its siege of town {force.besieging}.")
            force.besieging = None
        if not (force.companies or any(map(context.owns, force.characters.values()))):
            context.warn(f"{force.label} has no fighters, and attacks no one until it has.")
        elif rule := context.rules.campaign.guards:
            if force.kind == "cloud-castle":
                context.warn("A cloud castle holds no province, so it halts no one.")
            elif (soldiers := soldiers_of([force])) < rule.soldiers:
                context.warn(
                    f"It needs {rule.soldiers} soldiers to halt anyone, and has {soldiers}."
                )
            else:
                context.outcome.message += (
                    " In a turn in which it does not move, it halts them and closes the market to "
                    f"them, unless they have {rule.odds} × {soldiers:,} = "
                    f"{rule.odds * soldiers:,} soldiers."
                )
        if force.walls:
            context.warn("It will sally out to do so. Its walls help only when it is attacked.")


def check_disengaged(context: Context, force: Force) -> None:
    """Or a guard could halt a force, and be gone before the battle."""
    if (context.player, force.place) not in context.turn.holds.engaged:
        return
    place, cure = at(force.place), "Give this line before the march, or in a later turn."
    if not context.turn.is_forecast:
        raise Refusal(Reason.HELD, f"Your guard at {place} met a foe, and must fight first. {cure}")
    context.warn(f"This will be refused if your guard at {place} meets a foe there. {cure}")
