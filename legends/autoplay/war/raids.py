"""Raiding cargo: privateers lie in ports and on sea lanes, and lone riders fall on ships."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from legends.autoplay.outfit import best
from legends.autoplay.plan import Plan, crowns
from legends.autoplay.travel import FLY, SAIL, gait_of, go, points_of, reach, trip, turns_of_food
from legends.autoplay.war.embarking import board, first, flies, passages
from legends.autoplay.war.odds import is_still_neutral, soldiers_of
from legends.autoplay.war.worth import worth
from legends.engine.economy.camps import soldiers_in
from legends.engine.movement.route import Planner
from legends.engine.movement.search import Search
from legends.engine.movement.steps import Gait
from legends.world.force import Force
from legends.world.map import KnownTown
from legends.world.places import Place, distance
from legends.world.world import NOBODY

PACK = 2  # lone riders, besides one for each privateer
TRIED = 3  # stations besides those that it needs, and ships that it follows
GOALS = 6  # the nearest ports, to one of which a ship is taken to be bound
A_FLIGHT = 10  # provinces from a ship, within which a rider may meet it
LANE = 5_000  # hundredths of a point: the longest run between two ports that it watches
STAY = 4  # turns after which it may try another station, if no one has come
LOOT = 300  # crowns, with which one goes home


class Raider(NamedTuple):
    gait: Gait
    soldiers: int
    fewest: int  # of a force that will do
    most: int
    range: int  # provinces from home
    voyage: int  # the most turns to a station
    food: int  # the turns of it that it takes


PRIVATEER = Raider(SAIL, 30, 20, 45, 14, 3, 8)  # a match for an escort, with room for food
RIDER = Raider(FLY, 1, 1, 1, 24, 3, 5)  # enough for a ship with no escort, and he lives by forage
POUNCER = RIDER._replace(voyage=1)
Station = tuple[Place, bool]  # and whether to attack there, or only to watch


def raid(plan: Plan) -> None:
    style, rules = plan.style, plan.rules
    is_at_war = plan.world.turn > rules.campaign.peace_turns
    if not (rules.plunder and rules.battle.arms and style.level.cunning and is_at_war):
        return
    if style.privateers:
        ports, riders = _ports(plan), style.privateers + PACK
        _post(plan, PRIVATEER, _stations(plan, PRIVATEER, ports), style.privateers)
        riders -= _post(plan, POUNCER, _next_stops(plan), riders)
        _post(plan, RIDER, _stations(plan, RIDER, ports), riders)


def _post(plan: Plan, raider: Raider, stations: Iterable[Station], most: int) -> int:
    """Sends up to so many, each to a station of its own. Says how many went."""
    taken: set[Place] = set()
    for place, attacks in islice(stations, most and most + TRIED):
        if place in taken or _is_held(plan, place, raider):
            continue
        if force := _at_hand(plan, place, raider) or _fit_out(plan, place, raider):
            taken.add(place)
            plan.fighting.add(force.id)
            if go(plan, force, raider.gait, place, to_fight=True) and attacks:
                plan.guards.add(force.id)
            if len(taken) == most:
                break
    return len(taken)


def _next_stops(plan: Plan) -> Iterator[Station]:
    """Where the unescorted ships that it sees may end this turn, the likeliest first."""
    ship = best(plan, "ship", lambda item: item.cargo)
    wings = [f.place for f in plan.forces if any(flies(plan, each) for each in f.companies)]
    starts = {foe.place for foe in plan.foes if foe.kind == "fleet" and not plan.heads(foe)}
    starts = {p for p in starts if any(distance(p, each) <= A_FLIGHT for each in wings)}
    stops: Counter[Place] = Counter()
    for start in sorted(starts)[:TRIED] if ship else ():
        speed, ways = plan.rules.items[ship or ""].speed, reach(plan, start, SAIL)
        planner = Planner(plan.turn.survey, plan.atlas, SAIL, speed, speed, Search())
        ports = sorted((n, p) for p, _ in plan.towns_known if (n := ways.to(p, 2 * LANE)))
        for _, port in ports[:GOALS]:
            route = planner.route(start, port)
            way = [
                p
                for p in (route.places if route else ())
                if ways.to(p, 100 * float(speed) - 1) is not None
            ]
            stops.update(way[-1:] or [start])
    for place, _ in stops.most_common():
        if all(_is_open(plan, town, place) for town in plan.atlas[place].towns):
            yield place, True


def _is_open(plan: Plan, town: KnownTown, place: Place) -> bool:
    """A guard in a foe's port would attack the town. Its own towns keep guard themselves."""
    is_friends = town.owner != plan.player and not plan.is_foe(town.owner)
    return is_friends or is_still_neutral(plan, town, place)


