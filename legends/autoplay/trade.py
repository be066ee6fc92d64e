"""Merchantmen, with their crews and escorts."""

from math import inf
from statistics import median
from typing import NamedTuple

from legends.autoplay.outfit import best, commonest_race, new_force
from legends.autoplay.plan import Plan, crowns
from legends.autoplay.ports import LONGEST, NOTHING, Ports, Venture
from legends.autoplay.towns import garrison, slot_for
from legends.autoplay.travel import SAIL, go, nearest_home, points_of, turns_of_food
from legends.engine.economy.camps import food_needed
from legends.engine.economy.markets import KnownMarket
from legends.engine.movement.weight import weigh
from legends.world.crews import crew_needed, hands, ships_of
from legends.world.force import Force
from legends.world.places import Place
from legends.world.rules.campaign import FOOD, LOT

FLOAT = 1_200  # crowns that a merchant keeps to buy with; the rest goes ashore at home
ESCORT = 25  # soldiers, against a privateer
WATCH = 12  # and against a few riders
TURNS = 12  # over which it builds up its fleets
WAIT = 4  # turns: a port so far off must bid twice as much as this one
SAMPLE = 200  # crowns of wares that a ship takes when it seeks ports, to sell at the first
LATER = 0.7  # what the next voyage but one counts for, since prices and treaties change


class Way(NamedTuple):
    """A voyage to a port, with a cargo or none, and the venture from there."""

    rate: float  # crowns for each turn of the two
    port: KnownMarket
    first: Venture
    then: Venture


