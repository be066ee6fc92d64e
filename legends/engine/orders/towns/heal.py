"""HEAL: a town's healers mend a character's injuries."""

from legends.common.prose import listing
from legends.engine.orders.context import Context
from legends.engine.orders.needs import INJURY, LIFE, OWN_TOWN
from legends.engine.orders.order import Order
from legends.engine.orders.towns.payment import pay, town_beside
from legends.engine.wording import tense
from legends.language.ids import CharacterId
from legends.language.reasons import Reason
from legends.language.words import Refusal
from legends.world.stacks import total_of


class Heal(Order):
    word = "HEAL"
    parameters = (CharacterId(),)
    example = "HEAL 5"
    summary = "Mends all of a living character's injuries at one of your towns."
    paid_by_town = True
    needs = (LIFE, INJURY, OWN_TOWN)

    character: int

    def run(self, context: Context) -> None:
        character = context.actor(self.character, 0)
        town, costs = town_beside(context, character), context.rules.campaign.costs
        if not character.injuries:
            raise Refusal(
                Reason.NOT_INJURED, f"{character.label} has no injury. Leave this line out."
            )
        price = total_of(getattr(costs, injury.kind) for injury in character.injuries)
        paid = pay(context, town, price, "healing")
        mended = listing(f"a {injury.kind} {injury.part}" for injury in character.injuries)
        character.injuries = []
        context.done(f"{character.label} {tense('is', 'will be')} healed of {mended}. {paid}")
