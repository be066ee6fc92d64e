"""HIRE: one of a town's people becomes a character."""

from legends.common.prose import listing
from legends.engine.orders.context import Context
from legends.engine.orders.needs import PEOPLE
from legends.engine.orders.order import Order
from legends.engine.orders.towns.payment import own_town, pay
from legends.engine.wording import cure_by, tense
from legends.language.ids import TownId
from legends.language.reasons import Reason
from legends.language.values import FreeName, RaceName
from legends.language.words import Ref, Refusal
from legends.world.character import Character, label
from legends.world.force import default_name
from legends.world.stacks import add


class Hire(Order):
    word = "HIRE"
    parameters = (TownId(), RaceName(), FreeName(optional=True))
    example = "HIRE 2001 human Oswin the Bold"
    summary = "Makes one of a town's people a character, who takes orders from next turn."
    needs = (PEOPLE,)

    force: Ref
    race: str
    name: str | None = None

    def run(self, context: Context) -> None:
        town = own_town(context, self.force)
        if self.race not in town.population:
            races = listing(sorted(town.population), "or")
            cure = f"Hire {races}." if town.population else f"Bring it people with {cure_by('T9')}."
            raise Refusal(Reason.SHORT, f"{town.label} has no {self.race} population. {cure}")
        paid = pay(context, town, context.rules.campaign.costs.character, "character")
        add(town.population, self.race, -1)
        number = context.outcome.made = context.turn.new_id()
        name = self.name or default_name("character", number)
        character = Character(number, name, self.race, context.player)
        context.turn.relocate(character, town)
        who = label(self.name or "A character", number)
        hired = tense("is hired, and takes", "will be hired, and will take")
        context.done(f"{who} {hired} orders from next turn. {paid}")
