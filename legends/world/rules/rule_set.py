"""The rule set: every number of the game, as a GM may change it."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from legends.world.map import UNKNOWN
from legends.world.rules.battle import BattleRules
from legends.world.rules.campaign import CampaignRules
from legends.world.rules.values import Positive, RuleFaults, RuleTable, Whole

Element = Literal["earth", "fire", "wind", "water"]
MAGIC = "magic"  # the skill that spells need


class Movement(RuleTable, frozen=True):
    straight: Decimal
    diagonal: Decimal
    flight_cost: Decimal
    flight_points: Decimal
    cloud_castle_points: Decimal
    stealth: Decimal
    stealth_heads: Whole
    forced_march: Decimal
    charm_bonus: Decimal
    overload_limit: Decimal
    skill_bonus: dict[str, Decimal]


class MoveCost(RuleTable, frozen=True):
    road: Decimal
    river: Decimal
    coast: Decimal
    eased: Decimal
    hindered: Decimal
    least: Decimal


class Sight(RuleTable, frozen=True):
    range: Annotated[int, Meta(ge=1, le=10)]
    spotters: list[str]
    sizes: dict[str, Whole]  # the fewest heads that each word stands for


class Terrain(RuleTable, frozen=True):
    letter: Annotated[str, Meta(min_length=1, max_length=1)]
    cost: Decimal
    water: bool = False


class Race(RuleTable, frozen=True):
    number: Positive
    weight: Whole
    carry: Whole
    speed: Decimal
    flies: bool = False


class Item(RuleTable, frozen=True):
    number: Positive
    kind: Literal["goods", "weapon", "armour", "wagon", "mount", "ship"]
    weight: Whole
    carry: Whole = 0
    speed: Decimal = Decimal(0)
    flies: bool = False
    berths: Whole = 0
    cargo: Whole = 0


class Magic(RuleTable, frozen=True):
    memory_slots: Whole
    actions: Whole


class Spell(RuleTable, frozen=True):
    number: Positive
    effect: Literal["teleport", "charm", "ease", "hinder", "barrier", "damage", "heal"]
    slots: Positive
    level: Whole
    magic: Whole
    range: Whole = 0  # provinces; in battle, squares
    actions: Whole = 1
    marches: Whole = 0
    element: Element | None = None
    power: Whole = 0


class Rules(RuleTable, frozen=True, dict=True):
    movement: Movement
    move_cost: MoveCost
    sight: Sight
    terrain: dict[str, Terrain]
    races: dict[str, Race]
    items: dict[str, Item]
    magic: Magic
    spells: dict[str, Spell]
    battle: BattleRules
    campaign: CampaignRules

    @cached_property
    def terrain_names(self) -> dict[str, str]:
        """Each terrain's name, by its letter."""
        return {terrain.letter: name for name, terrain in self.terrain.items()}

    @cached_property
    def water(self) -> frozenset[str]:
        """The letters that stand for sea."""
        return frozenset(terrain.letter for terrain in self.terrain.values() if terrain.water)

    @cached_property
    def skills(self) -> list[str]:
        weapons = [name for name, item in self.items.items() if item.kind == "weapon"]
        marching = [*self.movement.skill_bonus, *self.sight.spotters]
        return list(dict.fromkeys([*marching, MAGIC, *weapons, *self.battle.skills]))

    @cached_property
    def numbered(self) -> dict[str, Mapping[str, Race | Item | Spell]]:
        return {"race": self.races, "item": self.items, "spell": self.spells}

    @cached_property
    def _spellings(self) -> dict[str, dict[str, str]]:
        return {
            sort: {key: name for name, entry in table.items() for key in (name, str(entry.number))}
            for sort, table in self.numbered.items()
        }

    def find(self, sort: str, word: str) -> str | None:
        """The name of the "race", "item" or "spell" that a word or number stands for."""
        return self._spellings[sort].get(spelling(word))

    def faults(self) -> RuleFaults:
        """What the types alone cannot catch."""
        yield from self._clashes()
        yield from self._senseless_figures()
        yield from self.battle.faults(self)
        yield from self.campaign.faults(self)

    def _clashes(self) -> RuleFaults:
        for sort, table in self.numbered.items():
            first: dict[int, str] = {}
            for name, entry in table.items():
                if not re.fullmatch(r"[^\W\d_][\w-]{0,29}", name) or name != spelling(name):
                    yield f"{sort}s.{name}", "write a name in small letters and hyphens, up to 30."
                if (other := first.setdefault(entry.number, name)) != name:
                    yield f"{sort}s.{name}.number", f"{other} has that number. Choose another."
        for name in self.races.keys() & self.items.keys():
            yield f"races.{name}", "an item has that name. Choose another."
        letters = {UNKNOWN: "an unknown province"}
        for name, terrain in self.terrain.items():
            if (other := letters.setdefault(terrain.letter, name)) != name:
                yield f"terrain.{name}.letter", f"that stands for {other}. Choose another."
            elif not terrain.letter.isprintable() or terrain.letter.isspace():
                yield f"terrain.{name}.letter", "choose a letter or sign that can be seen."

    def _senseless_figures(self) -> RuleFaults:
        positive = {"move_cost.least": self.move_cost.least}
        for key in ("straight", "diagonal", "flight_cost", "stealth", "forced_march"):
            positive[f"movement.{key}"] = getattr(self.movement, key)
        positive |= {f"terrain.{name}.cost": each.cost for name, each in self.terrain.items()}
        positive |= {f"races.{name}.speed": race.speed for name, race in self.races.items()}
        for name, item in self.items.items():
            if item.kind in ("mount", "ship"):
                positive[f"items.{name}.speed"] = item.speed
        for name, spell in self.spells.items():
            if spell.effect in ("ease", "hinder", "barrier"):
                positive[f"spells.{name}.marches"] = Decimal(spell.marches)
            if spell.effect in ("damage", "heal") and spell.element is None:
                yield f"spells.{name}", 'a battle spell needs an element. Add element = "fire".'
        yield from ((key, "give a figure above 0.") for key, n in positive.items() if n <= 0)
        for key in ("flight_points", "cloud_castle_points", "charm_bonus"):
            if getattr(self.movement, key) < 0:
                yield f"movement.{key}", "give a figure of 0 or more."
        for skill, bonus in self.movement.skill_bonus.items():
            if bonus < 0:
                yield f"movement.skill_bonus.{skill}", "give a figure of 0 or more."
        if self.movement.overload_limit < 1:
            yield "movement.overload_limit", "give a figure of 1 or more."
        if 0 not in self.sight.sizes.values():
            yield "sight.sizes", "one size must start at 0 heads."


def spelling(word: str) -> str:
    """`Sky Chariot`, `sky_chariot` and `sky-chariot` are one name."""
    return word.casefold().replace("_", "-").replace(" ", "-")
