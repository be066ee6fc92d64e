"""T6: hands over possessions, or moves a fleet's ships between its slots."""

from collections.abc import Sequence

from legends.common.prose import goods
from legends.engine.orders.context import Context
from legends.engine.orders.order import Order
from legends.engine.orders.transfer import (
    Want,
    check_meeting,
    deliver,
    receiving_force,
    same_holder,
    withdraw,
)
from legends.engine.wording import tense
from legends.language.ids import HolderId, HolderOrSlotId
from legends.language.parameters import Repeated, Values
from legends.language.reasons import Reason
from legends.language.values import Count, ItemName
from legends.language.words import Ref, Refusal, Words
from legends.world.character import Character
from legends.world.force import SLOTS, Force
from legends.world.rules.rule_set import Rules
from legends.world.stacks import Stacks, add_all

_EVERYTHING = ("*", None)  # no item can have this name
_HOLDS = range(SLOTS.stop)  # the slots, and 0 for possessions


class _Receiver(HolderId):
    """Any force, one of the player's characters, or the number of a slot for ships."""

    kind = "receiver"

    def take(self, words: Words) -> Ref:
        if "/" in words.peek():
            words.fail(
                "The receiver takes no stroke. To slot a ship, give the slot's number alone."
            )
        return super().take(words)


class _Wants(Repeated):
    """Items and counts; or `all` alone, for everything."""

    def take(self, words: Words) -> tuple[Want, ...]:
        if words.rules.campaign.shortcuts and words.skip("all"):
            return (_EVERYTHING,)
        return super().take(words)

    def spell(self, value: Sequence[Want]) -> str:
        return "all" if tuple(value[0]) == _EVERYTHING else super().spell(value)

    def describe(self, rules: Rules) -> Values:
        whole = {"label": "Everything but ships", "value": [_EVERYTHING]}
        return super().describe(rules) | ({"whole": whole} if rules.campaign.shortcuts else {})


