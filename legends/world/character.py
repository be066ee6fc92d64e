"""A character, always in a force, and the tactics that it or a slot's soldiers fight by."""

from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Struct, field

from legends.world.extras import ItemName, Prose, written
from legends.world.stacks import Stacks

Stance = Literal["charge", "hold", "keep-distance", "ambush", "climb", "take-cover", "flee"]
STANCES: tuple[Stance, ...] = get_args(Stance)


class Tactics(Struct, frozen=True):
    """Standing orders for battle."""

    stance: Stance
    retreat: int | None = None  # per cent of its strength lost; None leaves it to the rule set
    risk: bool = False  # whether to teleport into close quarters


# Of the wares held, those that came from another side.
Unearned = Annotated[dict[ItemName, int], written(tag="unearned")]

COMMAND_SLOT = 9
KIT = ("weapon", "armour", "mount")


class Burden(NamedTuple):
    """What something adds to a force's net weight, in each way of travel."""

    ground_load: int = 0
    carry: int = 0
    air_load: int = 0
    lift: int = 0
    cargo_load: int = 0
    cargo: int = 0


class Injury(Struct, frozen=True):
    part: str
    kind: Literal["crippled", "maimed"]
    turns: int = 0  # until a crippled part heals


class Character(Struct, omit_defaults=True):
    id: int
    name: str
    race: str
    owner: int
    level: int = 1
    slot: int = 0  # its post; 0 for none
    dead: bool = False
    weapon: str | None = None
    armour: str | None = None
    mount: str | None = None
    items: Stacks = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    spells: dict[str, bool] = field(default_factory=dict)  # the book; True if memorised
    stats: dict[str, int] = field(default_factory=dict)  # only those that differ from its race's
    specials: list[str] = field(default_factory=list)  # special moves learned
    augment: str | None = None  # on whatever weapon it wields
    injuries: list[Injury] = field(default_factory=list)
    tactics: Tactics | None = None
    burden: Burden | None = None  # set only on a guest as its host sees it, in place of its goods
    experience: int = 0
    description: Prose = ""
    hunger: int = 0  # food owed to the loose mounts that it holds as a guest
    unearned: Unearned = field(default_factory=dict)

    @property
    def kit(self) -> list[str]:
        return [item for item in (self.weapon, self.armour, self.mount) if item]

    @property
    def label(self) -> str:
        return label(self.name, self.id)


def label(name: str, number: int) -> str:
    """A name and its id, which "Legion 2011" already holds."""
    return name if name[-1:].isdigit() and name.endswith(f" {number}") else f"{name} ({number})"
