"""T9: moves population."""

from dataclasses import dataclass

from legends.engine.context import Context
from legends.engine.orders import transfer
from legends.engine.orders.order import Order
from legends.language.ids import AnyForceId, ForceId
from legends.language.values import Count, RaceName
from legends.language.words import Ref


@dataclass(slots=True)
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
        people, shortfall = transfer.withdraw(giver.population, [(self.race, self.count)], source)
        transfer.deliver(context, giver, receiver, people, people=True)
        moved = f"{sum(people.values()):,} {self.race} population"
        transfer.settle(
            context, f"{giver.label} sent {moved} to {context.label(receiver)}.", shortfall
        )
        context.warn_if_stuck(giver, receiver)
