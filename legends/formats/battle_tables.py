"""The tables and keys of a battle file."""

from typing import Annotated

from msgspec import Meta, field

from legends.common import limits
from legends.world.character import Stance
from legends.world.rules.values import Percent, Positive, RuleTable, Whole

ShortName = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)]
Word = str | int  # a name, or a race's, item's or spell's number


class FighterTable(RuleTable, frozen=True, kw_only=True):
    race: Word
    weapon: Word | None = None
    armour: Word | None = None
    mount: Word | None = None
    stance: Stance | None = None
    retreat: Percent | None = None


class SoldiersTable(FighterTable, frozen=True, kw_only=True):
    count: Positive
    slot: Annotated[int, Meta(ge=1, le=8)] | None = None
    ship: Word | None = None


class CharacterTable(FighterTable, frozen=True, kw_only=True):
    name: ShortName | None = None
    level: Positive = 1
    slot: Annotated[int, Meta(ge=0, le=9)] = 0
    augment: str | None = None
    skills: dict[str, Whole] = field(default_factory=dict)
    stats: dict[str, Whole] = field(default_factory=dict)
    spells: list[Word] = field(default_factory=list)
    specials: list[str] = field(default_factory=list)
    risk: bool = False


class SideTable(RuleTable, frozen=True):
    name: ShortName | None = None
    town: bool = False
    walls: Whole | None = None
    forced_march: bool = False
    hungry: bool = False
    soldiers: list[SoldiersTable] = field(default_factory=list)
    character: list[CharacterTable] = field(default_factory=list)


class FieldTable(RuleTable, frozen=True):
    terrain: str | None = None
    road: bool = False
    river: bool = False
    coast: bool = False
    weather: str | None = None
    rows: list[str] = field(default_factory=list)
    wards: list[list[Positive]] = field(default_factory=list)


class FileTable(RuleTable, frozen=True):
    side: list[SideTable]
    name: ShortName | None = None
    field: FieldTable = FieldTable()
