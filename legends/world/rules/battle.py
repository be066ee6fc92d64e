"""The rule set's `[battle]` table, with the `arms` and `walls` that only a campaign has."""

from decimal import Decimal
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar, get_args, get_type_hints

from msgspec import Meta, defstruct
from msgspec.structs import asdict, replace

from legends.world.rules.campaign import Price
from legends.world.rules.values import Bonus, Edge, Element, Percent, Positive, RuleTable, Whole

Few = Annotated[int, Meta(ge=1, le=20)]


class Arms(RuleTable, frozen=True):
    levels_a_blow: Positive  # a character strikes once for each so many levels
    castings: Positive  # the harmful spells that one caster has in it, in one battle
    mob_heads: Positive  # a company gains on a character for each so many heads
    mob_most: Whole
    scouting: Percent  # of its foes' heads: what a beaten attacker must lose to have seen them all
    hunger: Edge
    blows: dict[str, Few]  # by mount: what it and its rider strike in a round
    saddle: dict[str, str]  # by mount: the best armour that counts for a soldier who rides it
    counters: dict[str, dict[str, Bonus]]  # the striker's kit, the target's, and the modifier
    augments: dict[str, Price]
    leave_cover: bool = False  # to close on a foe whose longer weapon would never be answered


class Walls(RuleTable, frozen=True):
    most: Few  # courses
    cost: Price  # of one course
    edge: Edge  # for each course
    protection: Percent  # for each course, to a defender who stays within
    besiegers: Positive  # the fewest soldiers that can lay a siege


MoveType = Literal["slow", "normal", "fast", "vehicle", "heavy", "hover", "flight", "spirit"]
Ground = Literal["smooth", "clear", "rough", "obstructed", "incline", "unstable", "slippery"]
Hazard = Literal["lava", "rapids", "whirlwind", "rockfall"]
Obstacle = Literal["wall", "tree", "cliff", "mast", "fence", "water"]
Shelter = Literal["warded", "cover", "flat", "aloft", "most"]
Stat = Literal["strength", "stamina", "dexterity"]
Skill = Literal["dig", "teleport", "spot"]

Squares = Annotated[int, Meta(ge=0, le=100)]
Reach = Annotated[int, Meta(ge=1, le=100)]
FieldSide = Annotated[int, Meta(ge=12, le=40)]
T = TypeVar("T", bound=RuleTable)


class RaceFigures(RuleTable, frozen=True):
    move: MoveType
    mov: Squares
    hit_points: Positive
    strength: Whole
    stamina: Whole
    dexterity: Whole
    skill: Whole  # with any weapon, untrained
    weapon: str  # what it fights with when it wields nothing
    natural_armour: Whole
    resistance: dict[Element, Whole]
    dig: Whole
    dig_speed: Squares  # 0 for a race without claws
    claws_cover: bool
    teleport: Whole  # 0 for a race that needs the spell
    spot: Whole


class WeaponFigures(RuleTable, frozen=True):
    least: Whole
    most: Whole
    modifier: Bonus
    stat: Stat
    range: Reach
    missile: bool
    shield: Whole  # the armour class of the shield that goes with it


class MountFigures(RuleTable, frozen=True):
    move: MoveType
    mov: Squares
    attack: Bonus
    hit_points: Whole


def _changes(name: str, full: type[RuleTable]) -> type:
    """The same table with every key optional, to be laid over the common figures."""
    hints = get_type_hints(full, include_extras=True)
    fields = [(key, hints[key] | None, None) for key in full.__struct_fields__]
    return defstruct(name, fields, bases=(RuleTable,), module=__name__, frozen=True)


if TYPE_CHECKING:
    RaceChanges = RuleTable
    WeaponChanges = RuleTable
    MountChanges = RuleTable
else:
    RaceChanges = _changes("RaceChanges", RaceFigures)
    WeaponChanges = _changes("WeaponChanges", WeaponFigures)
    MountChanges = _changes("MountChanges", MountFigures)


