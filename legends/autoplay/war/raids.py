"""Privateers, which lie on guard where a foe's merchants call or pass."""

from legends.autoplay.plan import Plan
from legends.autoplay.travel import SAIL, gait_of, go, points_of, trip, turns_of_food
from legends.autoplay.war.embarking import board, passages
from legends.autoplay.war.odds import soldiers_of, worth
from legends.engine.economy.camps import soldiers_in
from legends.world.force import Force
from legends.world.places import Place, distance
from legends.world.world import NOBODY

BOARDERS = 35  # soldiers: a match for an escort, with room for food
FEWEST, MOST = 20, 60  # of a fleet that will do
VOYAGE = 2  # turns to a station
RANGE = 12  # provinces


def raid(plan: Plan) -> None:
    is_at_war = plan.world.turn > plan.rules.campaign.peace_turns
    if not (
        plan.rules.plunder and plan.rules.battle.arms and plan.style.level.cunning and is_at_war
    ):
        return
    left = plan.style.privateers
    for station in _stations(plan)[: left + 2]:
        if left and (fleet := _at_hand(plan, station) or _fit_out(plan, station)):
            left -= 1
            plan.fighting.add(fleet.id)
            if go(plan, fleet, SAIL, station, to_fight=True):
                plan.guards.add(fleet.id)


def _stations(plan: Plan) -> list[Place]:
    """The best first. A guard in a foe's port would attack the town, so it lies off that."""
    memory, found = plan.memory, []
    prey = set(filter(plan.is_foe, memory.traders))
    their_ports = [place for place, each in plan.towns_known if each.towns[0].owner in prey]
    kept = {f.journey.goal if f.journey else f.place for f in plan.idle() if f.kind == "fleet"}
    for place, province in plan.towns_known:
        owner = province.towns[0].owner
        is_barred = owner != NOBODY and plan.is_foe(owner)
        lure = 2 * sum(map(plan.is_foe, memory.callers.get(place, ())))
        if is_barred:
            lure += owner in prey
        elif prey and not plan.world.allied(owner, plan.player):  # where their cargoes are sold
            lure += 2 + any(distance(place, port) <= RANGE for port in their_ports)
        gap = min((distance(place, home) for home in plan.homes), default=0)
        if lure and province.coast and 0 < gap <= RANGE:
            spots = _waters(plan, place) if is_barred else [place]
            found += [(gap / 4 - lure + is_barred - 2 * (s in kept), s) for s in spots[:1]]
    for foe in plan.foes:  # a fleet with next to no one aboard
        if foe.kind == "fleet" and not plan.heads(foe) and not plan.atlas[foe.place].towns:
            found.append((-1 - 2 * (foe.place in kept), foe.place))
    return [spot for _, spot in sorted(found) if not _is_held(plan, spot)]


def _waters(plan: Plan, port: Place) -> list[Place]:
    """Beside it, the nearest to the other ports first, since ships come from those."""
    others = [place for place, each in plan.towns_known if each.coast and place != port]
    others = sorted(others, key=lambda place: distance(place, port))[:6]
    near = (place for place in plan.world.map.around(port) if place in plan.atlas)
    sea = [place for place in near if plan.atlas[place].terrain in plan.rules.water]
    return sorted(sea, key=lambda place: sum(distance(place, other) for other in others))


def _is_held(plan: Plan, place: Place) -> bool:
    there = (worth(soldiers_of(plan, foe)) for foe in plan.foes if foe.place == place)
    return sum(there) > BOARDERS or plan.memory.perils.get(place, -9) + 3 > plan.view.turn


def _at_hand(plan: Plan, station: Place) -> Force | None:
    """A small fleet with the food to get there, wait and come back."""
    for fleet in sorted(plan.idle(), key=lambda force: distance(force.place, station)):
        is_out = fleet.place not in plan.homes
        if is_out and FEWEST <= soldiers_in(fleet) <= MOST and gait_of(plan, fleet) == SAIL:
            turns = trip(plan, fleet.place, SAIL, points_of(plan, fleet, SAIL), station, VOYAGE)
            if turns <= VOYAGE and turns + 1.5 <= turns_of_food(plan, fleet, SAIL):
                return fleet
    return None


def _fit_out(plan: Plan, station: Place) -> Force | None:
    ports = (town for town in plan.towns if plan.is_port(town) and not plan.threat(town.place))
    for town in sorted(ports, key=lambda town: distance(town.place, station))[:2]:
        for way in passages(plan, town, BOARDERS):
            if way.gait != SAIL or way.soldiers < FEWEST:
                continue
            turns = trip(plan, town.place, SAIL, way.points, station, VOYAGE)
            if turns <= VOYAGE and turns + 3 <= way.food:
                return board(plan, town, way, min(way.food, 6) - 1)
    return None
