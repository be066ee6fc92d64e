"""Merchantmen, with their crews and escorts."""

from math import inf
from statistics import median
from typing import NamedTuple

from legends.autoplay.outfit import best, commonest_race, new_force
from legends.autoplay.plan import Plan, crowns
from legends.autoplay.towns import garrison, slot_for
from legends.autoplay.travel import SAIL, go, nearest_home, points_of, trip
from legends.engine.economy.camps import food_needed
from legends.engine.economy.markets import KnownMarket, known_markets
from legends.engine.movement.weight import weigh
from legends.world.crews import crew_needed, hands, ships_of
from legends.world.force import Force
from legends.world.places import distance
from legends.world.rules.campaign import FOOD, LOT

WORTH_A_VOYAGE = 60  # crowns of profit
FLOAT = 1_200  # crowns that a merchant keeps to buy with; the rest goes ashore at home
LONGEST = 5  # turns of a voyage
ESCORT = 25  # soldiers
TURNS = 20  # over which it builds up its fleets


class Venture(NamedTuple):
    gain: float  # crowns for each turn at sea
    ware: str
    number: int
    to: KnownMarket


def trade(plan: Plan) -> None:
    ship = best(plan, "ship", lambda item: item.cargo)
    if not (ship and plan.style.merchants and plan.rules.campaign.markets):
        return
    known = known_markets(plan.view, plan.rules)
    ports = [each for each in known if each.deals and plan.atlas[each.place].coast]
    ports = [each for each in ports if each.place not in plan.memory.perils]
    fleets = [force for force in plan.idle() if _is_merchant(plan, force, ship)]
    wanted = min(plan.style.merchants, 1 + plan.style.merchants * plan.world.turn // TURNS)
    if len(fleets) < wanted and any(port.owner != plan.player for port in ports):
        fleets += _launch(plan, ship)
    taken: set[tuple[int, str]] = set()  # so that two of its own do not glut or empty one market
    buys = not _has_a_win_afloat(plan, fleets, ports)
    # An escort's food comes off the profit, so only one ship has one until a cargo has been lost.
    escorted = len(fleets) if plan.memory.robbed else int(bool(plan.memory.wrongs))
    escorted *= bool(plan.rules.plunder and plan.style.escorts)
    for number, fleet in enumerate(fleets):
        plan.sent.add(fleet.id)
        if home := plan.homes.get(fleet.place):
            _man(plan, home, fleet, ship, is_unsafe=number < escorted)
        goal = fleet.journey and fleet.journey.goal
        if points_of(plan, fleet, SAIL) and all(port.place != goal for port in ports):
            _deal(plan, fleet, ports, taken, buys)


def _has_a_win_afloat(plan: Plan, fleets: list[Force], ports: list[KnownMarket]) -> bool:
    """What it pays comes off its profit, so it stops buying once its cargoes would win the game."""
    table, rule = plan.standings, plan.rules.victory
    if not (table and rule):
        return False
    cargo = sum(
        count * median(port.quotes[ware].ask for port in ports) / LOT
        for fleet in fleets
        for ware, count in fleet.items.items()
        if ports and ware in ports[0].quotes
    )
    score = sum(side.score for side in table.sides if side.side) + cargo / rule.profit_a_point
    last = table.story_turn or plan.rules.campaign.last_turn or inf
    is_enough = table.goal and score >= table.goal and plan.world.turn + 2 >= rule.first_turn
    return bool(cargo and is_enough) or plan.world.turn + 2 > last


def _is_merchant(plan: Plan, force: Force, ship: str) -> bool:
    is_troopship = force.companies and ship == best(plan, "ship", lambda item: item.berths)
    return force.kind == "fleet" and [*ships_of(force, plan.rules)] == [ship] and not is_troopship


def _launch(plan: Plan, ship: str) -> list[Force]:
    can_form = plan.rules.campaign.split
    yards = [town for town in plan.towns if plan.is_port(town) and (can_form or plan.crew(town))]
    for town in yards:
        if fleet := new_force(plan, town, "Venture", ship):
            return [fleet]
    plan.saving.update(town.id for town in yards[:1])
    return []


def _man(plan: Plan, town: Force, fleet: Force, ship: str, *, is_unsafe: bool) -> None:
    """Finds it a crew, and an escort or none."""
    name, berths = plan.name(fleet), plan.rules.items[ship].berths
    if not is_unsafe:
        for number, slot in sorted(fleet.slots.items()):
            if slot.soldiers and (berth := slot_for(town, slot.soldiers)):
                plan.order("ASSIGN", f"{name}/{number}", f"{town.id}/{berth}", "all")
    slots = [(slot.soldiers.count, n) for n, slot in town.slots.items() if slot.soldiers]
    if is_unsafe and slots and not fleet.companies:
        count, largest = max(slots)
        count = min(count, berths, ESCORT, plan.soldiers_at(town.place) - garrison(plan, town) // 2)
        if 2 * count >= ESCORT:
            if ship in fleet.items:
                plan.order("GIVE", name, 1, ship, 1)
            plan.order("ASSIGN", f"{town.id}/{largest}", f"{name}/1", count)
    if town.population and (lack := crew_needed(fleet, plan.rules) - hands(fleet)) > 0:
        plan.order("MIGRATE", town.id, name, commonest_race(town), lack)


def _victual(plan: Plan, fleet: Force, home: Force | None) -> None:
    """Before it loads, or there would be no room."""
    eats = food_needed(fleet, plan.rules)
    if (lack := eats * (LONGEST + 1) - fleet.items.get(FOOD, 0)) > eats:
        if home and home.items.get(FOOD, 0) >= lack:
            plan.give(home, fleet, food=lack)
        elif lack > eats * (LONGEST - 2):  # what it pays comes off its profit
            plan.order("BUY", plan.name(fleet), FOOD, lack)


def _deal(
    plan: Plan, fleet: Force, ports: list[KnownMarket], taken: set[tuple[int, str]], buys: bool
) -> None:
    """Sells, buys for the best voyage from here and sails; or else sails for a better port."""
    here = next((port for port in ports if port.place == fleet.place), None)
    home, name, points = plan.homes.get(fleet.place), plan.name(fleet), points_of(plan, fleet, SAIL)
    turns = {
        port.town: trip(plan, fleet.place, SAIL, points, port.place, LONGEST) for port in ports
    }
    abroad = [p for p in ports if p.owner != plan.player and turns[p.town] < inf]
    if here:
        _victual(plan, fleet, home)
    for ware in [i for i in fleet.items if abroad and i in abroad[0].quotes and i != FOOD]:
        buyer = max(abroad, key=lambda port: port.quotes[ware].bid / (4 + turns[port.town]))
        if buyer is not here or not plan.order("SELL", name, ware, "all"):
            go(plan, fleet, SAIL, buyer.place)
            return
    if home:
        plan.give(fleet, home, crowns=crowns(fleet) - FLOAT)
    if not buys:
        return
    purse = crowns(fleet) + (crowns(home) if home else 0)
    ventures = [
        venture
        for port in abroad
        if here and port is not here
        for venture in _ventures(plan, fleet, purse, here, port, turns[port.town])
        if taken.isdisjoint([(port.town, venture.ware), (here.town, venture.ware)])
    ]
    if here and ventures:
        _, ware, count, port = max(ventures, key=lambda each: each.gain)
        taken.update([(port.town, ware), (here.town, ware)])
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
        if ware != FOOD and (margin := to.quotes[ware].bid - quote.ask) > 0:
            room = room or weigh(fleet, plan.rules)
            holds = (room.cargo - room.cargo_load) // max(1, plan.rules.items[ware].weight)
            depth = plan.rules.campaign.markets.wares[ware].depth
            count = min(depth, holds, purse * LOT // max(1, quote.ask))
            if count * margin // LOT >= WORTH_A_VOYAGE:
                found.append(Venture(count * margin / LOT / max(1, turns), ware, count, to))
    return found