class Common(RuleTable, frozen=True):
    """What a race or item fights with, where its own table is silent or missing."""

    race: RaceFigures
    weapon: WeaponFigures
    mount: MountFigures
    armour: Whole
    field: dict[Literal[Ground, Obstacle, Hazard], Percent]


class TrainedMove(RuleTable, frozen=True):
    move: MoveType
    mov: Squares = 0


class Special(RuleTable, frozen=True):
    weapon: str
    cooldown: Whole  # rounds in which it cannot be used again
    augment: str | None = None
    breaks: Percent = 0  # of the target's DV
    modifier: Bonus = 0
    knocks_down: bool = False


class HazardFigures(RuleTable, frozen=True):
    element: Element
    power: Whole


class Rolls(RuleTable, frozen=True):
    factors: list[Decimal]  # easiest first
    critical_success: Percent
    critical_failure: Annotated[int, Meta(ge=1, le=101)]


class Weather(RuleTable, frozen=True):
    """How likely it is, and by how many steps it makes each roll harder."""

    chance: Whole
    dig: Bonus = 0
    climb: Bonus = 0
    teleport: Bonus = 0
    spot: Bonus = 0


class Digging(RuleTable, frozen=True):
    head_start: Squares  # rounds of digging before the battle
    surprise: Whole
    spot_range: Squares
    concealment: Whole
    firm: list[Ground]  # cannot be dug
    harder: dict[Ground, Bonus]


class Teleporting(RuleTable, frozen=True):
    range: Squares
    dodge_range: Squares
    splinch: Percent
    worst: Literal["crippled", "maimed"]
    damage: dict[Literal["crippled", "maimed"], Whole]
    heal_turns: Positive


class BattleRules(RuleTable, frozen=True):
    patience: Whole
    rounds: Annotated[int, Meta(ge=1, le=200)]
    width: FieldSide
    height: FieldSide
    crowd: Annotated[int, Meta(ge=2, le=400)]
    retreat: Percent
    rout: Percent
    guard: Squares
    safe_distance: Squares
    volleys: Annotated[int, Meta(ge=1, le=10)]
    press: Positive
    spell_heads: Positive
    soldier_level: Whole
    hit_points_a_level: Whole
    command_levels: Positive
    command_most: Whole
    forced_march: Edge
    garrison: Edge
    move_costs: dict[MoveType, dict[Ground, Decimal]]
    protection: dict[Literal[Ground, Shelter], Percent]
    common: Common
    races: dict[str, RaceChanges]
    weapons: dict[str, WeaponChanges]
    armour: dict[str, Whole]
    mounts: dict[str, MountChanges]
    ships: dict[str, Edge]
    training: dict[str, TrainedMove]
    augments: dict[str, Bonus]
    specials: dict[str, Special]
    rolls: Rolls
    weather: dict[str, Weather]
    digging: Digging
    teleporting: Teleporting
    parts: dict[str, Edge]
    hazards: dict[Hazard, HazardFigures]
    fields: dict[str, dict[Literal[Ground, Obstacle, Hazard], Percent]]
    arms: Arms | None = None
    walls: Walls | None = None

    @property
    def stats(self) -> list[str]:
        return list(get_args(Stat))

    @property
    def skills(self) -> list[str]:
        return [*get_args(Skill), *self.training]

    def race(self, name: str, *, flies: bool = False) -> RaceFigures:
        common = self.common.race
        return _over(replace(common, move="flight") if flies else common, self.races.get(name))

    def weapon(self, name: str) -> WeaponFigures:
        return _over(self.common.weapon, self.weapons.get(name))

    def mount(self, name: str, *, flies: bool = False) -> MountFigures:
        common = self.common.mount
        return _over(replace(common, move="flight") if flies else common, self.mounts.get(name))

    def armour_class(self, name: str | None) -> int:
        return self.armour.get(name, self.common.armour) if name else 0


def _over(common: T, changes: RuleTable | None) -> T:
    given = asdict(changes) if changes else {}
    return replace(common, **{key: value for key, value in given.items() if value is not None})
