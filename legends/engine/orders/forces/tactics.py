"""TACTICS: how a character or a slot's soldiers fight, from now on."""

from legends.battle.lineup import Lineup
from legends.common.prose import listing, shorten
from legends.engine.orders.context import Context
from legends.engine.orders.order import Order
from legends.language.ids import HolderOrSlotId
from legends.language.parameters import AnyOrder, Either
from legends.language.reasons import Reason
from legends.language.tokens import whole
from legends.language.values import Choice, Flag, Number
from legends.language.words import Ref, Refusal, Words
from legends.world.character import STANCES, Character, Stance, Tactics
from legends.world.force import Force, Slot

_NONE = "none"


class _Stance(Choice):
    """`keep distance` and `take cover` may be written as two words."""

    def take(self, words: Words) -> str:
        for stance in self.options:
            first, _, second = stance.partition("-")
            if second and words.skip(first):
                words.choice(f"the rest of {stance}", [second])
                return stance
        return words.choice(self.what, [*self.options, _NONE])


class _PerCent(Number):
    def take(self, words: Words) -> int:
        word = words.word("the per cent lost at which to retreat")
        number = self.most if word.casefold() == "never" else whole(word.removesuffix("%"))
        if number is None or number > self.most:
            words.fail(f'"{shorten(word)}" will not do for RETREAT: give a per cent from 0 to 100.')
        return number


class _NoTactics(Flag):
    def usage(self) -> str:
        return ""  # the summary tells of it


_STANCE = _Stance("stance", "stance", "a stance", options=STANCES)
_RETREAT = _PerCent("retreat", "per-cent", keyword="RETREAT", optional=True, most=100)
_RISK = Flag("risk", keyword="RISK", optional=True)
_ENDED = _NoTactics("ended", keyword=_NONE)


class SetTactics(Order):
    word = "TACTICS"
    parameters = (
        HolderOrSlotId("who", "character-or-force/slot", what_alone="the character, force or slot"),
        Either(forms=((_STANCE, AnyOrder(parts=(_RETREAT, _RISK))), (_ENDED,))),
    )
    example = "TACTICS 1001/2 keep-distance RETREAT 30"
    summary = (
        f"Sets the stance in battles: {listing(STANCES, 'or')}; {_NONE} ends it. RETREAT is the "
        "loss at which to run (100 for never), and RISK allows a teleport into close quarters. "
        "A force without a slot means all its fighters."
    )

    who: Ref
    slot: int | None
    stance: Stance | None = None
    retreat: int | None = None
    risk: bool = False
    ended: bool = False

    def run(self, context: Context) -> None:
        thing = context.own(self.who) if self.slot is None else context.force(self.who)
        name, holders = self._holders(context, thing)
        tactics = Tactics(self.stance, self.retreat, self.risk) if self.stance else None
        for holder in holders:
            holder.tactics = tactics
        context.done(f"{name} will {describe(tactics, context.rules.battle.retreat)}.")
        if tactics and isinstance(thing, Character):
            _warn_of_what_it_cannot_do(context, thing, tactics)
        elif tactics and tactics.risk and self.slot:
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
            raise Refusal(Reason.NO_FIGHTERS, message)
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


def _warn_of_what_it_cannot_do(context: Context, character: Character, tactics: Tactics) -> None:
    home = context.home(character)
    alone = Force(home.id, "legion", context.player, "", home.place, {character.id: character})
    lineup = Lineup(context.rules, at_sea=context.turn.survey.is_sea(home.place))
    (fighter,) = lineup.fighters(alone)
    if tactics.stance == "climb" and not fighter.can_climb:
        context.warn(f"{character.label} cannot climb as it is, and will fight on the ground.")
    if tactics.risk and not fighter.teleport:
        context.warn(f"RISK changes nothing while {character.label} cannot teleport.")
