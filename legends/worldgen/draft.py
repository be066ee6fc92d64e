"""A map while it is being drawn."""

from dataclasses import dataclass, field

from legends.world.places import Place, around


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


def beside(place: Place) -> list[Place]:
    x, y = place
    return [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]


def within(place: Place, reach: int) -> list[Place]:
    x, y = place
    span = range(-reach, reach + 1)
    return [(x + east, y + south) for south in span for east in span]
