"""Raiding cargo: privateers lie on the sea lanes, and lone riders fall on unescorted ships."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from legends.autoplay.plan import Plan, crowns
from legends.autoplay.towns import garrison
from legends.autoplay.travel import FLY, SAIL, gait_of, go, points_of, trip, turns_of_food
from legends.autoplay.war.embarking import Passage, board, first, flies, passages, spare_at
from legends.autoplay.war.lanes import calling_places, lane, next_stops, sightings
from legends.autoplay.war.odds import is_still_neutral, soldiers_of
from legends.autoplay.war.worth import worth
from legends.engine.economy.camps import soldiers_in
from legends.engine.movement.steps import Gait
from legends.world.force import Force
from legends.world.places import Place, distance

PACK = 2  # lone riders, besides one for each privateer, and again for an unescorted trader
TRIED = 3  # places besides those that it needs, and ships that it follows
A_FLIGHT = 10  # provinces from a ship, within which a rider may meet it
HABIT = 3  # times as likely: a place where a ship's owner has been seen before
LOOT = 300  # crowns, with which one goes home


class Station(NamedTuple):
    place: Place
    attacks: bool = True  # or only watches
    ship: int | None = None  # the one force to attack, where the town must be left alone


class Raider(NamedTuple):
    gait: Gait
    soldiers: int
    fewest: int  # of a force that will do
    most: int
    voyage: int  # the most turns to a station
    food: int  # the turns of it that it takes


PRIVATEER = Raider(SAIL, 30, 20, 45, 3, 8)  # a match for an escort, with room for food
RIDER = Raider(FLY, 1, 1, 1, 3, 5)  # enough for a ship with no escort, and he lives by forage
POUNCER = RIDER._replace(voyage=1)


def raid(plan: Plan) -> None:
    style, rules = plan.style, plan.rules
    is_at_war = plan.world.turn > rules.campaign.peace_turns
    if (
        rules.plunder
        and rules.battle.arms
        and style.level.cunning
        and is_at_war
        and style.privateers
    ):
        ports, riders = calling_places(plan), style.privateers + PACK
        riders += PACK * any(map(plan.is_foe, plan.memory.unescorted.keys() & plan.memory.traders))
        _post(plan, PRIVATEER, _lanes(plan, ports), style.privateers)
        riders -= _post(plan, POUNCER, _meetings(plan), riders)
        _post(plan, RIDER, _lookouts(plan, ports), riders)


def _post(plan: Plan, raider: Raider, stations: Iterable[Station], most: int) -> int:
    """Sends up to so many, each to a station of its own. Says how many went."""
    taken: set[Place] = set()
    for place, attacks, ship in islice(stations, most and most + TRIED):
        if place in taken or _is_held(plan, place, raider):
            continue
        force = _at_hand(plan, place, raider)
        if not force and (found := _at_home(plan, place, raider)):
            force = board(plan, *found, raider.food - 1)
        if force:
            taken.add(place)
            plan.fighting.add(force.id)
            if go(plan, force, raider.gait, place, to_fight=True) and attacks:
                if ship:
                    plan.march("ATTACK", force, ship)
                elif force.place == place:
                    plan.guards.add(force.id)
                else:
                    plan.march("ATTACK", force)
            if len(taken) == most:
                break
    return len(taken)


def _lanes(plan: Plan, ports: list[Place]) -> Iterator[Station]:
    """Ships go round a guard that they have seen, so one guards for a turn and then moves on."""
    for fleet in plan.idle():
        has_come = fleet.kind == "fleet" and not (fleet.guarding or fleet.journey)
        if has_come and not plan.atlas[fleet.place].towns:
            yield Station(fleet.place)
    for start in dict.fromkeys([*sightings(plan)[:TRIED], *ports[: 3 * TRIED]]):
        if _at_hand(plan, start, PRIVATEER) or _at_home(plan, start, PRIVATEER):
            yield from map(Station, lane(plan, start)[:1])


def _meetings(plan: Plan) -> Iterator[Station]:
    """Where the unescorted ships that it sees may end this turn, the likeliest first."""
    wings = [f.place for f in plan.forces if any(flies(plan, each) for each in f.companies)]
    ships = [
        foe
        for foe in plan.foes
        if foe.kind == "fleet" and not plan.heads(foe)
        if any(distance(foe.place, each) <= A_FLIGHT for each in wings)
    ]
    ships.sort(key=lambda ship: (ship.owner not in plan.memory.traders, ship.place))
    stops: Counter[Station] = Counter()
    for ship in ships[:TRIED]:
        for place in next_stops(plan, ship.place):
            odds = HABIT if ship.owner in plan.memory.callers.get(place, ()) else 1
            if _is_open(plan, place):
                stops[Station(place)] += odds
            elif _stands_aside(plan, place, ship):
                stops[Station(place, ship=ship.id)] += odds
    return (station for station, _ in stops.most_common())


def _stands_aside(plan: Plan, port: Place, ship: Force) -> bool:
    """A third player's town stays out of the fight, unless it is on guard or the ship's ally.

    Who is in another faction is secret, so in a game of factions any town may be.
    """
    province = plan.atlas[port]
    is_theirs = any(town.owner == ship.owner for town in province.towns)
    return not (is_theirs or plan.me.faction or province.guards or port in plan.homes)


def _lookouts(plan: Plan, ports: list[Place]) -> Iterator[Station]:
    """In a port, or else on the best forage beside it."""
    for port in ports:
        if _is_open(plan, port):
            yield Station(port)
        elif camps := [place for place in plan.world.map.around(port) if _forage(plan, place)]:
            yield Station(max(camps, key=lambda place: _forage(plan, place)), attacks=False)


def _is_open(plan: Plan, place: Place) -> bool:
    """A guard in a foe's port would attack the town. Its own towns keep guard themselves."""
    return place not in plan.homes and all(
        not plan.is_foe(town.owner) or is_still_neutral(plan, town, place)
        for town in plan.atlas[place].towns
    )


def _forage(plan: Plan, place: Place) -> int:
    supply, province = plan.rules.campaign.supply, plan.atlas.get(place)
    if not province or province.towns or province.barrier:
        return 0
    return supply.forage.get(plan.rules.terrain_names[province.terrain], 0) if supply else 1


def _is_held(plan: Plan, place: Place, raider: Raider) -> bool:
    there = (
        worth(soldiers_of(plan, foe))
        for foe in plan.foes
        if distance(foe.place, place) <= (foe.kind == raider.gait.kind == "fleet")
    )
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


def _at_home(plan: Plan, station: Place, raider: Raider) -> tuple[Force, Passage] | None:
    """A town that could fit one out."""
    sails = raider.gait == SAIL
    towns = [town for town in plan.towns if plan.is_port(town) or not sails]
    for town in sorted(towns, key=lambda town: distance(town.place, station))[:TRIED]:
        lent = 0 if town.restless else garrison(plan, town) // 2  # and soon made good
        spare = min(raider.soldiers, spare_at(plan, town) + lent)
        for way in passages(plan, town, spare * sails):
            if way.gait == raider.gait and way.soldiers >= raider.fewest:
                turns = trip(plan, town.place, way.gait, way.points, station, raider.voyage)
                if turns <= raider.voyage and turns + 2 <= way.food:
                    return town, way._replace(troops=first(way.troops, raider.soldiers))
    return None
