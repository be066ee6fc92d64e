"""ASSIGN: moves soldiers, with their kit, between slots."""

from legends.engine.orders import transfer
from legends.engine.orders.context import Context
from legends.engine.orders.needs import SOLDIERS
from legends.engine.orders.order import Order
from legends.engine.orders.transfer import check_room, enlist, take_soldiers
from legends.engine.wording import tense
from legends.language.ids import SlotId
from legends.language.values import Count
from legends.language.words import Ref
from legends.world.force import Force, Soldiers


class Assign(Order):
    word = "ASSIGN"
    parameters = (
        SlotId("source", what="the giving slot", slot_field="source_slot"),
        SlotId("target", what="the receiving slot", slot_field="target_slot"),
        Count(),
    )
    example = "ASSIGN 2001/1 1001/2 50"
    summary = "Moves soldiers with their kit into an empty slot, or one that holds their like."
    needs = (SOLDIERS,)

    source: Ref
    source_slot: int
    target: Ref
    target_slot: int
    count: int | None

    def run(self, context: Context) -> None:
        giver, receiver = context.force(self.source), context.find_own(self.target)
        if not isinstance(receiver, Force):
            raise transfer.no_receiver(context, self.target, "a force of your own")
        if receiver is giver and self.source_slot == self.target_slot:
            raise transfer.same_holder()
        transfer.check_meeting(context, giver, receiver)
        source, target = (giver, self.source_slot), (receiver, self.target_slot)
        soldiers, shortfall = move_soldiers(context, source, target, self.count)
        moved = "No soldiers"
        if soldiers:
            moved = f"{soldiers.count:,} {soldiers.sort_of(soldiers.count)}"
        way = f"slot {self.source_slot} of {giver.label}"
        way += f" to slot {self.target_slot} of {receiver.label}"
        context.done(f"{moved} {tense('went', 'will go')} from {way}.", shortfall)
        context.warn_if_stuck(giver, receiver)


def move_soldiers(
    context: Context, source: tuple[Force, int], target: tuple[Force, int], count: int | None
) -> tuple[Soldiers | None, str | None]:
    """From one force's slot to another's. Gives them, and any shortfall in words."""
    (giver, old), (receiver, new) = source, target
    slot = giver.slot(old)
    if slot.soldiers:
        check_room(receiver, new, slot.soldiers)
    tactics = slot.tactics
    soldiers, shortfall = take_soldiers(giver, old, count)
    if soldiers:
        enlist(receiver.slot(new), soldiers, tactics)
        context.turn.hardships.move_company(soldiers, (giver.id, old), (receiver.id, new))
    return soldiers, shortfall