class Give(Order):
    word = "GIVE"
    parameters = (
        HolderOrSlotId("giver", "from", "the giver", least=0),
        _Receiver("to", "to", "the receiver"),
        _Wants("wants", parts=(ItemName(), Count())),
    )
    example = "T6 2001 1001 food 200 iron all"
    summary = "Moves possessions. If the first item is a ship, `to` is a slot of the giving fleet."

    giver: Ref
    slot: int | None
    to: Ref
    wants: Sequence[Want]

    def named(self, rules: Rules) -> tuple[Sequence[Ref], Sequence[Ref]]:
        if self._is_ship_first(rules):  # `to` is a slot
            return [self.giver], [self.giver] if self.slot is None else []
        return super().named(rules)

    def _is_ship_first(self, rules: Rules) -> bool:
        return self.wants[0] != _EVERYTHING and rules.items[self.wants[0][0]].kind == "ship"

    def run(self, context: Context) -> None:
        giver = context.own(self.giver) if self.slot is None else context.force(self.giver)
        act = self._slot_ships if self._is_ship_first(context.rules) else self._hand_over
        try:
            act(context, giver)
        except Refusal as refusal:
            if refusal.reason in (Reason.SHORT, Reason.SAME_HOLDER):
                refusal.message += self._berthed_elsewhere(context, giver, {})
            raise

    def _hand_over(self, context: Context, giver: Force | Character) -> None:
        receiver = context.find_own(self.to) or receiving_force(
            context, self.to, town_at=context.home(giver)
        )
        if receiver is giver and not self.slot:
            raise same_holder()
        check_meeting(context, giver, receiver)
        source, hold = _name(giver, self.slot), _hold(giver, self.slot)
        wants = _all(context, hold, source) if self.wants[0] == _EVERYTHING else self.wants
        gift, shortfall = withdraw(hold, wants, source)
        deliver(context, giver, receiver, gift, people=False)
        shortfall = shortfall and shortfall + self._berthed_elsewhere(context, giver, gift)
        gave = tense("gave", "will give")
        context.done(f"{source} {gave} {goods(gift)} to {context.label(receiver)}.", shortfall)
        context.warn_if_stuck(context.home(giver), context.home(receiver))

    def _slot_ships(self, context: Context, fleet: Force | Character) -> None:
        if not isinstance(self.to, int) or self.to not in _HOLDS:
            raise Refusal(
                Reason.SHIP_SLOT,
                f"With a ship first, the second number is a slot, 0 to {SLOTS[-1]}, and {self.to} "
                "is none. To hand ships over, name something else first: "
                + self._meant(context, fleet),
            )
        if not isinstance(fleet, Force) or fleet.kind != "fleet":
            raise Refusal(
                Reason.NOT_A_FLEET,
                f"With a ship first, {self.to} is read as a slot, and {fleet.label} is no fleet. "
                "To hand ships over, name something else first: " + self._meant(context, fleet),
            )
        for kind, _ in self.wants:
            if context.rules.items[kind].kind != "ship":
                message = f"Only ships go into a slot, and {kind} is none. Give it its own line."
                raise Refusal(Reason.NOT_A_SHIP, message)
        if self.to == (self.slot or 0):
            raise same_holder()
        ships, shortfall = withdraw(_hold(fleet, self.slot), self.wants, _name(fleet, self.slot))
        add_all(_hold(fleet, self.to), ships)
        shortfall = shortfall and shortfall + self._berthed_elsewhere(context, fleet, ships)
        source, target = (f"slot {n}" if n else "its possessions" for n in (self.slot, self.to))
        moved = f"{tense('moved', 'will move')} {goods(ships)}"
        context.done(f"{fleet.label} {moved} from {source} to {target}.", shortfall)
        context.warn_if_stuck(fleet)

    def _meant(self, context: Context, giver: Force | Character) -> str:
        kind, slot = self.wants[0][0], self.slot or 0
        berths = _berths(giver, kind)
        slot = slot if slot in berths else min(berths, default=slot)
        return self._line(slot, [_no_ship(context), *self.wants[:20]])

    def _berthed_elsewhere(self, context: Context, giver: Force | Character, got: Stacks) -> str:
        """Where a ship is that the line did not find, and the line that would."""
        slotting = self._is_ship_first(context.rules)
        passed = {self.slot or 0, self.to if slotting else None}
        for kind, wanted in self.wants if self.wants[0] != _EVERYTHING else ():
            lacking = wanted and wanted - got.get(kind, 0)
            slot = min(set(_berths(giver, kind)) - passed, default=None)
            is_ship = context.rules.items[kind].kind == "ship"
            if is_ship and slot is not None and (lacking or kind not in got) and wanted != 0:
                where = f"in slot {slot}" if slot else "among its possessions"
                wants = [(kind, lacking)] if slotting else [_no_ship(context), (kind, lacking)]
                return f" It has a {kind} {where}, so write: {self._line(slot, wants)}"
        return ""

    def _line(self, slot: int, wants: Sequence[Want]) -> str:
        values = {"giver": self.giver, "slot": slot or None, "to": self.to, "wants": wants}
        return self.write(values)


def _berths(holder: Force | Character, kind: str) -> list[int]:
    slots = holder.slots if isinstance(holder, Force) else {}
    return [number for number in (0, *slots) if _hold(holder, number).get(kind)]


def _no_ship(context: Context) -> Want:
    """To put first, so that the receiver is not read as a slot."""
    others = [name for name, item in context.rules.items.items() if item.kind != "ship"]
    return "food" if "food" in others else others[0], 0


def _all(context: Context, hold: Stacks, holder: str) -> list[Want]:
    """Ships are left, or unloading a fleet would strand it."""
    kinds = [kind for kind in sorted(hold) if context.rules.items[kind].kind != "ship"]
    if not kinds:
        raise Refusal(Reason.SHORT, f"{holder} has nothing to give. Ships must be named.")
    return [(kind, None) for kind in kinds]


def _hold(holder: Force | Character, slot: int | None) -> Stacks:
    return holder.slot(slot).ships if slot and isinstance(holder, Force) else holder.items


def _name(holder: Force | Character, slot: int | None) -> str:
    return f"Slot {slot} of {holder.label}" if slot else holder.label
