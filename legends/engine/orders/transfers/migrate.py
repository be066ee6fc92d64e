"""T9: moves population."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from legends.engine.context import Context
from legends.engine.orders import transfer
from legends.engine.orders.order import Order
from legends.language.words import Ref, Words


@dataclass(slots=True)
class Migrate(Order):
    word = "MIGRATE"
    code = "T9"
    usage = "T9 from-force to-force race count"
    example = "T9 2001 1001 human 40"
    summary = "Moves population from one force to another."

    giver: Ref
    to: Ref
    want: transfer.Want

    @classmethod
    def read(cls, words: Words) -> Self:
        giver, to = words.ref("the giving force"), words.ref("the receiving force")
        return cls(giver, to, transfer.Want(words.named("race"), words.count()))

    def forces(self) -> Iterable[Ref]:
        return self.giver, self.to

    def run(self, context: Context) -> None:
        giver = context.force(self.giver)
        receiver = transfer.receiving_force(context, self.to, town_at=giver)
        if receiver is giver:
            raise transfer.same_holder()
        transfer.check_meeting(context, giver, receiver)
        source = f"The population of {giver.label}"
        people, shortfall = transfer.withdraw(giver.population, [self.want], source)
        transfer.deliver(context, giver, receiver, people, people=True)
        moved = f"{sum(people.values()):,} {self.want.kind} population"
        transfer.settle(
            context, f"{giver.label} sent {moved} to {context.label(receiver)}.", shortfall
        )
        context.warn_if_stuck(giver, receiver)
