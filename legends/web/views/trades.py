"""The markets that a route may call at, and the best trades that a player knows of."""

from typing import Any

from legends.engine.economy.best_prices import best_prices
from legends.engine.economy.markets import KnownMarket, known_markets
from legends.engine.record import Result
from legends.world.character import label


def trades(result: Result) -> dict[str, Any]:
    """The trades are those that pay, with the greatest gain for its cost first."""
    rules = result.rules
    known = known_markets(result.world, rules) if rules.campaign.routes else []
    paying = [best for best in best_prices(known).values() if best.bid > best.ask]
    return {
        "markets": [_market(each) for each in known if each.deals],
        "trades": [
            {"item": best.item}
            | {"buy": _market(best.buy) | {"price": best.ask}}
            | {"sell": _market(best.sell) | {"price": best.bid}}
            for best in sorted(paying, key=lambda best: best.ask / best.bid)
        ],
    }


def _market(market: KnownMarket) -> dict[str, Any]:
    return {"label": label(market.name, market.town), "place": market.place, "seen": market.seen}
