"""ATTACK: declares a fight. Whether there is one is settled when all have marched."""

from legends.engine import state
from legends.engine.adventure.rumours import knows_lair
from legends.engine.orders.context import Context
from legends.engine.orders.needs import WAR_OR_LAIR
from legends.engine.orders.order import Order
from legends.language.ids import FoeId, ForceId
from legends.language.reasons import Reason
from legends.language.words import Ref, Refusal


class Attack(Order):
    word = "ATTACK"
    parameters = (ForceId(), FoeId("target", "target-force", "the target", optional=True))
    example = "ATTACK 1001 2002"
    summary = (
        "Fights that force if the two end the turn in one province; with no target, any force of "
        "another player that is seen there."
    )
    needs = (WAR_OR_LAIR,)

    force: Ref
    target: Ref | None = None

    def run(self, context: Context) -> None:
        force, peace = context.force(self.force), context.rules.campaign.peace_turns
        if context.world.turn <= peace and not knows_lair(
            context.world, context.player, self.target
        ):
            raise Refusal(
                Reason.PEACE, f"There is peace until turn {peace} ends. Attack after that."
            )
        if isinstance(self.target, str) or (self.target and context.find_own(self.target)):
            message = f"{self.target} is no force of a foe's. Name one that your report shows."
            raise Refusal(Reason.NO_TARGET, message)
        # The battle step rewrites this outcome. A forecast has none, and judges what it can.
        whom = "any other player's force that it finds"
        if self.target is not None:
            whom = f"force {self.target}, if it finds it"
        context.done(f"{force.label} will attack {whom} where it ends the turn.")
        context.turn.attacks.append(
            state.DeclaredAttack(context.player, force, self.target, context.outcome)
        )
        if context.turn.is_forecast:
            context.outcome.uncertain = True
