"""Dice and smooth noise that give one world for a seed in every version of Python."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from legends.world.places import Place

T = TypeVar("T")


class Dice:
    """Python may change how `choice` and `shuffle` draw, so these use the generator's raw bits."""

    def __init__(self, seed: str) -> None:
        generator = Random(seed)
        self.random, self._bits = generator.random, generator.getrandbits

    def uniform(self, least: float, most: float) -> float:
        return least + (most - least) * self.random()

    def roll(self, least: int, most: int) -> int:
        span = most - least + 1
        if span < 1:
            raise ValueError("there is nothing to choose from")
        while (drawn := self._bits(span.bit_length())) >= span:
            pass
        return least + drawn

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.roll(0, len(choices) - 1)]

    def mix(self, things: list[T]) -> None:
        for last in reversed(range(1, len(things))):
            other = self.roll(0, last)
            things[last], things[other] = things[other], things[last]


_SIDE = 64  # the lattice repeats after so many knots


class Noise:
    """Value noise from 0 to 1, in two octaves. It uses only arithmetic that every machine does
    alike, so that a seed gives one map everywhere."""

    def __init__(self, dice: Dice, span: float) -> None:
        """`span` is the size of its features, in provinces."""
        self._knots = [[dice.random() for _ in range(_SIDE + 1)] for _ in range(_SIDE)]
        for row in self._knots:
            row[-1] = row[0]
        self._knots.append(self._knots[0])
        self._span = span

    def at(self, place: Place) -> float:
        x, y = place[0] / self._span, place[1] / self._span
        # The fine octave is turned, which hides the lattice.
        return 0.65 * self._octave(x, y) + 0.35 * self._octave(1.9 * x + y + 17, 1.9 * y - x + 31)

    def _octave(self, x: float, y: float) -> float:
        column, east = divmod(x, 1)
        row, south = divmod(y, 1)
        i, j = int(column) % _SIDE, int(row) % _SIDE
        east *= east * (3 - 2 * east)
        south *= south * (3 - 2 * south)
        upper, lower = self._knots[j], self._knots[j + 1]
        top = upper[i] + (upper[i + 1] - upper[i]) * east
        bottom = lower[i] + (lower[i + 1] - lower[i]) * east
        return top + (bottom - top) * south
