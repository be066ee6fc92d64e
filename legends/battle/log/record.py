"""What is kept of a battle."""

from typing import Literal

from msgspec import Struct, field

from legends.battle.log.deeds import Deed
from legends.common.wording import Prose
from legends.world.character import Injury, Tactics
from legends.world.places import Place
from legends.world.stacks import Stacks, add

NOWHERE: Place = (0, 0)  # the place of a battle outside any game
Fate = Literal["stood", "fled", "dead", "waited"]
BattleResult = Literal["won", "beaten", "drawn"]
Terms = dict[str, int]  # a sum, by what each term stands for


class Combatant(Struct, omit_defaults=True):
    """A fighter as it came to the battle, and as it left."""

    id: str  # a character's, or force/slot for a company
    side: int
    owner: int
    force: int
    name: Prose
    race: str
    heads: int
    hit_points: int  # of each head
    left: int  # hit points in all, at the end
    move_type: str
    mov: int
    fate: Fate = "stood"
    start: Place | None = None  # None if it had to wait for room
    weapon: str | None = None
    armour: str | None = None
    mount: str | None = None
    ship: str | None = None
    attack: Terms = field(default_factory=dict)  # AV before the roll
    damage_range: tuple[int, int] | None = None
    defence: Terms = field(default_factory=dict)
    tactics: Tactics | None = None
    injuries: list[Injury] = field(default_factory=list)  # those of this battle
    shown: bool = True  # whether other sides ever saw it
    struck: bool = False  # whether the battle showed its attack
    targeted: bool = False  # and its defence

    @property
    def is_company(self) -> bool:
        return "/" in self.id

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})"

    @property
    def survivors(self) -> int:
        return -(-self.left // self.hit_points)

    @property
    def killed(self) -> int:
        return self.heads - self.survivors

    @property
    def lost(self) -> Stacks:
        """The dead by race, and the kit that went with dead soldiers."""
        lost: Stacks = {}
        kit = (self.weapon, self.armour, self.mount) if self.is_company else ()
        for kind in filter(None, (self.race, *kit)):
            add(lost, kind, self.killed)
        return lost


class BattleSide(Struct):
    """One side of a battle. Sides are numbered from 1, in the order of `Battle.sides`."""

    number: int
    name: Prose
    players: list[int]  # those who were there
    foes: list[int]
    attacked: bool  # it gave an ATTACK order
    result: BattleResult
    held: int  # squares, at the end
    glimpsed: bool = False  # it broke off too soon to learn of any foe that it did not meet


class Mark(Struct, array_like=True, gc=False):
    who: str
    place: Place
    heads: int
    hidden: bool


class BattleScene(Struct):
    """Where everyone stood after a round; round 0 is the start."""

    round: int
    marks: list[Mark]


class Sequel(Struct, omit_defaults=True):
    """What became of a beaten force."""

    kind: Literal["fell-back", "cornered", "captured"]
    side: int
    force: int
    name: str
    place: Place | None = None  # where it fell back to
    owner: int | None = None  # whose it is now
    owner_name: Prose | None = None


class Battle(Struct):
    place: Place
    ground: Prose  # the province in words: "forest, with a river"
    weather: str
    rows: list[str]  # the field, in the letters of `field.LEGEND`
    wards: list[Place]
    sides: list[BattleSide]
    fighters: list[Combatant]
    prelude: list[Deed]  # digging in and hiding, before the first round
    rounds: list[list[Deed]]
    scenes: list[BattleScene]  # the start, the turning point and the end; none if no one fought
    timed_out: bool = False
    sequels: list[Sequel] = field(default_factory=list)
    wall: int | None = None  # in a storm: its column. The town lies east of it

    def side_of(self, player: int) -> BattleSide | None:
        return next((side for side in self.sides if player in side.players), None)

    def victors_over(self, side: BattleSide) -> list[BattleSide]:
        """Its foes that were not beaten."""
        return [self.sides[foe - 1] for foe in side.foes if self.sides[foe - 1].result != "beaten"]
