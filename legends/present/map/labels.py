"""Finds each label of a map a place where it covers no other."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from legends.present.map.signs import UNIT
from legends.present.shapes import XY, Box, NamePlate

SMALLEST = 6.01  # points, with a little over for rounding
_RISE, _DROP = 0.78, 0.22  # of a name's size, above and below its baseline


class Room:
    """What is taken in a window. So is each province's corner, for its move cost."""

    def __init__(self, across: int, down: int, cost: XY) -> None:
        self._right, self._bottom, self._cost = across * UNIT, down * UNIT, cost
        self._taken: dict[tuple[int, int], list[Box]] = defaultdict(list)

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
        if box[1] < 0 or box[1] + box[3] > self._bottom + 0.5:
            return False
        return not any(
            _meet(box, other)
            for x, y in _under(box)
            for other in ((x * UNIT + 1, y * UNIT + 1, *self._cost), *self._taken.get((x, y), ()))
        )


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


def _under(box: Box) -> Iterator[tuple[int, int]]:
    left, top, width, height = box
    for x in range(int(left // UNIT), int((left + width) // UNIT) + 1):
        for y in range(int(top // UNIT), int((top + height) // UNIT) + 1):
            yield x, y


def _meet(one: Box, other: Box) -> bool:
    (x, y, width, height), (i, j, wide, tall) = one, other
    return x < i + wide and i < x + width and y < j + tall and j < y + height
