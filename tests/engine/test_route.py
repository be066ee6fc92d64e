import random
from decimal import Decimal

import pytest

from legends.engine.movement.route import Planner
from legends.engine.movement.search import Search
from legends.engine.movement.steps import Gait, factor
from legends.world.map import Map
from legends.world.places import heading, is_diagonal
from legends.world.survey import Survey
from legends.world.world import World
from tests.engine.play import RULES


def step(planner, here, there, turns, left):
    """One step by the letter of the rules, or None if it is barred."""
    survey, province, diagonal = planner.survey, planner.atlas.get(there), is_diagonal(here, there)
    gait, from_sea = planner.gait, survey.is_sea(here)
    if not province or gait.obstacle(survey, province, from_sea=from_sea, diagonal=diagonal):
        return None
    if not left:
        turns, left = turns + 1, planner.later_points
    return turns, max(
        0, left - gait.going(survey, province).cost * factor(survey, diagonal=diagonal)
    )


def soonest_by_every_path(planner, start):
    """Tries every state that can be reached, trusting nothing about which is better."""
    reached = frontier = {(start, 0, planner.points)}
    while frontier:
        frontier = {
            (there, *time)
            for here, turns, left in frontier
            for there in planner.survey.map.around(here)
            if there != here and (time := step(planner, here, there, turns, left)) and time[0] < 9
        } - reached
        reached = reached | frontier
    best = {}
    for place, turns, left in reached:
        best[place] = min(best.get(place, (99, 0)), (turns, -left))
    return best


def planner_on(rows, gait, points, later, **features):
    size = Map(len(rows[0]), len(rows), rows, **features)
    survey = Survey(World("Test", 0, size), RULES)
    atlas = {place: survey.at(place) for place in size.around((1, 1), 99)}
    return Planner(survey, atlas, gait, Decimal(points), Decimal(later), Search())


@pytest.mark.parametrize("seed", range(24))
def test_no_path_is_faster_than_the_route(seed):
    dice = random.Random(seed)
    gait = [
        Gait("legion", False),
        Gait("fleet", False),
        Gait("legion", True),
        Gait("cloud-castle", False),
    ][seed % 4]
    rows = ["".join(dice.choices("~.fmd", [3, 3, 2, 1, 1], k=5)) for _ in range(4)]
    places = [(x, y) for x in range(1, 6) for y in range(1, 5)]
    later = dice.choice(["9.5", "13.3", "20"])
    roads, barriers = frozenset(dice.sample(places, 4)), frozenset(dice.sample(places, 2))
    planner = planner_on(
        rows, gait, Decimal(later) + dice.choice([0, 5]), later, roads=roads, barriers=barriers
    )
    start = dice.choice(places)
    best = soonest_by_every_path(planner, start)
    for goal in places:
        route = planner.route(start, goal)
        assert (route is None) == (goal not in best)
        if route:
            here, time = start, (0, planner.points)
            for there in route.places:
                here, time = there, step(planner, here, there, *time)
            assert (here, route.turns) == (goal, time[0])
            assert (time[0], -time[1]) == best[goal]


def test_the_diagonal_is_saved_for_last():
    route = planner_on([".ffff", ".ffff"], Gait("legion", False), 20, 20).route((1, 1), (5, 2))
    assert list(map(heading, [(1, 1), *route.places], route.places)) == ["E", "E", "E", "SE"]
    assert route.turns == 0


@pytest.mark.parametrize("flying", [True, False])
def test_a_far_goal_in_the_unknown_is_made_for_directly(flying):
    planner = planner_on(["." * 3] * 3, Gait("legion", flying), 20, 20)
    planner.survey.map.width = planner.survey.map.height = 420
    route = planner.route((2, 2), (202, 150))
    assert (len(route.places), route.known) == (200, False)


def test_a_barrier_seen_long_ago_is_worth_another_look():
    planner = planner_on(["...."], Gait("legion", False), 20, 20, barriers=frozenset({(3, 1)}))
    assert planner.route((1, 1), (3, 1)) is None
    assert planner._replace(lapsed=0).route((1, 1), (3, 1)) == ([(2, 1), (3, 1)], 0, False)
