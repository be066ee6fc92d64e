"""What one player's route searches share in a turn: a budget, and where there is no way."""

from collections import deque
from collections.abc import Callable

from legends.common import limits
from legends.world.map import Atlas, Map, Province
from legends.world.places import Place

_FLOODS_KEPT = 8
# So many provinces sorted, or flooded at once, take about as long as one step of a search.
_SORTED_A_STEP, _FLOODED_A_STEP = 20, 30_000

# Whether a known province can be entered at all, and whether diagonally from dry land.
Entry = Callable[[Province], tuple[bool, bool]]


class OutOfStepsError(Exception):
    """The player's budget for the turn is spent."""


class Search:
    """It is counted in steps, never in seconds, so that a forecast and a replay agree."""

    def __init__(self) -> None:
        self.left = limits.ROUTE_STEPS
        self.has_failed = False  # until one does, mapping the enclosures is not worth its cost
        self.enclosures: dict[object, Enclosures] = {}

    @property
    def is_spent(self) -> bool:
        return self.left < 0

    def spend(self, steps: int = 1) -> None:
        self.left -= steps
        if self.is_spent:
            raise OutOfStepsError


class Enclosures:
    """Which provinces are cut off from which, for one way of travelling over one atlas.

    A set of provinces is a whole number with a bit for each, so a flood takes a whole ring at a
    time. All that lies beyond the atlas is alike, so a margin of one province stands for it.
    """

    def __init__(
        self, size: Map, atlas: Atlas, water: frozenset[str], entry: Entry, *, hopeful: bool
    ) -> None:
        xs, ys = zip(*atlas, strict=True) if atlas else ((1,), (1,))
        self._west, self._east = max(1, min(xs) - 1), min(size.width, max(xs) + 1)
        self._north, self._south = max(1, min(ys) - 1), min(size.height, max(ys) + 1)
        self._row = self._east - self._west + 2  # a closed column keeps the rows apart
        rows = self._south - self._north + 1
        unknown = (b"1" if hopeful else b"0",) * 2 + (b"1",)  # it may be sea
        masks = [bytearray((bit * (self._row - 1) + b"0") * rows) for bit in unknown]
        for place, province in atlas.items():
            index = self._index(place)
            for mask, bit in zip(masks, (*entry(province), province.terrain in water), strict=True):
                mask[index] = ord("0") + bit
        self._open, self._corner, self._wet = (int(mask[::-1], 2) for mask in masks)
        self._floods: deque[int] = deque(maxlen=_FLOODS_KEPT)
        self._ring_steps = 1 + self._row * rows // _FLOODED_A_STEP
        self.steps_to_make = len(atlas) // _SORTED_A_STEP + self._ring_steps

    def may_reach(self, start: Place, goal: Place, search: Search) -> bool:
        here = 1 << self._index(start)
        flood = next((each for each in self._floods if each & here), 0)
        if not flood:
            flood = self._flood(here, search)
            self._floods.append(flood)
        return bool(flood >> self._index(goal) & 1)

    def _flood(self, start: int, search: Search) -> int:
        flood, ring, row = start, start, self._row
        while ring:
            search.spend(self._ring_steps)
            beside, wet = ring << 1 | ring >> 1, ring & self._wet
            afloat = ring | wet << 1 | wet >> 1
            entered = (beside | afloat << row | afloat >> row) & self._open
            ring = (entered | (beside << row | beside >> row) & self._corner) & ~flood
            flood |= ring
        return flood

    def _index(self, place: Place) -> int:
        x = min(max(place[0], self._west), self._east)
        y = min(max(place[1], self._north), self._south)
        return (y - self._north) * self._row + x - self._west
