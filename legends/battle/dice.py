"""A battle's own dice, and the arithmetic of a skill roll."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from random import Random
from typing import TypeVar

from legends.battle.log.deeds import RollResult
from legends.world.rules.battle import Rolls

T = TypeVar("T")


class Dice:
    """Built on `random()` alone: Python promises no other method the same results for ever."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random

    def roll(self, least: int, most: int) -> int:
        return least + int(self._random() * (most - least + 1))

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.roll(0, len(choices) - 1)]

    def weighted(self, chances: Mapping[T, int]) -> T:
        roll = self.roll(1, sum(chances.values()))
        return next(choice for choice, chance in chances.items() if (roll := roll - chance) <= 0)

    def shuffled(self, things: Iterable[T]) -> list[T]:
        return sorted(things, key=lambda _: self._random())


def factor(harder: int, rolls: Rolls) -> Decimal:
    """The difficulty factor so many steps harder than 1; the ladder's ends hold."""
    step = rolls.factors.index(Decimal(1)) + harder
    return rolls.factors[max(0, min(step, len(rolls.factors) - 1))]


def outcome(roll: int, needs: int, rolls: Rolls) -> RollResult:
    if roll <= rolls.critical_success:
        return "critical-success"
    if roll >= rolls.critical_failure:
        return "critical-failure"
    return "success" if roll <= needs else "failure"
