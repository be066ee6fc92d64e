"""The rule set's `[campaign]` table: what towns yield, what things cost, and how a game ends."""

from typing import TYPE_CHECKING

from legends.common.prose import suggest
from legends.world.rules.values import Percent, Positive, RuleFaults, RuleTable, Whole

if TYPE_CHECKING:
    from legends.world.rules.rule_set import Rules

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

    @property
    def can_be_won(self) -> bool:
        return bool(self.victory_share or self.last_turn)

    def faults(self, rules: "Rules") -> RuleFaults:
        costs = {name: getattr(self.costs, name) for name in Costs.__struct_fields__}
        for table, prices, subjects in (
            ("costs", costs, list(costs)),
            ("yields", self.yields, list(rules.terrain)),
            ("recipes", self.recipes, list(rules.items)),
            ("prices", self.prices, list(rules.items)),
        ):
            for subject, price in prices.items():
                key = f"campaign.{table}.{subject}"
                if subject not in subjects:
                    yield key, f"there is no {subject}. {suggest(subject, subjects)}"
                for item in price:
                    if item not in rules.items:
                        yield f"{key}.{item}", f"this is no item. {suggest(item, rules.items)}"
