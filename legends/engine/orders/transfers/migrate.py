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
        source = f"The population of {giver.label}"
        levy, over_levy = within_levy(context, giver, self.count)
        count = levy if over_levy else self.count
        if count is None and levy is not None and levy < giver.population.get(self.race, 0):
            count = levy
        people, shortfall = transfer.withdraw(giver.population, [(self.race, count)], source)
        shortfall = shortfall or over_levy
        context.turn.levied[giver.id] += sum(people.values())
        transfer.deliver(context, giver, receiver, people, people=True)
        sent = f"{tense('sent', 'will send')} {sum(people.values()):,} {self.race} population"
        context.done(f"{giver.label} {sent} to {context.label(receiver)}.", shortfall)
        warn_if_levy_cut(context, giver, self.count, sum(people.values()) == levy)
        context.warn_if_stuck(giver, receiver)
