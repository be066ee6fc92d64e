"""The TOML file that `legends battle` reads: a field and two sides."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import replace

from legends.battle.field import LEGEND, Field
from legends.battle.landscape import Setting
from legends.battle.log.record import NOWHERE
from legends.battle.trial import Trial
from legends.common import limits
from legends.common.files import read_text
from legends.common.prose import clean, shorten, suggest
from legends.formats.toml_file import MOST_FAULTS, TomlFile
from legends.world.character import Character, Stance, Tactics
from legends.world.force import SLOTS, TOWN, Force, Slot, Soldiers
from legends.world.rules.adventure import Name
from legends.world.rules.rule_set import MAGIC, Rules, spelling
from legends.world.rules.values import Percent, Positive, RuleTable, Whole

_FIELD_SIDES = range(4, 41)
_MOST_CHARACTERS = 500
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
    raw: bool | Whole = False  # all of them, or so many


class CharacterTable(FighterTable, frozen=True, kw_only=True):
    name: Name | None = None
    level: Positive = 1
    slot: Annotated[int, Meta(ge=0, le=9)] = 0
    augment: str | None = None
    skills: dict[str, Whole] = field(default_factory=dict)
    stats: dict[str, Whole] = field(default_factory=dict)
    spells: list[Word] = field(default_factory=list)
    specials: list[str] = field(default_factory=list)
    risk: bool = False


class SideTable(RuleTable, frozen=True):
    name: Name | None = None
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
    name: Name | None = None
    field: FieldTable = FieldTable()


def load_trial(path: Path, rules: Rules) -> Trial:
    source = TomlFile(read_text(path, limits.TOML_BYTES, "a battle file"), str(path))
    reader = _Reader(source, rules)
    trial = reader.trial(source.convert(FileTable), clean(path.stem))
    source.refuse(reader.faults)
    return trial


class _Reader:
    def __init__(self, source: TomlFile, rules: Rules) -> None:
        self._source, self.rules = source, rules
        self.faults: list[tuple[str, str]] = []
        self._characters = 0
        self._raw: dict[tuple[int, int], int] = {}

    def trial(self, file: FileTable, stem: str) -> Trial:
        if len(file.side) != 2:
            self.fault("side", f"a battle file has two [[side]] tables, not {len(file.side)}.")
        towns = sum(side.town for side in file.side)
        if towns > 1:
            self.fault("side.2.town", "only one side can hold the town.")
        setting = self._setting(file.field, town=towns > 0)
        setting = replace(setting, walls=max(map(self._walls, file.side, count(1)), default=0))
        at_sea = setting.terrain in self.rules.terrain and setting.at_sea(self.rules)
        forces = [self._force(side, n, at_sea) for n, side in enumerate(file.side[:2], 1)]
        tired = {force.id for force, s in zip(forces, file.side, strict=False) if s.forced_march}
        return Trial(clean(file.name or stem), setting, forces, tired, self._raw)

    def _walls(self, side: SideTable, number: int) -> int:
        key, walls = f"side.{number}.walls", self.rules.battle.walls
        if side.walls is None:
            return int(side.town and walls is not None)
        if walls is None:
            self.fault(key, "these rules build no walls. Leave it out, or give --rules that do.")
        elif not side.town:
            self.fault(key, "only a town has walls. Add town = true.")
        elif side.walls > walls.most:
            self.fault(key, f"walls have 0 to {walls.most} courses.")
        return side.walls

    def fault(self, key: str, message: str) -> None:
        self.faults.append((key, message))
        if len(self.faults) >= MOST_FAULTS:
            self._source.refuse(self.faults)

    def _one_of(self, key: str, word: str, choices: Iterable[str]) -> str:
        if spelling(word) not in choices and word not in choices:
            self.fault(key, f'there is no "{shorten(word)}". {suggest(word, choices)}')
        return word if word in choices else spelling(word)

    def _named(self, key: str, word: Word, kind: str) -> str:
        name = self.rules.find(kind, str(word)) or str(word)
        return self._one_of(key, name, self.rules.numbered[kind])

    def _item(self, key: str, word: Word | None, kind: str) -> str | None:
        if word is None:
            return None
        choices = [name for name, item in self.rules.items.items() if item.kind == kind]
        name = self.rules.find("item", str(word)) or str(word)
        if name not in choices:
            self.fault(f"{key}.{kind}", f'"{shorten(name)}" is no {kind}. {suggest(name, choices)}')
        return name

    def _kit(self, key: str, who: FighterTable) -> tuple[str | None, str | None, str | None]:
        weapon = self._item(key, who.weapon, "weapon")
        armour = self._item(key, who.armour, "armour")
        return weapon, armour, self._item(key, who.mount, "mount")

    def _tactics(self, key: str, who: FighterTable, risk: bool = False) -> Tactics | None:
        if who.stance is None and (risk or who.retreat is not None):
            self.fault(key, 'retreat and risk go with a stance. Add one, as in stance = "charge".')
        return Tactics(who.stance, who.retreat, risk) if who.stance else None

    def _setting(self, given: FieldTable, *, town: bool) -> Setting:
        terrain = self._one_of("field.terrain", given.terrain or "plains", self.rules.terrain)
        weather = given.weather and self._one_of(
            "field.weather", given.weather, self.rules.battle.weather
        )
        width, height = self.rules.battle.width, self.rules.battle.height
        if given.rows:
            width, height = len(given.rows[0]), len(given.rows)
            self._check_rows(given.rows)
            for key in (key for key in ("road", "river", "coast") if getattr(given, key)):
                self.fault(f"field.{key}", "the rows say what the field holds. Draw it there.")
        for ward in given.wards:
            if len(ward) != 2 or ward[0] > width or ward[1] > height:
                self.fault(
                    "field.wards", f"give each as [x, y], from [1, 1] to [{width}, {height}]."
                )
        wards = tuple((ward[0], ward[1]) for ward in given.wards if len(ward) == 2)
        rows = tuple(given.rows)
        return Setting(terrain, given.road, given.river, given.coast, town, weather, rows, wards)

    def _check_rows(self, rows: list[str]) -> None:
        key, width, before = "field.rows", len(rows[0]), len(self.faults)
        if width not in _FIELD_SIDES or len(rows) not in _FIELD_SIDES:
            self.fault(key, f"a field is {_FIELD_SIDES[0]} to {_FIELD_SIDES[-1]} squares each way.")
            return
        for number, row in enumerate(rows, 1):
            if len(row) != width:
                self.fault(key, f"row {number} has {len(row)} squares. Give it {width}, as row 1.")
            elif odd := sorted(set(row) - LEGEND.keys()):
                self.fault(key, f'row {number} holds "{odd[0]}". Use only {" ".join(LEGEND)}')
        if len(self.faults) == before:
            field = Field(rows, (), self.rules.battle)
            if sum(not field.kinds[square].hazard for square in field.open_ground()) < 4:
                self.fault(key, "there is no room to form up. Join at least 4 safe, open squares.")

    def _force(self, side: SideTable, number: int, at_sea: bool) -> Force:
        key, name = f"side.{number}", clean(side.name or f"Side {number}")
        force = Force(1000 + number, TOWN if side.town else "legion", number, name, NOWHERE)
        force.hunger = int(side.hungry)
        if side.hungry and not self.rules.battle.arms:
            self.fault(f"{key}.hungry", "these rules know no hunger. Give --rules that do.")
        if not (side.soldiers or side.character):
            self.fault(key, "it has no fighters. Add [[side.soldiers]] or [[side.character]].")
        if len(side.soldiers) > len(SLOTS) or len(side.character) > _MOST_CHARACTERS:
            self.fault(key, f"a side has at most 8 companies and {_MOST_CHARACTERS} characters.")
            return force
        free = (n for n in SLOTS if n not in {soldiers.slot for soldiers in side.soldiers})
        for index, each in enumerate(side.soldiers, 1):
            here, slot = f"{key}.soldiers.{index}", each.slot or next(free)
            if slot in force.slots:
                self.fault(f"{here}.slot", f"slot {slot} is taken. Choose another.")
            ship = self._item(here, each.ship, "ship")
            if ship and not at_sea:
                self.fault(f"{here}.ship", 'ships count only at sea. Give [field] terrain = "sea".')
            race = self._named(f"{here}.race", each.race, "race")
            soldiers = Soldiers(race, each.count, *self._kit(here, each))
            force.slots[slot] = Slot(soldiers, {ship: 1} if ship else {}, self._tactics(here, each))
            self._raw[force.id, slot] = self._recruits(f"{here}.raw", each, side)
        for index, who in enumerate(side.character, 1):
            character = self._character(f"{key}.character.{index}", who, number)
            force.characters[character.id] = character
        return force

    def _recruits(self, key: str, company: SoldiersTable, side: SideTable) -> int:
        raw = company.count if company.raw is True else int(company.raw)
        if raw and not self.rules.campaign.raw_recruits:
            self.fault(key, "these rules know no raw recruits. Give --rules that do.")
        elif raw and side.town:
            self.fault(key, "no one is raw at their owner's town. Leave it out.")
        elif raw > company.count:
            self.fault(key, f"give true, or a figure up to the count, {company.count:,}.")
        return raw

    def _character(self, key: str, who: CharacterTable, owner: int) -> Character:
        rules, battle = self.rules, self.rules.battle
        self._characters += 1
        name = clean(who.name or f"Character {self._characters}")
        race = self._named(f"{key}.race", who.race, "race")
        c = Character(self._characters, name, race, owner, who.level, who.slot)
        c.weapon, c.armour, c.mount = self._kit(key, who)
        c.augment = who.augment and self._one_of(f"{key}.augment", who.augment, battle.augments)
        c.skills = {
            self._one_of(f"{key}.skills", s, rules.skills): n for s, n in who.skills.items()
        }
        c.stats = {self._one_of(f"{key}.stats", s, battle.stats): n for s, n in who.stats.items()}
        c.specials = [self._one_of(f"{key}.specials", s, battle.specials) for s in who.specials]
        c.spells = {self._named(f"{key}.spells", spell, "spell"): True for spell in who.spells}
        c.tactics = self._tactics(key, who, who.risk)
        self._check_learning(key, c)
        return c

    def _check_learning(self, key: str, c: Character) -> None:
        """A spell or move that could never be used would spoil the odds in silence."""
        rules = self.rules
        spells = {name: rules.spells[name] for name in c.spells if name in rules.spells}
        if (slots := sum(spell.slots for spell in spells.values())) > rules.magic.memory_slots:
            most = rules.magic.memory_slots
            self.fault(f"{key}.spells", f"they fill {slots} of {most} memory slots. Drop one.")
        for name, spell in spells.items():
            if c.level < spell.level or c.skills.get(MAGIC, 0) < spell.magic:
                wants = f"level = {spell.level} and skills = {{ magic = {spell.magic} }}"
                self.fault(f"{key}.spells", f"{name} needs at least {wants}.")
        weapon = c.weapon or rules.battle.race(c.race).weapon
        for name in c.specials:
            move = rules.battle.specials.get(name)
            if move and (move.weapon != weapon or move.augment not in (None, c.augment)):
                wants = " ".join(filter(None, (move.augment, move.weapon)))
                self.fault(f"{key}.specials", f"{name} needs this weapon: {wants}.")
