"""Dice that give one world for a seed in every version of Python."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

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
