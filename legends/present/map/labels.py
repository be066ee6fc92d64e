"""Finds each label of a map a place where it covers no other."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product, starmap
from typing import NamedTuple

from legends.present.map.signs import UNIT
from legends.present.map.windows import Window
from legends.present.shapes import XY, Box, NamePlate
from legends.world.places import Place

SMALLEST = 6.01  # points, with a little over for rounding
_RISE = 0.78  # so much of a name's size is above its baseline


Edges = tuple[float, float, float, float]  # left, top, right, bottom


class Spot(NamedTuple):
    """A box that is measured from a province's corner."""

    edges: Edges
    under: Sequence[Place]  # the provinces that it touches, counted from that one


def spot(left: float, top: float, width: float, height: float) -> Spot:
    across = range(int(left // UNIT), int((left + width) // UNIT) + 1)
    down = range(int(top // UNIT), int((top + height) // UNIT) + 1)
    return Spot((left, top, left + width, top + height), [*product(across, down)])


def spots(boxes: Iterable[Box], cost: XY) -> list[Spot]:
    """Those that hide no move cost, which takes so much of each province's corner."""
    wide, tall = cost
    return [
        each
        for each in starmap(spot, boxes)
        for left, top, right, bottom in [each.edges]
        if not any(
            top < j * UNIT + 1 + tall
            and j * UNIT + 1 < bottom
            and left < i * UNIT + 1 + wide
            and i * UNIT + 1 < right
            for i, j in each.under
        )
    ]


class Room:
    """What is taken in a window."""

    def __init__(self, window: Window, cost: XY) -> None:
        self.cost, self._window = cost, window
        self._right, self._bottom = window.width * UNIT, window.height * UNIT
        # By province, each measured from that province's corner.
        self._taken: dict[Place, list[Edges]] = defaultdict(list)

    def keep(self, place: Place, spot: Spot) -> None:
        (x, y), (left, top, right, bottom) = place, spot.edges
        for i, j in spot.under:
            east, south = i * UNIT, j * UNIT
            edges = left - east, top - south, right - east, bottom - south
            self._taken[x + i, y + j].append(edges)

    def take(self, place: Place, spots: Iterable[Spot]) -> Spot | None:
        """The first of them that is free."""
        for each in spots:
            if len(each.under) == 1 and each.under[0] == (0, 0) and place not in self._taken:
                self._taken[place] = [each.edges]  # as most tags are placed
                return each
            if self._is_free(place, each):
                self.keep(place, each)
                return each
        return None

    def name(
        self, words: str, size: float, width: float, corners: Iterable[XY]
    ) -> NamePlate | None:
        """At the first free corner, moved in from the window's sides. It is cut to the width."""
        most = self._right - width - 1
        for x, y in corners if most >= 1 else ():
            if 0 <= y <= self._bottom + 0.5 - size:
                left = min(max(x, 1), most)
                if self.take(self._window[:2], _clear((left, y, width, size), self.cost)):
                    at = left + width / 2, y + size * _RISE
                    return NamePlate(at, words, size, width, self._right)
        return None

    def _is_free(self, place: Place, spot: Spot) -> bool:
        left, top, right, bottom = spot.edges
        for i, j in spot.under:
            east, south = i * UNIT, j * UNIT
            for a, b, c, d in self._taken.get((place[0] + i, place[1] + j), ()):
                if top < d + south and b + south < bottom and left < c + east and a + east < right:
                    return False
        return True


@lru_cache(maxsize=256)  # allies' maps have their names in the same places
def _clear(box: Box, cost: XY) -> list[Spot]:
    return spots([box], cost)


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
