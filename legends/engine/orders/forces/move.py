"""MOVE: books a force's one move of the turn. The march carries it out."""

from collections.abc import Sequence

from legends.common import limits
from legends.common.prose import shorten, suggest
from legends.engine.orders.context import Context
from legends.engine.orders.needs import OUTSET
from legends.engine.orders.order import MOBILE, Order
from legends.engine.state import Marching
from legends.engine.wording import cure_by
from legends.language.ids import ForceId
from legends.language.parameters import Either, Parameter
from legends.language.reasons import Reason
from legends.language.values import Choice, Coordinates
from legends.language.words import Ref, Refusal, Words
from legends.world.force import Force, Mode
from legends.world.places import DIRECTIONS, Place

MODES = {spelt: mode for mode in Mode for spelt in (str(mode.value), mode.word)}
_LETTERS = {"NORTH": "N", "SOUTH": "S", "EAST": "E", "WEST": "W", "-": ""}


class _Mode(Choice):
    """By its word or its number."""

    def take(self, words: Words) -> str:
        mode = words.word(self.what)
        if mode.lower() not in MODES:
            modes = ", ".join(f"{each.value} or {each.word}" for each in Mode)
            words.fail(f'"{shorten(mode)}" is not a mode. After the force, give one of: {modes}.')
        return MODES[mode.lower()].word


MODE = _Mode("mode", "mode", "the mode", options=tuple(mode.word for mode in Mode))


class _Path(Parameter):
    kind = "path"
    most: int = limits.STEPS

    def take(self, words: Words) -> list[str]:
        path = [_direction(words)]
        while words:
            path.append(_direction(words))
            if len(path) > self.most:
                words.fail(f"The path is over the limit of {self.most} steps.")
        return path

    def spell(self, value: Sequence[str]) -> str:
        return " ".join(value)


class Move(Order):
    word = "MOVE"
    parameters = (
        ForceId(),
        MODE,
        Either(
            forms=(
                (_Path("path", "direction [direction …]", among=lambda _: DIRECTIONS),),
                (Coordinates("goal", keyword="TO"),),
            )
        ),
    )
    example = "MOVE 1001 forced E E SE"
    summary = "Marches, sails or flies: along the directions, or by the fastest known route to x y."
    needs = (OUTSET,)
    only_for = MOBILE

    force: Ref
    mode: str
    path: Sequence[str] = ()
    goal: Place | None = None
    below: int | None = None  # the line that would make it wait, once it is reached
    sails: bool = False  # it was written as SAIL

    def run(self, context: Context) -> None:
        formed = context.formed.get(self.force) if isinstance(self.force, str) else None
        if formed and formed.waiting:
            raise self._too_late(f"{self.force} is not formed until after the march")
        force = context.force(self.force)
        check_mobile(force)
        if self.sails and force.kind != "fleet":
            message = f"{force.label} is no fleet. Name the fleet, or write MOVE for this force."
            raise Refusal(Reason.NOT_A_FLEET, message)
        if earlier := context.turn.marches.get(force.id):
            raise Refusal(
                Reason.ALREADY_MOVED,
                f"{force.label} has its move for this turn on line {earlier.outcome.line}. "
                "Put the whole path on that line.",
            )
        if self.below:
            raise self._too_late(f"{force.label} is held until after the march")
        context.outcome.when = "march"
        context.turn.marches[force.id] = Marching(
            MODES[self.mode], list(self.path), self.goal, context.outcome
        )

    def _too_late(self, why: str) -> Refusal:
        return Refusal(
            Reason.TOO_LATE,
            f"{why}, by line {self.below}, and there is only one march. "
            "Put this MOVE, and what it needs, above the lines that wait; or move next turn.",
        )


def check_mobile(force: Force) -> None:
    if force.is_town:
        cure = f"Form a legion there with {cure_by('L1')}."
        raise Refusal(Reason.IMMOBILE, f"{force.label} is a location, and never moves. {cure}")


def _direction(words: Words) -> str:
    word = words.word("a direction, or TO x y")
    if word.upper() in DIRECTIONS:
        return word.upper()
    short = word.upper()
    for spelt, letter in _LETTERS.items():
        short = short.replace(spelt, letter)
    cure = f"Did you mean {short}?" if short in DIRECTIONS else suggest("", DIRECTIONS)
    words.fail(f'"{shorten(word)}" is not a direction. {cure}')
