"""Coordinates. 1,1 is the north-west corner; x grows east and y south."""

from collections.abc import Callable, Iterable

Place = tuple[int, int]

DIRECTIONS: dict[str, Place] = {
    "N": (0, -1),
    "NE": (1, -1),
    "E": (1, 0),
    "SE": (1, 1),
    "S": (0, 1),
    "SW": (-1, 1),
    "W": (-1, 0),
    "NW": (-1, -1),
}
_HEADINGS = {offset: name for name, offset in DIRECTIONS.items()}


def distance(a: Place, b: Place) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def is_diagonal(a: Place, b: Place) -> bool:
    return a[0] != b[0] and a[1] != b[1]


def towards(place: Place, direction: str) -> Place:
    east, south = DIRECTIONS[direction]
    return place[0] + east, place[1] + south


def heading(a: Place, b: Place) -> str:
    """The direction of the one step from a to b."""
    return _HEADINGS[b[0] - a[0], b[1] - a[1]]


def at(place: Place) -> str:
    return f"{place[0]},{place[1]}"


def around(place: Place) -> list[Place]:
    x, y = place
    return [(x + east, y + south) for east, south in _HEADINGS]


def flood(
    sources: Iterable[Place],
    is_open: Callable[[Place], bool],
    steps: Callable[[Place], list[Place]] = around,
    most: int | None = None,
) -> dict[Place, int]:
    """How many steps each open province lies from the nearest source."""
    depths = dict.fromkeys(sources, 0)
    edge, depth = list(depths), 0
    while edge and depth != most:
        depth += 1
        reached = dict.fromkeys(near for place in edge for near in steps(place))
        edge = [place for place in reached if place not in depths and is_open(place)]
        depths.update(dict.fromkeys(edge, depth))
    return depths
