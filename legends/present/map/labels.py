"""Finds each label of a map a place where it covers no other."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from legends.present.map.signs import UNIT
from legends.present.shapes import XY, Box, NamePlate
from legends.world.places import Place

SMALLEST = 6.01  # points, with a little over for rounding
_RISE, _DROP = 0.78, 0.22  # of a name's size, above and below its baseline


class Room:
    """What is taken in a window. So is each province's corner, for its move cost."""

    def __init__(self, across: int, down: int, cost: XY) -> None:
        self._right, self._bottom, self._cost = across * UNIT, down * UNIT, cost
        self._taken: dict[Place, list[Box]] = defaultdict(list)

    def keep(self, box: Box) -> None:
        for province in _under(box):
            self._taken[province].append(box)

    def take(self, boxes: Iterable[Box]) -> Box | None:
        """The first of them that is free."""
        for box in boxes:
            if self._is_free(box):
                self.keep(box)
                return box
        return None

    def name(
        self, words: str, size: float, width: float, corners: Iterable[XY]
    ) -> NamePlate | None:
        """At the first free corner, moved in from the window's sides. It is cut to the width."""
        most = self._right - width - 1
        boxes = ((min(max(x, 1), most), y, width, size * (_RISE + _DROP)) for x, y in corners)
        if most < 1 or not (box := self.take(boxes)):
            return None
        return NamePlate(
            (box[0] + width / 2, box[1] + size * _RISE), words, size, width, self._right
        )

    def _is_free(self, box: Box) -> bool:
        left, top, width, height = box
        right, bottom = left + width, top + height
        if top < 0 or bottom > self._bottom + 0.5:
            return False
        for province in _under(box):
            cost = province[0] * UNIT + 1, province[1] * UNIT + 1, *self._cost
            for x, y, wide, tall in cost, *self._taken[province]:
                if top < y + tall and y < bottom and left < x + wide and x < right:
                    return False
        return True


@lru_cache(maxsize=4096)
def name_width(words: str) -> float:
    """At size 1, and on the wide side, since no font is at hand here."""
    return sum(map(_letter_width, words))


def _letter_width(letter: str) -> float:
    if letter in "iljtfrI .,'-":
        return 0.45
    if letter in "mwMW" or letter >= "\u0400":
        return 1
    return 0.82 if letter.isupper() else 0.66


@lru_cache(maxsize=1024)  # allies' maps have their labels in the same places
def _under(box: Box) -> list[Place]:
    left, top, width, height = box
    across = range(int(left // UNIT), int((left + width) // UNIT) + 1)
    return [*product(across, range(int(top // UNIT), int((top + height) // UNIT) + 1))]
