"""What can be done to a draft. An element is named by its node."""

from typing import Literal

from msgspec import Struct, field

from legends.world.places import Place

Values = dict[str, str | None]


class _Edit(Struct, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    pass


class Brush(_Edit):
    places: list[Place]
    paint: str  # a terrain, or road, river or barrier
    erase: bool = False  # takes off one of those three


class Rectangle(_Edit):
    corners: tuple[Place, Place]
    paint: str
    erase: bool = False


class Fill(_Edit):
    place: Place
    paint: str
    erase: bool = False


class Resize(_Edit):
    """Provinces to add on each side, or if negative to cut."""

    north: int = 0
    south: int = 0
    west: int = 0
    east: int = 0
    paint: str = "sea"


class Stamp(_Edit):
    """Copies a part of the map, with its north-west corner at `to`."""

    corners: tuple[Place, Place]
    to: Place
    how: Literal["copy", "mirror", "flip", "right", "half", "left"] = "copy"
    forces: bool = False  # and named places
    owners: dict[int, int] = field(default_factory=dict)  # who gets the copies of whose


class New(Struct):
    tag: str
    values: Values = field(default_factory=dict)
    text: str = ""
    children: list["New"] = field(default_factory=list)


class Add(_Edit):
    parent: int
    tag: str
    values: Values = field(default_factory=dict)
    text: str = ""
    children: list[New] = field(default_factory=list)


class Set(_Edit):
    node: int
    values: Values = field(default_factory=dict)
    text: str | None = None


class Move(_Edit):
    node: int
    to: Place


class Copy(_Edit):
    node: int
    to: Place | None = None
    owner: int | None = None


class Remove(_Edit):
    node: int


class Shift(_Edit):
    """Moves an event, a step or the like one earlier or later."""

    node: int
    by: Literal[-1, 1]


class Rule(_Edit):
    key: str
    value: str | None  # None for the default


Drawing = Brush | Rectangle | Fill | Resize | Stamp
Placing = Add | Set | Move | Copy | Remove | Shift
Edit = Drawing | Placing | Rule
