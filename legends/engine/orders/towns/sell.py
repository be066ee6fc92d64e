"""SELL: a force sells wares at a market."""

from dataclasses import dataclass

from legends.engine.orders.context import Context
from legends.engine.orders.needs import MARKET
from legends.engine.orders.order import Order
from legends.engine.orders.towns import trade
from legends.language.ids import ForceId
from legends.language.values import Count, ItemName
from legends.language.words import Ref
from legends.world.rules.rule_set import Rules


@dataclass(slots=True)
class Sell(Order):
    word = "SELL"
    parameters = (ForceId(), ItemName(among=trade.wares), Count())
    example = "SELL 1001 iron all"
    summary = "Sells wares at the market in the force's province."
    needs = (MARKET,)

    force: Ref
    item: str
    count: int | None

    @classmethod
    def is_offered(cls, rules: Rules) -> bool:
        return rules.campaign.markets is not None

    def run(self, context: Context) -> None:
        trade.sell(context, context.force(self.force), self.item, self.count)
