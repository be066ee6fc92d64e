"""The names that a GM gives to provinces and regions."""

import re
from collections.abc import Iterable

from msgspec import Struct

from legends.world.extras import Prose
from legends.world.places import Place


class Landmark(Struct, frozen=True):
    """A province with a name."""

    name: str
    place: Place
    description: Prose = ""
    known: bool = False  # it is on every side's map from the start

    @property
    def places(self) -> list[Place]:
        return [self.place]


class Region(Struct, frozen=True):
    """The provinces between two corners."""

    name: str
    place: Place
    to: Place
    description: Prose = ""
    known: bool = False

    @property
    def places(self) -> list[Place]:
        (west, east), (north, south) = map(sorted, zip(self.place, self.to, strict=True))
        return [(x, y) for y in range(north, south + 1) for x in range(west, east + 1)]

    def holds(self, place: Place) -> bool:
        spans = zip(place, self.place, self.to, strict=True)
        return all(min(one, other) <= n <= max(one, other) for n, one, other in spans)


def places_called(where: str, named: Iterable[Landmark | Region]) -> list[Place]:
    """The provinces that a name or "x,y" stands for; none if it is neither."""
    if found := re.fullmatch(r"([0-9]{1,4}) ?, ?([0-9]{1,4})", where):
        return [(int(found[1]), int(found[2]))]
    wanted = where.casefold()
    return [place for each in named if each.name.casefold() == wanted for place in each.places]


def names_at(place: Place, places: Iterable[Landmark], regions: Iterable[Region]) -> list[str]:
    """The province's own name, then its regions'."""
    own = [each.name for each in places if each.place == place]
    return own + [each.name for each in regions if each.holds(place)]
