"""Prices: how a market opens, how trade moves it, and what a player knows of it."""

from collections import Counter
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from legends.common.prose import listing
from legends.engine.events import Outcome
from legends.engine.facts.fact import Named
from legends.engine.guards import is_threat
from legends.engine.state import Turn
from legends.engine.wording import tense
from legends.language.reasons import Reason
from legends.language.words import Refusal
from legends.world.force import Force, Quote
from legends.world.map import Atlas
from legends.world.places import Place, at
from legends.world.rules.campaign import Markets
from legends.world.rules.rule_set import Rules
from legends.world.world import NOBODY, World


def open_markets(world: World, rules: Rules) -> None:
    """Gives a price for every ware to each town that is large enough, and to no other force."""
    if not (markets := rules.campaign.markets):
        return
    for town in world.forces.values():
        if not town.is_town or town.people < markets.people:
            town.market = ()
        elif [quote.item for quote in town.market] != list(markets.wares):
            given = {quote.item: quote for quote in town.market}
            town.market = tuple(
                given.get(item) or _first_quote(world, town.place, item, rules, markets)
                for item in markets.wares
            )


def _first_quote(world: World, place: Place, item: str, rules: Rules, markets: Markets) -> Quote:
    ware, (x, y) = markets.wares[item], place
    percent = 100 - markets.spread
    if rules.terrain_names[world.map.rows[y - 1][x - 1]] not in ware.cheap:
        luck = Random(f"{world.seed} market {x},{y} {item}").random()
        percent += int(luck * (2 * markets.spread + 1))
    usual = max(1, ware.price * percent // 100)
    return Quote(item, usual, usual, _best_bid(usual, markets))


def _best_bid(usual: int, markets: Markets) -> int:
    return usual * (100 - markets.margin) // 100


def move_prices(turn: Turn) -> None:
    """Prices recover, then this turn's trade moves them. A bid never passes the usual price and an
    ask never falls below it, so no dealing at one town can pay."""
    if not (markets := turn.rules.campaign.markets):
        return
    totals: Counter[tuple[int, str, bool]] = Counter()
    for deal, count in turn.traded.items():
        totals[deal.town, deal.item, deal.buying] += count
    open_markets(turn.world, turn.rules)
    for town in turn.world.forces.values():
        quotes = []
        for quote in town.market:
            usual, depth = quote.usual, markets.wares[quote.item].depth
            back = -(-usual * markets.recovery // 100)
            up, down = (
                -(-usual * markets.move * totals[town.id, quote.item, buying] // (100 * depth))
                for buying in (True, False)
            )
            ask = max(usual, quote.ask - back) + up
            bid = max(0, min(_best_bid(usual, markets), quote.bid + back) - down)
            quotes.append(Quote(quote.item, usual, ask, bid))
        town.market = tuple(quotes)


def deals_with(world: World, owner: int, player: int) -> bool:
    return (
        owner == NOBODY or world.may_trade(owner, player) or world.treaty(owner, player) == "trade"
    )


def closed_market(world: World, atlas: Atlas, player: int, place: Place) -> Named | None:
    """The town that the map shows there, if its last known owner refuses the player trade."""
    for town in atlas[place].towns if place in atlas else ():
        if not deals_with(world, town.owner, player):
            return Named(town.id, town.name)
    return None


def check_unguarded(turn: Turn, force: Force, outcome: Outcome) -> None:
    """Refuses a deal in a province that is held against that force."""
    holds = turn.holds
    if not (holders := holds.against(turn.world, force.owner, force.place)):
        return
    soldiers = holds.soldiers_at(force.owner, force.place)
    names = listing(each.guard.label for each in holders)
    if holds.way_past(holders, force, soldiers):
        if turn.is_forecast:
            outcome.uncertain = True
            outcome.warnings.append(f"{names} may close this market to you.")
        return
    # After the march, a forecast cannot tell whether the guard has stayed.
    outcome.uncertain = turn.is_forecast and outcome.when == "after"
    closed = tense("was closed", "may be closed" if outcome.uncertain else "is closed")
    raise Refusal(
        Reason.HELD,
        f"The market at {at(force.place)} {closed} to you by {names}, on guard there; "
        f"{holds.sum(soldiers)}. Trade elsewhere, bring more soldiers, or drive the guard off.",
    )


def as_offered(quote: Quote, owner: int, player: int, markets: Markets) -> Quote:
    """A player's own town pays no more than the cheapest would, or two would make a mint."""
    if owner != player or quote.item not in markets.wares:
        return quote
    cheapest = markets.wares[quote.item].price * (100 - markets.spread) // 100
    return replace(quote, bid=min(quote.bid, _best_bid(cheapest, markets)))


class KnownMarket(NamedTuple):
    town: int
    name: str
    owner: int
    place: Place
    seen: int | None  # the turn, if it is out of sight
    deals: bool  # with the viewer, as far as is known
    quotes: dict[str, Quote]  # as offered to the viewer


def known_markets(view: World, rules: Rules) -> list[KnownMarket]:
    """From west to east."""
    markets, player = rules.campaign.markets, view.viewer
    if markets is None or player is None:
        return []
    found = []
    for place, province in view.atlases[view.side(player)].items():
        for known in province.towns:
            now: Force | None = view.forces.get(known.id)
            town = now or known
            if quotes := {q.item: as_offered(q, town.owner, player, markets) for q in town.market}:
                seen = None if now else province.seen
                deals = deals_with(view, town.owner, player) and not (now and now.besieged)
                deals &= not any(is_threat(view, rules, guard) for guard in province.guards)
                found.append(
                    KnownMarket(town.id, town.name, town.owner, place, seen, deals, quotes)
                )
    return sorted(found, key=lambda market: (market.place, market.town))
