"""The entries of a battle's log. Games store them by position: add fields only at the end."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Literal

from msgspec import Struct

from legends.world.places import Place

RollResult = Literal["critical-success", "success", "failure", "critical-failure"]
Purpose = Literal["move", "ambush", "cover", "dodge", "block", "get-up", "hit-the-deck", "spot"]
Change = Literal[
    "enters", "takes-cover", "lies-flat", "knocked-down", "gets-up", "hides", "appears",
    "retreats", "leaves", "falls",
]  # fmt: skip


class Entry(Struct, array_like=True, gc=False):
    who: str


class Step(Entry, tag=1):
    place: Place
    terrain: str
    cost: Decimal
    warded: bool
    climbing: bool


class Strike(Entry, tag=2):
    """One blow, or one volley of a company's blows. `damage` is that of each."""

    target: str
    blows: int
    av_roll: int
    surprise: int
    av: int
    dv: int  # after any special move has broken it
    special: str | None
    roll: int | None = None  # None for a miss
    modifier: int = 0
    armour: int = 0
    protection: int = 0
    damage: int = 0
    cancelled: int = 0  # blows dodged or blocked
    left: int = 0  # the target's hit points
    numbers: int = 0  # added to the AV of a company that mobs a character

    @property
    def hit(self) -> bool:
        return self.av > self.dv

    @property
    def dealt(self) -> int:
        return self.damage * (self.blows - self.cancelled)


class Casting(Entry, tag=3):
    target: str
    spell: str
    element: str
    power: int
    resistance: int
    damage: int  # to each head caught
    heads: int
    left: int


class Healing(Entry, tag=4):
    target: str
    spell: str
    element: str
    power: int
    healed: int
    left: int


class Harm(Entry, tag=5):
    """What a hazard square did to the fighter that stepped in."""

    hazard: str
    element: str
    power: int
    resistance: int
    damage: int  # to each head
    heads: int
    left: int


class Roll(Entry, tag=6):
    """A skill roll, and the squares that it took the fighter through or was aimed at."""

    kind: Literal["dig", "climb", "teleport", "spot"]
    purpose: Purpose
    skill: int
    factor: Decimal
    needs: int
    roll: int
    outcome: RollResult
    path: tuple[Place, ...] = ()
    target: str | None = None  # whom it tried to spot
    close: bool = False  # a teleport into close quarters

    @property
    def succeeded(self) -> bool:
        return self.outcome in ("success", "critical-success")


class Splinch(Entry, tag=7):
    into: str
    part: str
    kind: Literal["crippled", "maimed"]
    damage: int
    left: int


class Note(Entry, tag=8):
    change: Change
    place: Place


Deed = Step | Strike | Casting | Healing | Harm | Roll | Splinch | Note


def hurts(deeds: Iterable[Deed]) -> Iterator[tuple[int, Strike | Casting]]:
    """The blows and spells that wounded, each with its damage."""
    for deed in deeds:
        if isinstance(deed, Strike) and deed.dealt:
            yield deed.dealt, deed
        elif isinstance(deed, Casting) and deed.damage:
            yield deed.damage * deed.heads, deed
