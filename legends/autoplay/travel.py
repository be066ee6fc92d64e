"""Getting about: how far off things are, and the MOVE that goes there."""

from collections.abc import Collection, Iterator
from heapq import heappop, heappush
from itertools import islice
from math import dist, inf

from legends.autoplay.plan import Plan
from legends.engine.movement import journey
from legends.engine.movement.pace import pace
from legends.engine.movement.steps import Gait, factor
from legends.world.force import Force, Mode
from legends.world.places import DIRECTIONS, Place

WALK, SAIL, FLY = Gait("legion", False), Gait("fleet", False), Gait("legion", True)


def gait_of(plan: Plan, force: Force) -> Gait | None:
    """Its best way to travel; None if it cannot set out."""
    for mode in (Mode.FLY, Mode.NORMAL):
        if pace(force, mode, plan.rules).points:
            return Gait.of(force, mode)
    return None


def spread(plan: Plan, start: Place, gait: Gait) -> Iterator[tuple[Place, float]]:
    """The known provinces that can be reached, nearest first, with the points to each."""
    survey, tolls = plan.turn.survey, plan.tolls[gait]
    steps = [
        (east, south, float(factor(survey, diagonal=bool(east and south))))
        for east, south in DIRECTIONS.values()
    ]
    best = {start: 0.0}
    queue = [(0.0, start)]
    while queue:
        spent, here = heappop(queue)
        if spent > best[here]:
            continue
        yield here, spent
        x, y = here
        ashore = gait == SAIL and not survey.is_sea(here)
        for east, south, times in steps:
            there = x + east, y + south
            toll = tolls.get(there)
            if toll is None:
                toll = tolls[there] = _toll(plan, gait, there)
            total = spent + toll * times
            if total < best.get(there, inf) and not (
                ashore and east and south and not survey.is_sea(there)
            ):
                best[there] = total
                heappush(queue, (total, there))


def ranked(
    plan: Plan, start: Place, gait: Gait, goals: Collection[Place]
) -> Iterator[tuple[Place, float]]:
    """Those of the goals that can be reached, nearest first, with the points to each."""
    if not gait.flying:
        found = (each for each in spread(plan, start, gait) if each[0] in goals)
        return islice(found, len(goals))
    movement = plan.rules.movement
    each_province = float(movement.flight_cost * movement.straight)
    flights = sorted((dist(start, goal) * each_province, goal) for goal in goals)
    return ((goal, points) for points, goal in flights)


def _toll(plan: Plan, gait: Gait, place: Place) -> float:
    survey, into = plan.turn.survey, plan.atlas.get(place)
    if into is None or gait.obstacle(survey, into, from_sea=True, diagonal=False):
        return inf
    return float(gait.going(survey, into).cost)


def go(plan: Plan, force: Force, gait: Gait, goal: Place) -> int | None:
    """Sends the force, and says in how many more turns it will arrive; None if it never can."""
    if goal == force.place:
        plan.sent.add(force.id)
        if force.journey:  # any new MOVE ends the old journey
            plan.march("MOVE", force, "fly" if gait.flying else "normal", "TO", *goal)
        return 0
    ways = []
    # A forced march tires troops for battle, so it must gain a turn.
    for mode in [Mode.FLY] if gait.flying else [Mode.NORMAL, Mode.FORCED]:
        points = pace(force, mode, plan.rules).points
        if points and (route := journey.plan(plan.turn, force, mode, goal, points)):
            ways.append((route.turns, mode))
            if not route.turns:
                break
    if not ways:
        return None
    turns, mode = min(ways)
    plan.march("MOVE", force, mode.word, "TO", *goal)
    return turns
