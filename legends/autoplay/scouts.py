"""Filling in the map, nearest home first."""

from functools import cache
from typing import NamedTuple

from legends.autoplay.plan import Plan
from legends.autoplay.travel import FLY, gait_of, go, spread
from legends.engine.movement.pace import pace
from legends.engine.movement.steps import Gait, factor
from legends.world.force import Force, Mode
from legends.world.places import DIRECTIONS, Place, distance, is_diagonal, towards

TOWNS_A_SCOUT, MOST_SCOUTS = 3, 4
NEAR_HOME = 4  # provinces, past which the unknown matters less and less
ENOUGH = 0.85  # of the map, after which the wings rest
FLIGHTS = 3  # how many of the best half-made flights are kept at each step
OUTING = 20  # points: how far an explorer on the ground looks for somewhere better to start


class _Flight(NamedTuple):
    gain: float
    left: float
    place: Place
    path: tuple[str, ...]
    seen: frozenset[Place]


def scout(plan: Plan) -> None:
    """Sends out the wings, and any character afoot who has no town to go to."""
    spoken_for: set[Place] = set()
    for force in plan.idle():
        gait = gait_of(plan, force) if _is_scout(force) else None
        if gait == FLY:
            _send_aloft(plan, force, spoken_for)
        elif gait:
            explore(plan, force, gait)


def wants_scout(plan: Plan) -> bool:
    if _knows_enough(plan):
        return False
    scouts = sum(_is_scout(f) and gait_of(plan, f) == FLY for f in plan.forces)
    return scouts < min(MOST_SCOUTS, 1 + len(plan.towns) // TOWNS_A_SCOUT)


def explore(plan: Plan, force: Force, gait: Gait) -> bool:
    """Makes for the edge of the known and a little beyond, by road if there is one."""
    size = plan.world.map
    edges: list[tuple[float, Place, float, list[Place]]] = []
    for place, points in spread(plan, force.place, gait):
        if edges and points > edges[0][2] + OUTING:
            break
        if unknown := [near for near in size.around(place) if near not in plan.atlas]:
            lure = len(unknown) + 4 * plan.atlas[place].road - points / 5
            edges.append((lure, place, points, unknown))
    if not edges:
        return False
    _, (x, y), _, unknown = max(edges)
    i, j = unknown[len(unknown) // 2]
    goals = [(2 * i - x, 2 * j - y), (i, j), (x, y)]
    if plan.atlas[x, y].coast and not gait.flying:  # the next step may be the wrong side of it
        del goals[:2]
    return any(go(plan, force, gait, goal) is not None for goal in goals)


def _knows_enough(plan: Plan) -> bool:
    return len(plan.atlas) >= ENOUGH * plan.world.map.width * plan.world.map.height


def _send_aloft(plan: Plan, force: Force, spoken_for: set[Place]) -> None:
    """Over the unknown if it is at hand, and else to the nearest province that is well into it."""
    size = plan.world.map
    if _knows_enough(plan) or _fly(plan, force, spoken_for):
        return
    for reach in (4, 8, 16, 32):
        blank = {p for p in size.around(force.place, reach) if p not in plan.atlas} - spoken_for
        if deep := [place for place in blank if blank.issuperset(size.around(place))]:
            goal = min(deep, key=lambda place: (distance(place, force.place), place))
            spoken_for.update(size.around(goal, NEAR_HOME))
            go(plan, force, FLY, goal)
            return


def _is_scout(force: Force) -> bool:
    return force.kind == "legion" and 0 < force.heads <= 2 and not force.population


def _fly(plan: Plan, force: Force, spoken_for: set[Place]) -> bool:
    """The flight that shows the most, if any shows anything: a beam search."""
    size, survey, movement = plan.world.map, plan.turn.survey, plan.rules.movement
    homes = [town.place for town in plan.towns] or [force.place]

    @cache
    def worth(place: Place) -> float:
        return 1 / max(NEAR_HOME, min(distance(place, home) for home in homes)) ** 2

    @cache
    def sights(place: Place) -> dict[Place, float]:
        return {
            near: worth(near)
            for near in size.around(place, plan.rules.sight.range)
            if near not in plan.atlas and near not in spoken_for
        }

    points = float(pace(force, Mode.FLY, plan.rules).points or 0)
    flights = [best := _Flight(0, points, force.place, (), frozenset())]
    while flights and len(flights[0].path) < 20:
        longer = []
        for gain, left, here, path, seen in flights:
            for direction in DIRECTIONS if left > 0.01 else ():
                there = towards(here, direction)
                if size.holds(there) and not (there in plan.atlas and plan.atlas[there].barrier):
                    cost = movement.flight_cost * factor(survey, diagonal=is_diagonal(here, there))
                    new = {near: w for near, w in sights(there).items() if near not in seen}
                    total, way = gain + sum(new.values()), (*path, direction)
                    longer.append(_Flight(total, left - float(cost), there, way, seen.union(new)))
        flights = sorted(longer, key=lambda each: -each.gain / (points - each.left))[:FLIGHTS]
        best = max([best, *flights], key=lambda each: each.gain)
    if len(best.seen) < len(best.path) or not best.path:
        return False
    spoken_for |= best.seen
    plan.march("MOVE", force, "fly", *best.path)
    return True