def _ports(plan: Plan) -> list[tuple[float, Place]]:
    """Where its foes' merchants are likely to sell, and how likely."""
    memory, found = plan.memory, []
    prey = set(filter(plan.is_foe, memory.traders))
    homes = [place for place, each in plan.towns_known if each.towns[0].owner in prey]
    for place, province in plan.towns_known:
        owner = province.towns[0].owner
        lure = 2.0 * sum(map(plan.is_foe, memory.callers.get(place, ())))
        if province.coast and (lure or prey) and not plan.world.allied(owner, plan.player):
            lure += owner == NOBODY or owner in memory.traders
            lure -= min((distance(place, home) for home in homes), default=0) / 8
            luck = Random(f"{plan.player} {place} {plan.world.turn // STAY}").random()
            found.append((lure + luck, place))
    return found


def _stations(plan: Plan, raider: Raider, ports: list[tuple[float, Place]]) -> Iterator[Station]:
    """The best first. A ship lies on a port's lane, and a rider in the port or else beside it."""
    if raider.gait == SAIL:  # only one that lies still holds its province
        yield from ((f.place, True) for f in plan.idle() if f.kind == "fleet" and f.guarding)
    found = []
    for lure, port in ports:
        gap = min((distance(port, home) for home in plan.homes), default=0)
        is_open = _is_open(plan, plan.atlas[port].towns[0], port)
        if gap <= raider.range:
            found.append((gap / raider.range - lure - is_open / 2, port, is_open))
    for _, port, is_open in sorted(found):
        if raider.gait == SAIL:
            yield from ((place, True) for place in _lane(plan, port))
        elif is_open:
            yield port, True
        elif camps := [p for p in plan.world.map.around(port) if p != port and _forage(plan, p)]:
            yield max(camps, key=lambda place: _forage(plan, place)), False


def _forage(plan: Plan, place: Place) -> int:
    supply, province = plan.rules.campaign.supply, plan.atlas.get(place)
    if not province or province.towns or province.barrier:
        return 0
    return supply.forage.get(plan.rules.terrain_names[province.terrain], 0) if supply else 1


def _lane(plan: Plan, port: Place) -> list[Place]:
    """The province near it through which the most ways to other ports lead."""
    ports = {place for place, each in plan.towns_known if each.coast}
    ways = (reach(plan, port, SAIL).way_to(other, LANE) for other in sorted(ports))
    passed = Counter(place for way in ways for place in way[:3] if place not in ports)
    # Ships go round a guard that a town of their side has seen.
    for place in passed:
        passed[place] *= 1 + all(distance(place, each) > 1 for each in ports)
    return [place for place, _ in passed.most_common(1)]


def _is_held(plan: Plan, place: Place, raider: Raider) -> bool:
    there = (worth(soldiers_of(plan, foe)) for foe in plan.foes if foe.place == place)
    return sum(there) > raider.soldiers or plan.memory.perils.get(place, -9) + 3 > plan.view.turn


def _at_hand(plan: Plan, station: Place, raider: Raider) -> Force | None:
    """One that is out, with the food to get there, wait and come back."""
    gait = raider.gait
    for force in sorted(plan.idle(), key=lambda force: distance(force.place, station)):
        is_out = force.place not in plan.homes and crowns(force) < LOOT
        if is_out and raider.fewest <= soldiers_in(force) <= raider.most:
            points = points_of(plan, force, gait) if gait_of(plan, force) == gait else 0
            turns = trip(plan, force.place, gait, points, station, raider.voyage)
            needed = turns + raider.voyage if gait == SAIL else 3  # a rider forages on the way
            if points and turns <= raider.voyage and needed <= turns_of_food(plan, force, gait):
                return force
    return None


def _fit_out(plan: Plan, station: Place, raider: Raider) -> Force | None:
    for town in sorted(plan.towns, key=lambda town: distance(town.place, station))[:3]:
        for way in passages(plan, town, raider.soldiers if raider is PRIVATEER else 0):
            if way.gait != raider.gait or way.soldiers < raider.fewest:
                continue
            turns = trip(plan, town.place, way.gait, way.points, station, raider.voyage)
            if turns <= raider.voyage and turns + 2 <= way.food:
                party = way._replace(troops=first(way.troops, raider.soldiers))
                return board(plan, town, party, raider.food - 1)
    return None
