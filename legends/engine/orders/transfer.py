"""The checks, steps and words that orders share when they move goods, people or soldiers."""

from collections.abc import Sequence

from msgspec.structs import replace

from legends.common.prose import counted, goods, listing
from legends.engine.economy.unearned import part_with, receive
from legends.engine.facts.dealings import GiftReceived
from legends.engine.hardships import LOOSE, Group
from legends.engine.orders.context import Context
from legends.engine.wording import tense
from legends.language.reasons import Reason
from legends.language.words import Ref, Refusal
from legends.world.character import Character, Tactics
from legends.world.force import Force, Slot, Soldiers
from legends.world.places import at
from legends.world.stacks import Stacks, add, add_all, take

Want = tuple[str, int | None]  # what, and how many: None for all


def receiving_force(context: Context, ref: Ref, *, town_at: Force | None = None) -> Force:
    """Yours or an ally's; or, given `town_at`, anyone's town where that force stands."""
    force = context.find_force(ref)
    if force and context.may_trade(force):
        return force
    if force and town_at and force.is_town and force.place == town_at.place:
        return force
    allowed = "a force of yours or an ally's"
    raise no_receiver(
        context, ref, allowed + (", or a location in this province" if town_at else "")
    )


def no_receiver(context: Context, ref: Ref, allowed: str) -> Refusal:
    """The same words whether that id is hidden, far away or unused."""
    if isinstance(ref, str) and not context.find_force(ref):
        return Refusal(Reason.NO_RECEIVER, context.why_no_force(ref))
    return Refusal(Reason.NO_RECEIVER, f"{ref} cannot receive this. Name {allowed}.")


def same_holder() -> Refusal:
    return Refusal(
        Reason.SAME_HOLDER, "The giver and the receiver are the same. Change one of them."
    )


def check_together(context: Context, one: Force | Character, other: Force | Character) -> None:
    here, there = context.home(one).place, context.home(other).place
    if here != there:
        raise Refusal(
            Reason.APART,
            f"{context.label(one)} is at {at(here)} and {context.label(other)} at {at(there)}. "
            "Bring them into one province, and put this line below the MOVE (or WAIT) that "
            "does it.",
        )


def check_meeting(context: Context, giver: Force | Character, receiver: Force | Character) -> None:
    check_together(context, giver, receiver)
    one, other = context.home(giver), context.home(receiver)
    decked = {one.kind, other.kind} & {"fleet", "cloud-castle"}
    if one is not other and not decked and context.turn.survey.is_sea(one.place):
        raise Refusal(
            Reason.AT_SEA,
            f"{context.label(one)} and {context.label(other)} are at sea, and neither is a fleet "
            "or cloud castle. Go ashore first, or pass it through a fleet.",
        )


def withdraw(stacks: Stacks, wants: Sequence[Want], holder: str) -> tuple[Stacks, str | None]:
    """Takes what there is. Gives that, and the shortfall in words; refuses if nothing moves."""
    taken: Stacks = {}
    short: dict[str, str] = {}
    for kind, wanted in wants:
        got = take(stacks, kind, wanted)
        add(taken, kind, got)
        if wanted is not None and got < wanted:
            short.setdefault(kind, f"{got:,} of the {counted(wanted, kind)}")
    asked = [kind for kind, wanted in wants if wanted != 0]
    if asked and not taken:
        has = f"It has {goods(dict(sorted(stacks.items())))}." if stacks else "Bring some first."
        raise Refusal(Reason.SHORT, f"{holder} has no {listing(dict.fromkeys(asked), 'or')}. {has}")
    had = tense("had", "will have")
    return taken, f"It {had} only {listing(short.values())} asked for." if short else None


def deliver(
    context: Context,
    giver: Force | Character,
    receiver: Force | Character,
    gift: Stacks,
    *,
    people: bool,
) -> None:
    """At once to the player's own; to anyone else when the step ends, with a notice."""
    stacks = receiver.population if people and isinstance(receiver, Force) else receiver.items
    hardships = context.turn.hardships
    borne = hardships.take_loose(giver.id, gift)
    unearned = part_with(context.turn, giver, gift, receiver.owner)

    def arrive() -> None:
        add_all(stacks, gift)
        receive(context.turn, receiver, unearned)
        for kind, sufferers in borne.items():
            hardships.put(Group(receiver.id, LOOSE, kind), sufferers)

    if context.owns(receiver):
        arrive()
    elif gift:
        context.turn.later(arrive)
        items, population = ({}, dict(gift)) if people else (dict(gift), {})
        place, who = context.home(giver).place, context.turn.who(context.player)
        news = GiftReceived(
            context.named(receiver), place, who, context.outcome.when, items, population
        )
        context.turn.tell(receiver.owner, news)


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


def take_soldiers(
    force: Force, number: int, wanted: int | None
) -> tuple[Soldiers | None, str | None]:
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
