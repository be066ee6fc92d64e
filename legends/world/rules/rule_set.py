"""The rule set: every number of the game, as a GM may change it."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import cached_property, wraps
from typing import Annotated, Any, Literal, ParamSpec, TypeVar

from msgspec import Meta, field

from legends.common.nouns import forms, plurals
from legends.world.rules.adventure import Adventure
from legends.world.rules.battle import BattleRules
from legends.world.rules.campaign import CampaignRules
from legends.world.rules.plunder import Plunder, Scouting, Spying
from legends.world.rules.values import Element, Positive, RuleTable, Whole


class Victory(RuleTable, frozen=True):
    """Wealth and renown score beside conquest, whose figures are `campaign.score`."""

    first_turn: Whole  # no one wins before it ends
    goal: Whole  # the score that wins then, for each player of the largest side; 0 for none
    goal_falls: Whole  # by this much in each later turn
    least_goal: Positive
    ceded_turns: Whole  # before a force ceded by another side counts
    crowns_a_point: Positive
    most_for_crowns: Whole
    profit_a_point: Positive
    slain_a_point: Positive
    # Or a friend could hand over a win, by leaving towns open or sending people to be slain.
    taken_turns: Whole = 0  # before a town taken from another player counts
    most_for_slain: Whole = 0  # the renown that victories give a player in one turn; 0 for any

    def falls_after(self, turn: int) -> bool:
        """Whether the goal of the next turn is lower than that of this one."""
        fallen = self.goal_falls * (turn - self.first_turn)
        return bool(self.goal_falls) and self.goal - fallen > self.least_goal


class Diplomacy(RuleTable, frozen=True):
    treaties: bool = False
    allies_news: bool = False
    trade: bool = False  # terms between peace and a pact, which open markets


class Secrecy(RuleTable, frozen=True):
    scattered_ids: bool = False


NewsKind = Literal["treaties", "towns", "battles", "lairs"]  # the weightiest first


class NewsRules(RuleTable, frozen=True):
    public: list[NewsKind]


MAGIC = "magic"  # the skill that spells need
Description = Annotated[str, Meta(min_length=1, max_length=1000)]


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

    def size_of(self, heads: int) -> str:
        return max((least, word) for word, least in self.sizes.items() if least <= heads)[1]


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
    description: Description | None = None
    plural: str | None = None  # where English would guess wrong


class Item(RuleTable, frozen=True):
    number: Positive
    kind: Literal["goods", "weapon", "armour", "wagon", "mount", "ship"]
    weight: Whole
    carry: Whole = 0
    speed: Decimal = Decimal(0)
    flies: bool = False
    berths: Whole = 0
    cargo: Whole = 0
    description: Description | None = None
    prize: bool = False  # the victors take it from a beaten force
    plural: str | None = None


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
    plunder: Plunder | None = None
    crews: dict[str, Whole] = field(default_factory=dict)  # the hands that each ship needs
    spying: Spying | None = None
    scouting: Scouting | None = None
    news: NewsRules | None = None
    victory: Victory | None = None
    diplomacy: Diplomacy | None = None
    secrecy: Secrecy | None = None
    adventure: Adventure | None = None

    @property
    def can_be_won(self) -> bool:
        return self.campaign.can_be_won or self.victory is not None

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
    def plurals(self) -> dict[str, str]:
        """Those that the GM gave, by name."""
        things: dict[str, Race | Item] = {**self.races, **self.items}
        return {name: each.plural for name, each in things.items() if each.plural}

    @cached_property
    def inflected(self) -> dict[str, str]:
        """The item or race for each form in which reports name it, if it is only one's."""
        meant: dict[str, set[str]] = {}
        for name in (*self.races, *self.items):
            for form in (self.plurals[name],) if name in self.plurals else forms(name):
                meant.setdefault(form, set()).add(name)
        return {form: min(names) for form, names in meant.items() if len(names) == 1}

    @cached_property
    def numbered(self) -> dict[str, Mapping[str, Race | Item | Spell]]:
        return {"race": self.races, "item": self.items, "spell": self.spells}

    @cached_property
    def worked_out(self) -> dict[type, Any]:
        """Tables that the engine makes from these rules alone, by their types."""
        return {}

    @cached_property
    def _spellings(self) -> dict[str, dict[str, str]]:
        return {
            kind: {key: name for name, entry in table.items() for key in (name, str(entry.number))}
            for kind, table in self.numbered.items()
        }

    def find(self, kind: str, word: str) -> str | None:
        """The name of the "race", "item" or "spell" that a word or number stands for."""
        return self._spellings[kind].get(spelling(word))


def spelling(word: str) -> str:
    """`Sky Chariot`, `sky_chariot` and `sky-chariot` are one name."""
    return word.casefold().replace("_", "-").replace(" ", "-")


P = ParamSpec("P")
T = TypeVar("T")


def in_own_words(function: Callable[P, T]) -> Callable[P, T]:
    """Has it use the game's own plurals. An argument must be the rules, or have them as `rules`."""

    @wraps(function)
    def worded(*args: P.args, **named: P.kwargs) -> T:
        given = (getattr(each, "rules", each) for each in (*args, *named.values()))
        with plurals(next(each for each in given if isinstance(each, Rules)).plurals):
            return function(*args, **named)

    return worded
