"""A map while it is being drawn."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from legends.world.places import DIRECTIONS, Place

_AROUND = tuple(DIRECTIONS.values())


@dataclass
class Draft:
    width: int
    height: int
    continents: list[list[Place]] = field(default_factory=list)
    land: dict[Place, str] = field(default_factory=dict)  # each land province's terrain, by name
    ocean: set[Place] = field(default_factory=set)  # all water but the lakes
    rivers: set[Place] = field(default_factory=set)
    roads: set[Place] = field(default_factory=set)

    def holds(self, place: Place, margin: int = 0) -> bool:
        x, y = place
        return margin < x <= self.width - margin and margin < y <= self.height - margin

    def is_offshore(self, place: Place) -> bool:
        """Whether it is open sea that touches no land, so that an island there is an island."""
        return place in self.ocean and not any(near in self.land for near in around(place))


def around(place: Place) -> list[Place]:
    x, y = place
    return [(x + east, y + south) for east, south in _AROUND]


def beside(place: Place) -> list[Place]:
    x, y = place
    return [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]


def within(place: Place, reach: int) -> list[Place]:
    x, y = place
    span = range(-reach, reach + 1)
    return [(x + east, y + south) for south in span for east in span]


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
