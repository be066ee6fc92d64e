"""SELL: a force sells wares at a market."""

from legends.engine.orders.context import Context
from legends.engine.orders.needs import MARKET
from legends.engine.orders.order import Order
from legends.engine.orders.towns import trade
from legends.language.ids import ForceId
from legends.language.values import Count, ItemName
from legends.language.words import Ref


class Sell(Order):
    word = "SELL"
    parameters = (ForceId(), ItemName(among=trade.wares), Count())
    example = "SELL 1001 iron all"
    summary = "Sells wares at the market in the force's province."
    rule = "campaign.markets"
    needs = (MARKET,)

    force: Ref
    item: str
    count: int | None

    def run(self, context: Context) -> None:
        trade.sell(context, context.force(self.force), self.item, self.count)
