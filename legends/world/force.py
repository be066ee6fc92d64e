"""A force: a legion, fleet, cloud castle, town or lair, and all that it holds."""

from enum import IntEnum
from functools import cached_property
from typing import Annotated, Any, Literal, get_args

from msgspec import Struct, field

from legends.common.wording import WORDING
from legends.world.character import Character, Tactics, Unearned, label
from legends.world.extras import ItemName, Prose, written
from legends.world.places import Place
from legends.world.stacks import Stacks
from legends.world.trade_route import Stop


class Quote(Struct, frozen=True, gc=False):
    """Crowns for a lot of one ware. Trade moves `ask` up and `bid` down; time moves them back."""

    item: ItemName
    usual: int
    ask: int  # what the town sells for
    bid: int  # what it pays


Market = Annotated[tuple[Quote, ...], written(tag="quote")]


Kind = Literal["legion", "fleet", "cloud-castle", "location"]
KINDS: tuple[Kind, ...] = get_args(Kind)
TOWN: Kind = "location"  # as files and the published rules call it
SLOTS = range(1, 9)
FINDING_LENGTH = 2000


class Mode(IntEnum):
    NORMAL = 1
    STEALTH = 2
    FORCED = 3
    FLY = 4

    @cached_property
    def word(self) -> str:
        return self.name.lower()


class Soldiers(Struct, frozen=True):
    race: str
    count: int
    weapon: str | None = None
    armour: str | None = None
    mount: str | None = None

    @property
    def kit(self) -> list[str]:
        return [item for item in (self.weapon, self.armour, self.mount) if item]

    @property
    def sort(self) -> str:
        """Race and kit in words. Soldiers share a slot only if this is the same."""
        kit = ", ".join(self.kit)
        return f"{self.race} soldiers ({kit})" if kit else f"{self.race} soldiers"

    def sort_of(self, count: int) -> str:
        """To follow that figure."""
        return self.sort.replace(" soldiers", " soldier", 1) if count == 1 else self.sort


class Slot(Struct, omit_defaults=True):
    soldiers: Soldiers | None = None
    ships: Stacks = field(default_factory=dict)
    tactics: Tactics | None = None


class Journey(Struct, frozen=True):
    """A standing `MOVE … TO`, or a trade route on the way to its next stop."""

    mode: Mode
    goal: Place
    stops: tuple[Stop, ...] = ()  # a route's, with the next one first
    # The prices at which the route last bought and sold each ware.
    paid: Annotated[dict[ItemName, int], written(tag="paid")] = field(default_factory=dict)
    got: Annotated[dict[ItemName, int], written(tag="got")] = field(default_factory=dict)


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


class Finding(Struct, frozen=True):
    """What a player's spy last learned of a force."""

    id: int
    name: str
    place: Place
    turn: int = 0
    learned: Annotated[str, written(most=FINDING_LENGTH), WORDING] = ""


class Force(Struct, omit_defaults=True):
    id: int
    kind: Kind
    owner: int
    name: str
    place: Place
    characters: dict[int, Character] = field(default_factory=dict)
    slots: dict[int, Slot] = field(default_factory=dict)
    population: Stacks = field(default_factory=dict)
    items: Stacks = field(default_factory=dict)
    charmed: bool = False  # a Charm of Movement waits for the next march
    stealthy: bool = False  # it stole along unseen in the last march
    journey: Journey | None = None
    size: str | None = None  # set only in a view, on another's force, in place of its contents
    walls: int = 0  # a town's, in courses
    besieged: int = 0  # the turns in a row that a town has been under siege
    besieging: int | None = None  # the town of a standing BESIEGE
    guarding: bool = False  # a standing GUARD
    forgone: Annotated[tuple[ItemName, ...], written(tag="forgo")] = ()  # not taken as plunder
    unearned: Unearned = field(default_factory=dict)
    footsore: int = 0  # its soldiers and people who made a forced march in the last turn
    hunger: int = 0  # food that it went short of, and must make up
    spared: bool = False  # it had no warning of that hunger, so it does not yet fight worse
    arrears: int = 0  # crowns of pay that it owes
    restless: int = 0  # turns for which a taken town still needs a garrison
    unruly: bool = False  # it lacked that garrison at the last upkeep, and its owner was warned
    market: Market = ()
    counts_from: int = 0  # the first turn in which a newly won force counts towards victory
    lair: Lair | None = None
    description: Prose = ""  # for whoever sees it

    @property
    def label(self) -> str:
        return label(self.name, self.id)

    @property
    def is_town(self) -> bool:
        return self.kind == TOWN

    @property
    def is_weakened(self) -> bool:
        return bool(self.hunger) and not self.spared

    @property
    def companies(self) -> list[Soldiers]:
        return [slot.soldiers for slot in self.slots.values() if slot.soldiers]

    @property
    def people(self) -> int:
        """Its population, of all races."""
        return sum(self.population.values())

    @property
    def heads(self) -> int:
        """Everyone living, guests included."""
        heads = self.people
        for character in self.characters.values():
            heads += not character.dead
        for slot in self.slots.values():
            heads += slot.soldiers.count if slot.soldiers else 0
        return heads

    @property
    def is_empty(self) -> bool:
        return not (
            self.characters
            or self.population
            or self.items
            or any(slot.soldiers or slot.ships for slot in self.slots.values())
        )

    def slot(self, number: int) -> Slot:
        """That slot, opened if need be."""
        return self.slots.setdefault(number, Slot())

    def tidy(self) -> None:
        """Drops empty slots and sorts the rest, so that equal forces print alike."""
        self.slots = {n: s for n, s in sorted(self.slots.items()) if s.soldiers or s.ships}
        holds: list[dict[Any, Any]] = [self.characters, self.population, self.items]
        for slot in self.slots.values():
            holds.append(slot.ships)
        for character in self.characters.values():
            holds += character.items, character.skills, character.spells, character.stats
            character.specials.sort()
        for hold in holds:
            if len(hold) > 1 and (keys := sorted(hold)) != [*hold]:
                for key in keys:
                    hold[key] = hold.pop(key)


def default_name(kind: str, number: int | str) -> str:
    return f"{kind.replace('-', ' ').capitalize()} {number}"
