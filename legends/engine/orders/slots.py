"""Puts soldiers into slots and takes them out, for ASSIGN, RECRUIT and DISBAND."""

from msgspec.structs import replace

from legends.engine.orders.transfer import withdraw
from legends.language.reasons import Reason
from legends.language.words import Refusal
from legends.world.force import Force, Slot, Soldiers
from legends.world.tactics import Tactics


def check_room(force: Force, number: int, newcomers: Soldiers) -> None:
    there = force.slot(number).soldiers
    if there and there.sort != newcomers.sort:
        raise Refusal(
            Reason.SLOT_MISMATCH,
            f"Slot {number} of {force.label} holds {there.sort}, and these are {newcomers.sort}. "
            "Choose an empty slot, or one of the same race and kit.",
        )


def enlist(slot: Slot, soldiers: Soldiers, tactics: Tactics | None = None) -> None:
    """Soldiers bring their tactics to an empty slot, and take up those of one that is manned."""
    if slot.soldiers:
        slot.soldiers = replace(soldiers, count=soldiers.count + slot.soldiers.count)
    else:
        slot.soldiers, slot.tactics = soldiers, slot.tactics or tactics


def fall_out(force: Force, number: int, wanted: int | None) -> tuple[Soldiers | None, str | None]:
    """Takes soldiers from a slot. Gives them, and any shortfall in words."""
    slot = force.slot(number)
    soldiers = slot.soldiers
    ranks = {"soldiers": soldiers.count} if soldiers else {}
    taken, shortfall = withdraw(ranks, [("soldiers", wanted)], f"Slot {number} of {force.label}")
    if not soldiers or not taken:
        return None, None
    if ranks:
        slot.soldiers = replace(soldiers, count=ranks["soldiers"])
    else:
        slot.soldiers = slot.tactics = None
    return replace(soldiers, count=taken["soldiers"]), shortfall
