"""MOVE: books a force's one move of the turn. The march carries it out."""

from dataclasses import dataclass
from typing import Self

from legends.common import limits
from legends.common.prose import shorten, suggest
from legends.engine.context import Context
from legends.engine.orders.order import ForceOrder
from legends.engine.state import Marching
from legends.language.words import Ref, Refusal, Words
from legends.world.force import Mode
from legends.world.places import DIRECTIONS, Place

_MODES = {spelt: mode for mode in Mode for spelt in (str(mode.value), mode.word)}
_LETTERS = {"NORTH": "N", "SOUTH": "S", "EAST": "E", "WEST": "W", "-": ""}


@dataclass(slots=True)
class Move(ForceOrder):
    word = "MOVE"
    usage = "MOVE force mode direction [direction …], or MOVE force mode TO x y"
    example = "MOVE 1001 forced E E SE"
    summary = "Marches, sails or flies: along the directions, or by the fastest known route to x y."

    force: Ref
    mode: Mode
    path: list[str]
    goal: Place | None = None
    below: int | None = None  # the line that would make it wait, once it is reached

    @classmethod
    def read(cls, words: Words) -> Self:
        force, mode = words.ref("the force"), words.word("the mode")
        if mode.lower() not in _MODES:
            modes = ", ".join(f"{each.value} or {each.word}" for each in Mode)
            words.fail(f'"{shorten(mode)}" is not a mode. After the force, give one of: {modes}.')
        if words.skip("to"):
            return cls(force, _MODES[mode.lower()], [], words.place())
        path = [_direction(words)]
        while words:
            path.append(_direction(words))
            if len(path) > limits.STEPS:
                words.fail(f"The path is over the limit of {limits.STEPS} steps.")
        return cls(force, _MODES[mode.lower()], path)

    def run(self, context: Context) -> None:
        formed = context.formed.get(self.force) if isinstance(self.force, str) else None
        if formed and formed.waiting:
            raise self._too_late(f"{self.force} is not formed until after the march")
        force = context.force(self.force)
        if force.is_town:
            message = f"{force.label} is a location, and never moves. Form a legion there with L1."
            raise Refusal("immobile", message)
        if earlier := context.turn.marches.get(force.id):
            raise Refusal(
                "already-moved",
                f"{force.label} has its move for this turn on line {earlier.outcome.line}. "
                "Put the whole path on that line.",
            )
        if self.below:
            raise self._too_late(f"{force.label} is held until after the march")
        context.outcome.when = "march"
        context.turn.marches[force.id] = Marching(self.mode, self.path, self.goal, context.outcome)

    def _too_late(self, why: str) -> Refusal:
        return Refusal(
            "too-late",
            f"{why}, by line {self.below}, and there is only one march. "
            "Put this MOVE, and what it needs, above the lines that wait; or move next turn.",
        )


def _direction(words: Words) -> str:
    word = words.word("a direction, or TO x y")
    if word.upper() in DIRECTIONS:
        return word.upper()
    short = word.upper()
    for spelt, letter in _LETTERS.items():
        short = short.replace(spelt, letter)
    cure = f"Did you mean {short}?" if short in DIRECTIONS else suggest("", DIRECTIONS)
    words.fail(f'"{shorten(word)}" is not a direction. {cure}')
