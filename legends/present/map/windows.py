"""Cuts a map into windows that each fit a page."""

from collections.abc import Callable, Collection, Set
from itertools import pairwise, product, repeat
from typing import NamedTuple

from legends.world.places import Place, at

_GAP = 4  # so many unknown rows or columns are not worth the paper


class Window(NamedTuple):
    """A rectangle of provinces, its edges included."""

    west: int
    north: int
    east: int
    south: int

    @property
    def width(self) -> int:
        return self.east - self.west + 1

    @property
    def height(self) -> int:
        return self.south - self.north + 1

    @property
    def label(self) -> str:
        return f"{at((self.west, self.north))} to {at((self.east, self.south))}"

    def holds(self, place: Place) -> bool:
        return self.west <= place[0] <= self.east and self.north <= place[1] <= self.south

    def among(self, places: Collection[Place]) -> list[Place]:
        """Those that it holds, from west to east."""
        west, north, east, south = self
        if len(places) > self.width * self.height:  # as on the GM's map
            own = product(range(west, east + 1), range(north, south + 1))
            return [place for place in own if place in places]
        return sorted([p for p in places if west <= p[0] <= east and north <= p[1] <= south])

    def places(self) -> list[Place]:
        across = range(self.west, self.east + 1)
        return [(x, y) for y in range(self.north, self.south + 1) for x in across]


def bounds(places: Collection[Place]) -> Window:
    xs, ys = {x for x, _ in places}, {y for _, y in places}
    return Window(min(xs), min(ys), max(xs), max(ys))


def shrunk(window: Window, places: Set[Place]) -> Window | None:
    """The least window that holds as many of the places. It is found from the edges inwards."""
    across, down = range(window.west, window.east + 1), range(window.north, window.south + 1)

    def column(x: int) -> bool:
        return not places.isdisjoint(zip(repeat(x), down))

    def row(y: int) -> bool:
        return not places.isdisjoint(zip(across, repeat(y)))

    if (west := next(filter(column, across), None)) is None:
        return None
    east, south = next(filter(column, reversed(across))), next(filter(row, reversed(down)))
    return Window(west, next(filter(row, down)), east, south)


def tiles(window: Window, columns: int, rows: int) -> list[Window]:
    """The window in the fewest even parts of at most that size, in reading order."""
    return [
        Window(west, north, east - 1, south - 1)
        for north, south in pairwise(_cuts(window.north, window.height, rows))
        for west, east in pairwise(_cuts(window.west, window.width, columns))
    ]


def clusters(places: Collection[Place], columns: int, rows: int) -> list[Window]:
    """Windows of at most that size which hold all the places, leaving out the gaps between."""
    found: list[Window] = []
    pending = [list(places)] if places else []
    while pending:
        group = pending.pop()
        window = bounds(group)
        fits = window.width <= columns and window.height <= rows
        dense = len(group) * 4 > window.width * window.height
        cut = None if fits and dense else _gap(group, _GAP if fits else 1)
        if cut is None and fits:
            found.append(window)
            continue
        if cut is None:
            axis = 0 if window.width > columns else 1
            cuts = _cuts(window[axis], (window.width, window.height)[axis], (columns, rows)[axis])
            cut = axis, cuts[len(cuts) // 2]
        axis, line = cut
        pending.append([place for place in group if place[axis] < line])
        pending.append([place for place in group if place[axis] >= line])
    return sorted(found, key=lambda window: (window.north, window.west))


def overlapping(window: Window, is_shown: Callable[[Place], bool]) -> Window:
    """One province wider wherever the map goes on, so that a step across a cut can be seen."""
    west, north, east, south = window
    across, down = range(west, east + 1), range(north, south + 1)
    return Window(
        west - any(is_shown((west - 1, y)) for y in down),
        north - any(is_shown((x, north - 1)) for x in across),
        east + any(is_shown((east + 1, y)) for y in down),
        south + any(is_shown((x, south + 1)) for x in across),
    )


def _cuts(start: int, length: int, most: int) -> list[int]:
    parts = -(-length // most)
    return [start + length * part // parts for part in range(parts + 1)]


def _gap(places: list[Place], least: int) -> tuple[int, int] | None:
    """The axis and the line of the widest gap; of equal ones, the most central."""
    gaps = []
    for axis in (0, 1):
        lines = sorted({place[axis] for place in places})
        middle = (lines[0] + lines[-1]) / 2
        gaps += [(b - a, -abs(b - middle), axis, b) for a, b in pairwise(lines) if b - a > least]
    return max(gaps)[2:] if gaps else None
