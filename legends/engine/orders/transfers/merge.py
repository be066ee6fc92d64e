"""MERGE: one force joins another, with all that it holds."""

from legends.engine.economy.unearned import pass_on
from legends.engine.hardships import groups
from legends.engine.orders import transfer
from legends.engine.orders.context import Context
from legends.engine.orders.needs import PARTNER
from legends.engine.orders.order import Order
from legends.engine.orders.transfer import enlist
from legends.engine.wording import tense
from legends.language.ids import ForceId
from legends.language.reasons import Reason
from legends.language.words import Ref, Refusal
from legends.world.character import COMMAND_SLOT
from legends.world.force import SLOTS, Force
from legends.world.stacks import add_all


class Merge(Order):
    word = "MERGE"
    parameters = (
        ForceId("source", "from-force", "the force that joins"),
        ForceId("to", "to-force", "the force that it joins"),
    )
    example = "MERGE 1002 1001"
    summary = "Moves all of yours in the first force into the second."
    rule = "campaign.shortcuts"
    needs = (PARTNER,)
    only_for = ("legion", "fleet")

    source: Ref
    to: Ref

    def run(self, context: Context) -> None:
        giver, receiver = context.force(self.source), context.force(self.to)
        if giver is receiver:
            raise transfer.same_holder()
        if giver.kind not in self.only_for:
            message = f"{giver.label} is no legion or fleet. Name first the force that joins."
            raise Refusal(Reason.IMMOBILE, message, sure=True)
        if giver.kind == "fleet" and receiver.kind == "legion":
            message = f"A legion cannot take in a fleet. Write MERGE {self.to} {self.source}."
            raise Refusal(Reason.NOT_A_FLEET, message)
        transfer.check_meeting(context, giver, receiver)
        slots, hardships = _slots(giver, receiver), context.turn.hardships
        for old, new in slots.items():
            slot = giver.slots.pop(old)
            add_all(
                receiver.slot(new).ships if receiver.kind == "fleet" else receiver.items, slot.ships
            )
            if slot.soldiers:
                enlist(receiver.slot(new), slot.soldiers, slot.tactics)
                hardships.move_company(slot.soldiers, (giver.id, old), (receiver.id, new))
        crew = [each for each in giver.characters.values() if context.owns(each)]
        posts = {each.slot for each in receiver.characters.values() if context.owns(each)}
        for character in crew:
            post = COMMAND_SLOT if character.slot == COMMAND_SLOT else slots.get(character.slot, 0)
            context.relocate(character, receiver)
            character.slot = 0 if post in posts else post
        add_all(receiver.items, giver.items)
        pass_on(context.turn, giver, receiver, giver.items)
        add_all(receiver.population, giver.population)
        for group, count in groups(giver):
            hardships.move(group, group._replace(holder=receiver.id), count)
        giver.items, giver.population, giver.journey = {}, {}, None
        merged, went = tense("merged", "will merge"), tense("went", "will go")
        moves = "".join(f" Slot {old} {went} into slot {new}." for old, new in slots.items())
        context.done(f"{giver.label} {merged} into {receiver.label}.{moves}")
        context.warn_if_stuck(receiver)


def _slots(giver: Force, receiver: Force) -> dict[int, int]:
    """Where each slot goes: to its like, or else to an empty one."""
    sorts = {n: slot.soldiers.sort for n, slot in sorted(receiver.slots.items()) if slot.soldiers}
    empty = [number for number in SLOTS if number not in sorts]
    goes = {}
    for old, slot in sorted(giver.slots.items()):
        if not slot.soldiers:
            if slot.ships:
                goes[old] = old
            continue
        new = next((n for n, sort in sorts.items() if sort == slot.soldiers.sort), None)
        if new is None and not empty:
            raise Refusal(
                Reason.SLOT_MISMATCH,
                f"{receiver.label} has no slot left for {slot.soldiers.sort}. Free one with "
                "ASSIGN or DISBAND, above this line.",
            )
        goes[old] = new or empty.pop(0)
        sorts[goes[old]] = slot.soldiers.sort
    return goes
