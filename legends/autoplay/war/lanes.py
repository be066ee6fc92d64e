"""Where its foes' ships are likely to call and to pass, from what it has seen of them."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice
from random import Random

from legends.autoplay.outfit import best
from legends.autoplay.plan import Plan
from legends.autoplay.travel import SAIL, reach
from legends.engine.movement.route import Planner
from legends.engine.movement.search import Search
from legends.world.places import Place, distance
from legends.world.world import NOBODY

A_VOYAGE = 8_000  # hundredths of a point: the longest that a merchant is taken to make
GOALS = 5  # the nearest ports, to one of which a ship is taken to be bound
STAY = 4  # turns after which it may favour other ports
NEAR = 3  # steps from a start, within which the ways from it lie close together


def calling_places(plan: Plan) -> list[Place]:
    """Others' ports, the likeliest first."""
    memory, found = plan.memory, []
    unescorted = {*filter(plan.is_foe, memory.unescorted)}  # or what is left of a war fleet
    traders = {*filter(plan.is_foe, memory.traders)}
    unseen = traders.difference(*memory.callers.values())  # any that were seen had escorts
    prey = unescorted & traders or unescorted or unseen or traders
    theirs = [place for place, each in plan.towns_known if each.towns[0].owner in prey]
    for place, province in plan.towns_known:
        owner = province.towns[0].owner
        callers = filter(plan.is_foe, memory.callers.get(place, ()))
        lure = sum(2.0 if each in prey else 1.0 for each in callers)
        if province.coast and (lure or prey) and not plan.world.allied(owner, plan.player):
            lure += owner == NOBODY or owner in memory.traders
            lure -= min((distance(place, home) for home in theirs), default=0) / 8
            lure -= min((distance(place, home) for home in plan.homes), default=0) / 20
            luck = Random(f"{plan.player} {place} {plan.world.turn // STAY}").random()
            found.append((lure + luck, place))
    return [place for _, place in sorted(found, reverse=True)]


def sightings(plan: Plan) -> list[Place]:
    """Where it has seen them: those with no escort first, and then the latest."""
    seen = [
        (owner in plan.memory.unescorted, turn, place)
        for place, callers in plan.memory.callers.items()
        for owner, turn in callers.items()
        if plan.is_foe(owner) and place in plan.atlas
    ]
    return [place for *_, place in sorted(seen, reverse=True)]


def lane(plan: Plan, start: Place) -> list[Place]:
    """The provinces that ships from there pass, the likeliest first. They go round known guards."""
    passed: Counter[Place] = Counter()
    for way in _ways(plan, start):
        for place in way[:NEAR]:
            near = [plan.atlas[each] for each in plan.world.map.around(place) if each in plan.atlas]
            if not (plan.atlas[place].towns or plan.atlas[place].guards):
                passed[place] += 1 if any(each.towns for each in near) else 3
    return [place for place, _ in passed.most_common()]


def next_stops(plan: Plan, start: Place) -> Iterator[Place]:
    """Where a merchantman that is there may end this turn, once for each port."""
    points, spent = 100 * _speed(plan) - 1, reach(plan, start, SAIL)
    for way in _ways(plan, start):
        yield [start, *(place for place in way if spent.to(place, points) is not None)][-1]


def _speed(plan: Plan) -> int:
    ship = best(plan, "ship", lambda item: item.cargo)
    return int(plan.rules.items[ship].speed) if ship else 0


def _ways(plan: Plan, start: Place) -> Iterator[list[Place]]:
    """By the engine's own route finder, since many ways over open sea cost the same."""
    speed, spent = Decimal(_speed(plan)), reach(plan, start, SAIL)
    planner = Planner(plan.turn.survey, plan.atlas, SAIL, speed, speed, Search())
    ports = (place for place, _ in spent.within(A_VOYAGE) if plan.atlas[place].towns)
    for port in islice(
        (port for port in ports if port != start and port not in plan.homes), GOALS if speed else 0
    ):
        if (route := planner.route(start, port)) and route.known:
            yield route.places
