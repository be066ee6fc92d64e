"""Where each ware is cheapest and where it fetches most, of the markets open to a player."""

from collections.abc import Sequence
from typing import NamedTuple

from legends.engine.economy.markets import KnownMarket


class BestPrices(NamedTuple):
    item: str
    buy: KnownMarket
    sell: KnownMarket

    @property
    def ask(self) -> int:
        return self.buy.quotes[self.item].ask

    @property
    def bid(self) -> int:
        return self.sell.quotes[self.item].bid


def best_prices(known: Sequence[KnownMarket]) -> dict[str, BestPrices]:
    """Of markets with equal prices, the first."""
    found = {}
    for item in dict.fromkeys(item for market in known for item in market.quotes):
        if some := [market for market in known if market.deals and item in market.quotes]:
            buy = min(some, key=lambda market: market.quotes[item].ask)
            sell = max(some, key=lambda market: market.quotes[item].bid)
            found[item] = BestPrices(item, buy, sell)
    return found
