"""ASSIGN: moves soldiers, with their kit, between slots."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from legends.engine.context import Context
from legends.engine.orders import transfer
from legends.engine.orders.order import Order
from legends.engine.orders.slots import check_room, enlist, fall_out
from legends.language.words import Ref, SlotRef, Words
from legends.world.force import Force


@dataclass(slots=True)
class Assign(Order):
    word = "ASSIGN"
    usage = "ASSIGN force/slot force/slot count"
    example = "ASSIGN 2001/1 1001/2 50"
    summary = "Moves soldiers with their kit into an empty slot, or one that holds their like."

    source: SlotRef
    target: SlotRef
    count: int | None

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(words.slot("the giving slot"), words.slot("the receiving slot"), words.count())

    def forces(self) -> Iterable[Ref]:
        return self.source.force, self.target.force

    def run(self, context: Context) -> None:
        giver, receiver = context.force(self.source.force), context.find_own(self.target.force)
        if not isinstance(receiver, Force):
            raise transfer.no_receiver(context, self.target.force, "a force of your own")
        if receiver is giver and self.source.slot == self.target.slot:
            raise transfer.same_holder()
        transfer.check_meeting(context, giver, receiver)
        source = giver.slot(self.source.slot)
        if source.soldiers:
            check_room(receiver, self.target.slot, source.soldiers)
        tactics = source.tactics
        soldiers, shortfall = fall_out(giver, self.source.slot, self.count)
        moved = "No soldiers"
        if soldiers:
            enlist(receiver.slot(self.target.slot), soldiers, tactics)
            moved = f"{soldiers.count:,} {soldiers.sort}"
        way = f"slot {self.source.slot} of {giver.label}"
        way += f" to slot {self.target.slot} of {receiver.label}"
        transfer.settle(context, f"{moved} went from {way}.", shortfall)
        context.warn_if_stuck(giver, receiver)
