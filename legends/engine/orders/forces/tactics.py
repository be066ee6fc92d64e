"""TACTICS: how a character or a slot's soldiers fight, from now on."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from legends.battle.lineup import Lineup
from legends.common.prose import listing, shorten
from legends.engine.context import Context
from legends.engine.orders.order import Order
from legends.language.tokens import whole
from legends.language.words import Ref, Refusal, Words
from legends.world.character import Character
from legends.world.force import Force, Slot
from legends.world.tactics import STANCES, Stance, Tactics

_NONE = "none"


@dataclass(slots=True)
class SetTactics(Order):
    word = "TACTICS"
    usage = "TACTICS character-or-force/slot stance [RETREAT per-cent] [RISK]"
    example = "TACTICS 1001/2 keep-distance RETREAT 30"
    summary = (
        f"A standing order for battle: {listing(STANCES, 'or')}; {_NONE} ends it. RETREAT is the "
        "loss at which to run (100 for never), and RISK allows a teleport into close quarters. "
        "A force without a slot means all its fighters."
    )

    who: Ref
    slot: int | None
    tactics: Tactics | None

    @classmethod
    def read(cls, words: Words) -> Self:
        who: Ref
        slot: int | None
        if "/" in words.peek():
            who, slot = words.slot("the slot")
        else:
            who, slot = words.ref("the character, force or slot"), None
        if words.skip(_NONE):
            return cls(who, slot, None)
        stance, retreat, risk = _stance(words), None, False
        while True:
            if retreat is None and words.skip("retreat"):
                retreat = _per_cent(words)
            elif not risk and words.skip("risk"):
                risk = True
            else:
                return cls(who, slot, Tactics(stance, retreat, risk))

    def forces(self) -> Iterable[Ref]:
        return (self.who,)

    def characters(self) -> Iterable[Ref]:
        return (self.who,) if self.slot is None else ()

    def run(self, context: Context) -> None:
        thing = context.own(self.who) if self.slot is None else context.force(self.who)
        name, holders = self._holders(context, thing)
        for holder in holders:
            holder.tactics = self.tactics
        context.done(f"{name} will {describe(self.tactics, context.rules.battle.retreat)}.")
        if self.tactics and isinstance(thing, Character):
            _warn_of_what_it_cannot_do(context, thing, self.tactics)
        elif self.tactics and self.tactics.risk and self.slot:
            context.warn("RISK is for characters: soldiers teleport only to open squares.")

    def _holders(
        self, context: Context, thing: Force | Character
    ) -> tuple[str, list[Character | Slot]]:
        if isinstance(thing, Character):
            return thing.label, [context.actor(thing.id, 0)]
        holders: list[Character | Slot] = [
            slot for n, slot in thing.slots.items() if slot.soldiers and self.slot in (None, n)
        ]
        name = f"Slot {self.slot} of {thing.label}" if self.slot else thing.label
        if self.slot is None:
            holders += [c for c in thing.characters.values() if context.owns(c) and not c.dead]
        if not holders:
            message = f"{name} holds no fighters. Put this line below the one that brings them."
            raise Refusal("no-fighters", message)
        return name if self.slot else f"Each fighter of {name}", holders


def describe(tactics: Tactics | None, usual_retreat: int) -> str:
    if tactics is None:
        return "fight as suits its weapon and post"
    parts = [tactics.stance.replace("-", " ")]
    retreat = usual_retreat if tactics.retreat is None else tactics.retreat
    if retreat == 100:
        parts.append("never retreat")
    elif tactics.stance != "flee":
        parts.append(f"retreat at {retreat}% lost" if retreat else "retreat at the first wound")
    if tactics.risk:
        parts.append("risk teleports into close quarters")
    return listing(parts)


def _stance(words: Words) -> Stance:
    """`keep distance` and `take cover` may be written as two words."""
    for stance in STANCES:
        first, _, second = stance.partition("-")
        if second and words.skip(first):
            words.choice(f"the rest of {stance}", [second])
            return stance
    chosen = words.choice("a stance", [*STANCES, _NONE])
    return next(stance for stance in STANCES if stance == chosen)


def _per_cent(words: Words) -> int:
    word = words.word("the per cent lost at which to retreat")
    number = 100 if word.casefold() == "never" else whole(word.removesuffix("%"))
    if number is None or number > 100:
        words.fail(f'"{shorten(word)}" will not do for RETREAT: give a per cent from 0 to 100.')
    return number


def _warn_of_what_it_cannot_do(context: Context, character: Character, tactics: Tactics) -> None:
    home = context.home(character)
    alone = Force(home.id, "legion", context.player, "", home.place, {character.id: character})
    (fighter,) = Lineup(context.rules, at_sea=context.turn.survey.is_sea(home.place)).fighters(
        alone
    )
    if tactics.stance == "climb" and not fighter.can_climb:
        context.warn(f"{character.label} cannot climb as it is, and will fight on the ground.")
    if tactics.risk and not fighter.teleport:
        context.warn(f"RISK changes nothing while {character.label} cannot teleport.")
