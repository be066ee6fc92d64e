"""Merchantmen, and the pacts that open markets to them."""

from math import inf
from typing import NamedTuple

from legends.autoplay.outfit import best, new_force, obtain
from legends.autoplay.plan import Plan, crowns
from legends.autoplay.travel import SAIL, go, nearest_home, points_of, trip
from legends.engine.economy.markets import KnownMarket, known_markets
from legends.engine.movement.weight import weigh
from legends.world.force import Force
from legends.world.places import distance
from legends.world.rules.campaign import FOOD, LOT
from legends.world.world import TERMS

WORTH_A_VOYAGE = 60  # crowns of profit
FLOAT = 1_200  # crowns that a merchant keeps to buy with; the rest goes ashore at home
LONGEST = 5  # turns of a voyage
TURNS = 20  # over which it builds up its fleets


class Venture(NamedTuple):
    gain: float  # crowns for each turn at sea
    ware: str
    number: int
    to: KnownMarket


def make_treaties(plan: Plan) -> None:
    """It only ever raises an offer, so it breaks no treaty."""
    style, mine = plan.style, {offer.player: offer.terms for offer in plan.me.offers}
    for other in plan.world.players.values():
        theirs = [offer.terms for offer in other.offers if style.accepts]
        terms = max([style.offers, *theirs], key=TERMS.index)
        if TERMS.index(terms) > TERMS.index(mine.get(other.id, "none")):
            plan.order("TREATY", other.id, terms)


def trade(plan: Plan) -> None:
    ship = best(plan, "ship", lambda item: item.cargo)
    if not (ship and plan.style.merchants and plan.rules.campaign.markets):
        return
    known = known_markets(plan.view, plan.rules)
    ports = [each for each in known if each.deals and plan.atlas[each.place].coast]
    fleets = [f for f in plan.idle() if f.kind == "fleet" and ship in f.items and not f.companies]
    wanted = min(plan.style.merchants, 1 + plan.style.merchants * plan.world.turn // TURNS)
    if len(fleets) < wanted and any(port.owner != plan.player for port in ports):
        fleets += _launch(plan, ship)
    taken: set[tuple[int, str]] = set()  # so that two of its own do not glut one market
    for fleet in fleets:
        plan.sent.add(fleet.id)
        if not fleet.journey:
            _deal(plan, fleet, ports, taken)


def _launch(plan: Plan, ship: str) -> list[Force]:
    yards = [town for town in plan.towns if plan.is_port(town) and plan.crew(town)]
    for town in yards:
        if obtain(plan, town, ship, 1) and (fleet := new_force(plan, town, "fleet", "Venture")):
            plan.order("GIVE", town.id, plan.name(fleet), FOOD, 0, ship, 1)
            return [fleet]
    plan.saving.update(town.id for town in yards[:1])
    return []


def _deal(plan: Plan, fleet: Force, ports: list[KnownMarket], taken: set[tuple[int, str]]) -> None:
    """Sells, buys for the best voyage from here and sails; or else sails for a better port."""
    here = next((port for port in ports if port.place == fleet.place), None)
    home, name, points = plan.homes.get(fleet.place), plan.name(fleet), points_of(plan, fleet, SAIL)
    turns = {
        port.town: trip(plan, fleet.place, SAIL, points, port.place, LONGEST) for port in ports
    }
    abroad = [p for p in ports if p.owner != plan.player and turns[p.town] < inf]
    for ware in [item for item in fleet.items if abroad and item in abroad[0].quotes]:
        buyer = max(abroad, key=lambda port: port.quotes[ware].bid / (4 + turns[port.town]))
        if buyer is not here or not plan.order("SELL", name, ware, "all"):
            go(plan, fleet, SAIL, buyer.place)
            return
    if home:
        plan.give(fleet, home, crowns=crowns(fleet) - FLOAT)
    purse = crowns(fleet) + (crowns(home) if home else 0)
    ventures = [
        venture
        for port in abroad
        if here and port is not here
        for venture in _ventures(plan, fleet, purse, here, port, turns[port.town])
        if (port.town, venture.ware) not in taken
    ]
    if ventures:
        _, ware, count, port = max(ventures, key=lambda each: each.gain)
        taken.add((port.town, ware))
        if plan.order("BUY", name, ware, count):
            go(plan, fleet, SAIL, port.place)
            return
    elsewhere = [
        (venture.gain, source.place)
        for source in ports
        if source is not here and turns[source.town] <= 3
        for port in abroad
        if port is not source
        for venture in _ventures(
            plan, fleet, max(purse, FLOAT // 2 * (source.owner == plan.player)), source, port,
            turns[source.town] + 1 + distance(source.place, port.place) // 5,
        )
    ]  # fmt: skip
    if way := max(elsewhere, default=None) or nearest_home(plan, fleet, SAIL):
        go(plan, fleet, SAIL, way[1])


def _ventures(
    plan: Plan, fleet: Force, purse: int, source: KnownMarket, to: KnownMarket, turns: float
) -> list[Venture]:
    assert plan.rules.campaign.markets
    found, room = [], None
    for ware, quote in source.quotes.items():
        if (margin := to.quotes[ware].bid - quote.ask) > 0:
            room = room or weigh(fleet, plan.rules)
            holds = (room.cargo - room.cargo_load) // max(1, plan.rules.items[ware].weight)
            depth = plan.rules.campaign.markets.wares[ware].depth
            count = min(depth, holds, purse * LOT // max(1, quote.ask))
            if count * margin // LOT >= WORTH_A_VOYAGE:
                found.append(Venture(count * margin / LOT / max(1, turns), ware, count, to))
    return found
