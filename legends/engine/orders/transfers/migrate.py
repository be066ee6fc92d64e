"""T9: moves population."""

from legends.engine.orders import transfer
from legends.engine.orders.context import Context
from legends.engine.orders.needs import PEOPLE
from legends.engine.orders.order import Order
from legends.engine.orders.towns.payment import warn_if_levy_cut, within_levy
from legends.engine.wording import tense
from legends.language.ids import AnyForceId, ForceId
from legends.language.values import Count, RaceName
from legends.language.words import Ref
from legends.world.force import Force


class Migrate(Order):
    word = "MIGRATE"
    parameters = (
        ForceId("giver", "from-force", "the giving force"),
        AnyForceId("to", "to-force", "the receiving force"),
        RaceName(),
        Count(),
    )
    example = "T9 2001 1001 human 40"
    summary = "Moves population from one force to another."
    needs = (PEOPLE,)

    giver: Ref
    to: Ref
    race: str
    count: int | None

    def run(self, context: Context) -> None:
        giver = context.force(self.giver)
        receiver = transfer.receiving_force(context, self.to, town_at=giver)
        if receiver is giver:
            raise transfer.same_holder()
        transfer.check_meeting(context, giver, receiver)
        number, shortfall = move_people(context, giver, receiver, self.race, self.count)
        sent = f"{tense('sent', 'will send')} {number:,} {self.race} population"
        context.done(f"{giver.label} {sent} to {context.label(receiver)}.", shortfall)
        context.warn_if_stuck(giver, receiver)


def move_people(
    context: Context, giver: Force, receiver: Force, race: str, wanted: int | None
) -> tuple[int, str | None]:
    """As many as a town's levy allows. Gives their number, and any shortfall in words."""
    levy, over_levy = within_levy(context, giver, wanted)
    count = levy if over_levy else wanted
    if count is None and levy is not None and levy < giver.population.get(race, 0):
        count = levy
    source = f"The population of {giver.label}"
    people, shortfall = transfer.withdraw(giver.population, [(race, count)], source)
    number = sum(people.values())
    context.turn.levied[giver.id] += number
    transfer.deliver(context, giver, receiver, people, people=True)
    warn_if_levy_cut(context, giver, wanted, number == levy)
    return number, shortfall or over_levy
