"""The rule set's `[campaign]` table: what towns yield, what things cost, and how a game ends."""

from legends.world.rules.economy import Markets, Supply, Towns
from legends.world.rules.values import Percent, Positive, RuleTable, Whole

Price = dict[str, Whole]


class Costs(RuleTable, frozen=True):
    soldier: Price
    character: Price
    training: Price
    spell: Price  # for each level that the spell needs
    special: Price
    crippled: Price
    maimed: Price


class Training(RuleTable, frozen=True):
    step: Positive
    most: Positive
    points_a_level: Positive


class Score(RuleTable, frozen=True):
    town: Whole
    heads_a_point: Positive


class CampaignRules(RuleTable, frozen=True):
    peace_turns: Whole
    victory_share: Percent
    last_turn: Whole
    growth: Percent
    town_limit: Whole
    yield_heads: Positive
    score: Score
    training: Training
    costs: Costs
    yields: dict[str, Price]
    recipes: dict[str, Price]
    prices: dict[str, Price]
    shortcuts: bool = False  # RAISE, MERGE, T6 with `all`, and a NEW name for a Teleport
    supply: Supply | None = None
    markets: Markets | None = None
    towns: Towns | None = None

    @property
    def can_be_won(self) -> bool:
        return bool(self.victory_share or self.last_turn)
