"""Monsters: a force that no one plays, with a hoard to win, and what players have heard of it."""

from typing import Annotated

from msgspec import Struct

from legends.common.wording import WORDING
from legends.world.extras import written
from legends.world.places import Place


class Lair(Struct, frozen=True):
    """What makes a force a lair. Its hoard is the force's own possessions."""

    renown: Annotated[int, written(most=1_000_000)] = 0
    augment: str | None = None  # for the weapon of one who clears it
    roam: Annotated[int, written(most=20)] = 0  # how far from `home` it wanders
    home: Place | None = None
    leads_to: str | None = None  # the kind of lair that stirs when this one falls
    thinned: bool = False  # by more than a band, so that no band wins the extra renown for it


class Rumour(Struct, frozen=True):
    """A lair or roaming monsters, as a player last heard of them."""

    id: int
    name: str
    place: Place
    creatures: Annotated[str, written(most=400), WORDING] = ""
    renown: int = 0
    roams: bool = False
    turn: int = 0
    seen: bool = False  # or else only heard of
