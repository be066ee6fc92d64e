"""A fighter: a living character, or the soldiers of one slot as a company."""

from msgspec import Struct, field

from legends.battle.log.record import Combatant
from legends.world.character import Tactics
from legends.world.rules.battle import MoveType, RaceFigures, Special, WeaponFigures
from legends.world.rules.rule_set import Spell

OFF_FIELD = -1


class Fighter(Struct, eq=False):
    """`record` is what will be kept of it, and holds its hit points as they fall."""

    record: Combatant
    race: RaceFigures
    weapon: WeaponFigures
    move: MoveType
    post: int  # its slot; 0 for a character with none
    attack: int  # AV before the roll
    dv: int
    modifier: int
    worn: int  # the armour class of worn armour alone
    dig: int
    dig_speed: int
    can_climb: bool
    teleport: int  # its skill; 0 if it cannot
    spot: int
    spells: dict[str, Spell] = field(default_factory=dict)  # the battle spells that it can cast
    specials: dict[str, Special] = field(default_factory=dict)  # those that its weapon allows
    blows: int = 1  # of each head, in a round
    shelter: int = 0  # the protection that it has within its own walls
    kit: tuple[str, ...] = ()  # what it fights with, wears and rides
    counters: dict[str, int] = field(default_factory=dict)  # modifiers, by the target's kit

    square: int = OFF_FIELD
    strikers: int = 0  # its heads as the round began: blows of one round fall together
    ready: dict[str, int] = field(default_factory=dict)  # the round when each special is open again
    castings: int = 0  # the harmful spells that it has cast
    reacted: int = 0  # the last round in which it tried to dodge or block
    flat: bool = False
    cover: bool = False
    aloft: bool = False
    exposed: bool = False  # aloft, but it leaned out to strike
    hidden: bool = False
    under_ground: bool = False
    stuck: bool = False
    provoked: bool = False  # someone has struck at it
    outreached: bool = False  # in close combat, from further than it can strike
    fleeing: bool = False

    @property
    def id(self) -> str:
        return self.record.id

    @property
    def side(self) -> int:
        return self.record.side

    @property
    def heads(self) -> int:
        return self.record.survivors

    @property
    def full(self) -> int:
        return self.record.heads * self.record.hit_points

    @property
    def tactics(self) -> Tactics | None:
        return self.record.tactics

    @property
    def on_field(self) -> bool:
        return self.square != OFF_FIELD

    @property
    def spell_range(self) -> int:
        return max((s.range for s in self.spells.values() if s.effect == "damage"), default=0)

    @property
    def reach(self) -> int:
        return max(self.weapon.range, self.spell_range)

    @property
    def shoots(self) -> bool:
        return self.weapon.missile or self.spell_range > 0

    @property
    def risks(self) -> bool:
        return self.tactics is not None and self.tactics.risk and not self.record.is_company


class Army(Struct):
    """One side as it comes to a battle. Armies are numbered from 1, in the order given."""

    name: str
    fighters: list[Fighter]
    foes: set[int]
    players: list[int] = field(default_factory=list)
    attacks: bool = False
    holds_town: bool = False
