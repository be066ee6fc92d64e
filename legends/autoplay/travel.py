"""Getting about: how many turns off things are, how long the food lasts, and the MOVE."""

from heapq import heappop, heappush
from math import inf

from legends.autoplay.plan import Plan, Reach
from legends.engine.economy.camps import food_needed, room_for
from legends.engine.movement.pace import pace
from legends.engine.movement.steps import Gait
from legends.world.force import Force, Journey, Mode
from legends.world.places import DIRECTIONS, Place
from legends.world.rules.economy import FOOD

WALK, SAIL, FLY = Gait("legion", False), Gait("fleet", False), Gait("legion", True)
HORIZON = 20_000  # hundredths of a point: nothing further off is thought of


def gait_of(plan: Plan, force: Force) -> Gait | None:
    """Its best way to travel; None if it cannot set out."""
    for mode in (Mode.FLY, Mode.NORMAL):
        if pace(force, mode, plan.rules).points:
            return Gait.of(force, mode)
    return None


def points_of(plan: Plan, force: Force, gait: Gait) -> int:
    """In hundredths."""
    return int(
        100 * (pace(force, Mode.FLY if gait.flying else Mode.NORMAL, plan.rules).points or 0)
    )


def trip(plan: Plan, start: Place, gait: Gait, points: int, goal: Place) -> float:
    """The turns that it takes: 0 if it is there, 1 if it arrives in this march, inf if never."""
    if start == goal:
        return 0
    spent = _flight(plan, start, goal) if gait.flying else reach(plan, start, gait).get(goal)
    return inf if spent is None or not points else spent // points + 1


def reach(plan: Plan, start: Place, gait: Gait) -> Reach:
    """The known provinces that can be reached, nearest first. Any points left enter the last."""
    if (start, gait) in plan.reaches:
        return plan.reaches[start, gait]
    tolls, movement, atlas = _tolls(plan, gait), plan.rules.movement, plan.atlas
    straight, diagonal, water = (
        int(movement.straight * 10),
        int(movement.diagonal * 10),
        plan.rules.water,
    )
    steps = [(e, s, diagonal if e and s else straight) for e, s in DIRECTIONS.values()]
    before = plan.reaches[start, gait] = {start: 0}
    best, queue = {start: 0}, [(0, start)]
    while queue:
        spent, here = heappop(queue)
        if spent > best[here] or spent > HORIZON:
            continue
        x, y = here
        ashore = gait == SAIL and here in atlas and atlas[here].terrain not in water
        for east, south, times in steps:
            toll = tolls.get(there := (x + east, y + south))
            if toll is None or (ashore and east and south and atlas[there].terrain not in water):
                continue
            total = spent + toll * times // 10
            if there not in best or total < best[there]:
                before.setdefault(there, spent)
                best[there] = total
                heappush(queue, (total, there))
    return before


def _tolls(plan: Plan, gait: Gait) -> dict[Place, int]:
    if gait not in plan.tolls:
        survey, tolls = plan.turn.survey, plan.tolls.setdefault(gait, {})
        kinds: dict[tuple[object, ...], int] = {}
        for place, p in plan.atlas.items():
            kind = p.terrain, p.road, p.river, p.coast, p.barrier, p.eased, p.hindered
            if kind not in kinds:
                barred = gait.obstacle(survey, p, from_sea=True, diagonal=False)
                kinds[kind] = 0 if barred else int(100 * gait.going(survey, p).cost)
            if toll := kinds[kind]:
                tolls[place] = toll
    return plan.tolls[gait]


def _flight(plan: Plan, start: Place, goal: Place) -> int | None:
    if goal in plan.atlas and plan.atlas[goal].barrier:
        return None
    movement = plan.rules.movement
    short, long = sorted((abs(goal[0] - start[0]), abs(goal[1] - start[1])))
    total = short * movement.diagonal + (long - short) * movement.straight
    return int(
        100 * movement.flight_cost * (total - (movement.diagonal if short else movement.straight))
    )


def rations(plan: Plan, force: Force, gait: Gait) -> float:
    """The turns for which it can eat, with what it would pack if it left a town."""
    if not (eats := food_needed(force, plan.rules)):
        return inf
    food, supply = force.items.get(FOOD, 0), plan.rules.campaign.supply
    if supply and (town := plan.homes.get(force.place)):
        spare = town.items.get(FOOD, 0) - food_needed(town, plan.rules)
        room = room_for(force, FOOD, plan.rules, flying=gait.flying)
        food += max(0, min(spare, spare if room is None else room, eats * supply.pack_turns - food))
    return food / eats


def go(plan: Plan, force: Force, gait: Gait, goal: Place, *, to_fight: bool = False) -> bool:
    """Sends the force, and says whether it will end this turn there."""
    points = points_of(plan, force, gait)
    turns = trip(plan, force.place, gait, points, goal)
    mode = Mode.FLY if gait.flying else Mode.NORMAL
    if 1 < turns < inf and not gait.flying:
        hurried = int(100 * (pace(force, Mode.FORCED, plan.rules).points or 0))
        sooner = trip(plan, force.place, gait, hurried, goal)
        if to_fight < sooner < turns:  # a forced march tires those who fight at the end of it
            mode, turns = Mode.FORCED, sooner
    plan.sent.add(force.id)
    if turns:
        plan.leaving.add(force.id)
    if force.journey != Journey(mode, goal) and (turns or force.journey):
        plan.march("MOVE", force, mode.word, "TO", *goal)
    return turns <= 1


def nearest_home(plan: Plan, force: Force, gait: Gait) -> tuple[float, Place] | None:
    """The turns to the player's nearest town, and where it is."""
    if force.place in plan.homes:
        return 0, force.place
    points = points_of(plan, force, gait)
    ways = [(trip(plan, force.place, gait, points, place), place) for place in plan.homes]
    return min((way for way in ways if way[0] < inf), default=None)
