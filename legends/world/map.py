"""The map as it is, the names that a GM gives to its parts, and provinces as someone saw them."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from msgspec import Struct, field
from msgspec.structs import replace

from legends.world.character import label
from legends.world.extras import Prose, written
from legends.world.force import Force, Kind, Market
from legends.world.places import Place
from legends.world.rules.rule_set import Rules

UNKNOWN = "?"
FEATURES = ("road", "river", "coast", "barrier", "eased", "hindered")  # of a province

MapEffect = Literal["ease", "hinder", "barrier"]
MAP_EFFECTS: tuple[MapEffect, ...] = get_args(MapEffect)


class Enchantment(Struct, frozen=True, order=True):
    """A running map spell. Several of one effect in a province count as one."""

    effect: MapEffect
    place: Place
    marches: int
    caster: int = 0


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


class Map(Struct):
    """In a player's view `rows` is empty, and what is known stands in the atlas."""

    width: int
    height: int
    rows: list[str] = field(default_factory=list)  # terrain letters
    roads: frozenset[Place] = frozenset()
    rivers: frozenset[Place] = frozenset()
    barriers: frozenset[Place] = frozenset()  # the permanent ones
    enchantments: list[Enchantment] = field(default_factory=list)  # kept sorted
    places: tuple[Landmark, ...] = ()
    regions: tuple[Region, ...] = ()

    def holds(self, place: Place) -> bool:
        return 1 <= place[0] <= self.width and 1 <= place[1] <= self.height

    def around(self, place: Place, reach: int = 1) -> list[Place]:
        """The provinces within reach of a place, itself included."""
        x, y = place
        across = range(max(1, x - reach), min(self.width, x + reach) + 1)
        down = range(max(1, y - reach), min(self.height, y + reach) + 1)
        return [(i, j) for j in down for i in across]


class KnownTown(Struct, frozen=True, array_like=True, gc=False):
    """A town as a map remembers it."""

    id: int
    name: str
    owner: int
    market: Market = ()
    size: str | None = None  # None where a stored map kept neither this nor the walls
    walls: int = 0

    @classmethod
    def of(cls, town: Force, rules: Rules | None = None) -> "KnownTown":
        """Each field is the town's own. Given the rules, one with no size gets it by its heads."""
        known = cls(*[getattr(town, name) for name in cls.__struct_fields__])
        if rules is None or town.size:
            return known
        return replace(known, size=rules.sight.size_of(town.heads))


class KnownGuard(Struct, frozen=True, array_like=True, gc=False):
    """A force that was seen on guard, with the soldiers to hold its province."""

    id: int
    name: str
    owner: int
    kind: Kind

    @classmethod
    def of(cls, force: Force, rules: Rules) -> "KnownGuard | None":
        rule = rules.campaign.guards
        if not (force.guarding and rule and rules.battle.arms) or force.kind == "cloud-castle":
            return None
        may_hide = force.stealthy and force.heads <= rules.movement.stealth_heads
        if may_hide or sum(company.count for company in force.companies) < rule.soldiers:
            return None
        return cls(force.id, force.name, force.owner, force.kind)

    @property
    def label(self) -> str:
        return label(self.name, self.id)


class Province(Struct, frozen=True, array_like=True, gc=False):
    """All that can be seen of one province, on the turn `seen`.

    It is stored as a list of its fields, like `KnownTown`, so a new field goes last.
    """

    terrain: str  # its letter
    road: bool = False
    river: bool = False
    coast: bool = False
    barrier: bool = False
    eased: bool = False
    hindered: bool = False
    seen: int = 0
    towns: tuple[KnownTown, ...] = ()
    guards: Annotated[tuple[KnownGuard, ...], written(tag="guard")] = ()


# What one side knows of the map.
Atlas = dict[Place, Province]
