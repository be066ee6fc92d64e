"""Getting about: how many turns off things are, how long the food lasts, and the MOVE."""

from math import inf

from legends.autoplay.plan import Plan
from legends.autoplay.reach import Ground, Reach
from legends.engine.economy.camps import food_needed, room_for
from legends.engine.movement.pace import pace
from legends.engine.movement.steps import Gait
from legends.world.force import Force, Journey, Mode
from legends.world.places import Place, distance
from legends.world.rules.campaign import FOOD

WALK, SAIL, FLY = Gait("legion", False), Gait("fleet", False), Gait("legion", True)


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


def trip(
    plan: Plan, start: Place, gait: Gait, points: int, goal: Place, most: float = inf
) -> float:
    """The turns that it takes: 0 if it is there, 1 if it arrives in this march, inf if never.

    It may also give inf for more than `most`.
    """
    if start == goal or not points:
        return 0 if start == goal else inf
    spent = (
        _flight(plan, start, goal)
        if gait.flying
        else reach(plan, start, gait).to(goal, most * points)
    )
    return inf if spent is None else spent // points + 1


def reach(plan: Plan, start: Place, gait: Gait) -> Reach:
    if gait not in plan.grounds:
        plan.grounds[gait] = Ground(plan.turn.survey, plan.atlas, gait)
    if (start, gait) not in plan.reaches:
        plan.reaches[start, gait] = Reach(plan.grounds[gait], start)
    return plan.reaches[start, gait]


def _flight(plan: Plan, start: Place, goal: Place) -> int | None:
    if goal in plan.atlas and plan.atlas[goal].barrier:
        return None
    movement = plan.rules.movement
    short, long = sorted((abs(goal[0] - start[0]), abs(goal[1] - start[1])))
    total = short * movement.diagonal + (long - short) * movement.straight
    return int(
        100 * movement.flight_cost * (total - (movement.diagonal if short else movement.straight))
    )


def turns_of_food(plan: Plan, force: Force, gait: Gait) -> float:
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
        # A forced march tires those who fight at the end of it.
        if to_fight < sooner < turns and _can_hurry(plan, force, sooner):
            mode, turns = Mode.FORCED, sooner
    plan.sent.add(force.id)
    if turns:
        plan.leaving.add(force.id)
    if force.journey != Journey(mode, goal) and (turns or force.journey):
        plan.march("MOVE", force, mode.word, "TO", *goal)
    return turns <= 1


def _can_hurry(plan: Plan, force: Force, turns: float) -> bool:
    """Where it costs food and stragglers: for one turn, when rested and well fed."""
    if not (rule := plan.rules.campaign.forced_march):
        return True
    eats = (food_needed(force, plan.rules) + len(force.characters)) * (rule.rations + 2)
    return turns == 1 and not force.footsore and force.items.get(FOOD, 0) >= eats


def nearest_home(plan: Plan, force: Force, gait: Gait) -> tuple[float, Place] | None:
    """The turns to the player's nearest town, and where it is."""
    if force.place in plan.homes:
        return 0, force.place
    points, best = points_of(plan, force, gait), (inf, force.place)
    for place in sorted(plan.homes, key=lambda home: distance(home, force.place)):
        best = min(best, (trip(plan, force.place, gait, points, place, best[0]), place))
    return best if best[0] < inf else None