def trade(plan: Plan) -> None:
    ship = best(plan, "ship", lambda item: item.cargo)
    if not (ship and plan.style.merchants and plan.rules.campaign.markets):
        return
    ports = Ports(plan)
    fleets = [force for force in plan.idle() if _is_merchant(plan, force, ship)]
    buys = not _has_a_win_afloat(plan, fleets, ports.open)
    wanted = min(plan.style.merchants, 1 + plan.style.merchants * plan.world.turn // TURNS)
    abroad = sum(port.owner != plan.player for port in ports.open)
    if buys and (
        len(fleets) < min(wanted, abroad) or (not fleets and _could_seek(plan, ports, ship))
    ):
        fleets += _launch(plan, ship)
    free = []
    for number, fleet in enumerate(fleets):
        plan.sent.add(fleet.id)
        if home := plan.homes.get(fleet.place):
            _man(plan, home, fleet, ship, _escort(plan, number))
        _lighten(plan, fleet)
        port = ports.at.get(fleet.journey.goal) if fleet.journey else None
        if port and not ports.is_watched(fleet.place, port.place):
            for ware, count in _cargo(plan, fleet).items():
                ports.book(port, ware, count)
        elif points_of(plan, fleet, SAIL):
            free.append(fleet)
    for fleet in free:
        _deal(plan, fleet, ports, buys=buys)


def _has_a_win_afloat(plan: Plan, fleets: list[Force], ports: list[KnownMarket]) -> bool:
    """What it pays comes off its profit, so it stops buying once its cargoes would win the game."""
    table, rule = plan.standings, plan.rules.victory
    if not (table and rule):
        return False
    cargo = sum(
        count * median(port.quotes[ware].ask for port in ports) / LOT
        for fleet in fleets
        for ware, count in _cargo(plan, fleet).items()
        if ports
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


def _escort(plan: Plan, number: int) -> int:
    """Its food comes off the profit, so only one ship has a full one until a cargo is lost."""
    if not (plan.rules.plunder and plan.style.escorts):
        return 0
    if plan.memory.robbed or (plan.memory.wrongs and not number):
        return ESCORT
    is_at_war = plan.world.turn > plan.rules.campaign.peace_turns + 2
    return WATCH if is_at_war and any(map(plan.is_foe, plan.world.players)) else 0


def _man(plan: Plan, town: Force, fleet: Force, ship: str, escort: int) -> None:
    """Finds it a crew, and an escort or none."""
    name, berths = plan.name(fleet), plan.rules.items[ship].berths
    if not escort:
        for number, slot in sorted(fleet.slots.items()):
            if slot.soldiers and (berth := slot_for(town, slot.soldiers)):
                plan.order("ASSIGN", f"{name}/{number}", f"{town.id}/{berth}", "all")
    slots = [
        (slot.soldiers.count, n)
        for n, slot in town.slots.items()
        if slot.soldiers and not slot.soldiers.mount
    ]
    if escort and slots and not fleet.companies:
        count, largest = max(slots)
        count = min(count, berths, escort, plan.soldiers_at(town.place) - garrison(plan, town) // 2)
        if count >= WATCH:
            if ship in fleet.items:
                plan.order("GIVE", name, 1, ship, 1)
            plan.order("ASSIGN", f"{town.id}/{largest}", f"{name}/1", count)
    if town.population and (lack := crew_needed(fleet, plan.rules) - hands(fleet)) > 0:
        plan.order("MIGRATE", town.id, name, commonest_race(town), lack)


def _lighten(plan: Plan, fleet: Force) -> None:
    """Wares make way for an escort, a crew or food, or it could never sail."""
    for ware, count in _cargo(plan, fleet).items():
        burden, each = weigh(fleet, plan.rules), plan.rules.items[ware].weight
        if each and (over := burden.cargo_load - burden.cargo) > 0:
            excess = min(count, -(-over // each))
            if home := plan.homes.get(fleet.place):
                plan.give(fleet, home, **{ware: excess})
            else:
                plan.order("SELL", plan.name(fleet), ware, excess)


def _victual(plan: Plan, fleet: Force, home: Force | None) -> None:
    """Before it loads, or there would be no room."""
    eats = food_needed(fleet, plan.rules)
    if (lack := eats * (LONGEST + 1) - fleet.items.get(FOOD, 0)) > eats:
        if home and home.items.get(FOOD, 0) >= lack:
            plan.give(home, fleet, food=lack)
        elif lack > eats * (LONGEST - 2):  # what it pays comes off its profit
            plan.order("BUY", plan.name(fleet), FOOD, lack)


def _deal(plan: Plan, fleet: Force, ports: Ports, *, buys: bool) -> None:
    """Sells, buys for the voyage that best begins the next two, and sails. Or it seeks a port."""
    here, home = ports.at.get(fleet.place), plan.homes.get(fleet.place)
    near = ports.near(fleet.place, points_of(plan, fleet, SAIL))
    abroad = [(port, turns) for port, turns in near if port.owner != plan.player]
    if here:
        _victual(plan, fleet, home)
        _lighten(plan, fleet)
    for ware, count in _cargo(plan, fleet).items() if abroad else ():
        buyer, _ = max(abroad, key=lambda each: ports.bid(each[0], ware) / (WAIT + each[1]))
        ports.book(buyer, ware, count)
        if buyer is here:
            plan.order("SELL", plan.name(fleet), ware, "all")
        if ware in fleet.items:
            go(plan, fleet, SAIL, buyer.place)
            return
    if home:
        plan.give(fleet, home, crowns=crowns(fleet) - FLOAT)
    ways = [_way(plan, fleet, ports, port, turns) for port, turns in near if turns and buys]
    if (way := max(ways, key=lambda way: way.rate, default=None)) and way.rate:
        _set_out(plan, fleet, ports, way)
    elif nearest := nearest_home(plan, fleet, SAIL):
        from_home, place = nearest
        goal = _seek(plan, fleet, ports, from_home) if buys else None
        # If it knew of a buyer, it would turn aside to sell the sample at a loss.
        is_bare = not (abroad or _cargo(plan, fleet))
        if goal and here and is_bare and (sample := ports.bargain(here, SAMPLE)):
            plan.order("BUY", plan.name(fleet), *sample)
        go(plan, fleet, SAIL, goal or place)


def _seek(plan: Plan, fleet: Force, ports: Ports, from_home: float) -> Place | None:
    """Where to look for a port, with the food to come home. Only one ship goes."""
    turns = min(LONGEST, (turns_of_food(plan, fleet, SAIL) - from_home) / 2)
    if ports.has_seeker or turns <= 0:
        return None
    goal = ports.to_seek(fleet.place, points_of(plan, fleet, SAIL), turns)
    ports.has_seeker = bool(goal)
    return goal


def _could_seek(plan: Plan, ports: Ports, ship: str) -> bool:
    points = int(100 * plan.rules.items[ship].speed)
    return any(ports.to_seek(t.place, points, LONGEST / 2) for t in plan.towns if plan.is_port(t))


def _way(plan: Plan, fleet: Force, ports: Ports, port: KnownMarket, turns: float) -> Way:
    def funds(place: Place) -> int:
        return crowns(plan.homes[place]) if place in plan.homes else 0

    here, burden = ports.at.get(fleet.place), weigh(fleet, plan.rules)
    purse, room = crowns(fleet) + funds(fleet.place), burden.cargo - burden.cargo_load
    first = ports.venture(here, port, purse, room) if here else NOTHING
    purse += first.gain + funds(port.place)
    then, longer = ports.onward(port, purse, room, points_of(plan, fleet, SAIL))
    return Way((first.gain + LATER * then.gain) / (turns + LATER * longer), port, first, then)


def _set_out(plan: Plan, fleet: Force, ports: Ports, way: Way) -> None:
    _, port, first, then = way
    if first.gain and plan.order("BUY", plan.name(fleet), first.ware, first.number):
        ports.book(ports.at[fleet.place], first.ware, -first.number)
        ports.book(port, first.ware, first.number)
    elif home := plan.homes.get(fleet.place):
        plan.give(home, fleet, crowns=min(crowns(home), then.cost - crowns(fleet)))
    ports.book(port, then.ware, -then.number)
    go(plan, fleet, SAIL, port.place)


def _cargo(plan: Plan, fleet: Force) -> dict[str, int]:
    assert plan.rules.campaign.markets
    wares = plan.rules.campaign.markets.wares
    return {item: count for item, count in fleet.items.items() if item in wares and item != FOOD}
