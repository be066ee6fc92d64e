"""Routes to nowhere cost little, a player's searches have a budget, and fliers go straight."""

import random

import pytest

from benchmarks.stalls import island_world, journeys
from legends.common import limits
from legends.engine.forecast import forecast
from legends.engine.movement.search import Search
from legends.engine.movement.steps import Gait
from legends.engine.state import Turn
from legends.engine.turn import resolve, run_orders
from legends.engine.wording import forecasting
from legends.language.sections import Line
from tests.engine.play import RULES, start, take_view
from tests.engine.test_route import planner_on

GAITS = [Gait("legion", False), Gait("fleet", False), Gait("legion", True)]


@pytest.mark.parametrize("seed", range(45))
def test_sharing_the_work_changes_no_route(seed):
    dice = random.Random(seed)
    rows = ["".join(dice.choices("~.", k=9)) for _ in range(7)]
    places = [(x, y) for x in range(1, 10) for y in range(1, 8)]
    planner = planner_on(rows, GAITS[seed % 3], 20, 20, barriers=frozenset(dice.sample(places, 15)))
    for x, y in places:
        if dice.random() < 0.1 or x > 9 - seed % 5 or y < seed % 4:
            del planner.atlas[x, y]
    planner = planner._replace(lapsed=seed % 2 - 1)
    planner.search.has_failed = True
    for _ in range(30):
        ends = dice.sample(places, 2)
        alone = planner._replace(search=Search())
        route = planner.route(*ends)
        assert route == alone.route(*ends)
        assert route or not alone._hopeful(*ends)


def steps_spent(world, lines):
    turn = Turn(world, RULES)
    run_orders(turn, {1: lines})
    assert {each.reason for each in turn.events.outcomes[1]} == {"no-route"}
    return limits.ROUTE_STEPS - turn.searches[1].left


@pytest.mark.parametrize("known", [40, 36])
def test_forty_goals_out_of_reach_cost_under_three_times_one(known):
    world = island_world(40, 40, known)
    assert steps_spent(world, journeys(world, 40)) < 3 * steps_spent(world, journeys(world, 1))


def test_the_budget_is_each_players_own_and_is_forecast(monkeypatch):
    monkeypatch.setattr(limits, "ROUTE_STEPS", 600)
    world = island_world(40, 12)
    last = world.forces[max(world.forces)]
    last.owner = last.characters[max(last.characters)].owner = 2
    lines = [Line(n, f"MOVE {force} 1 TO 20 15") for n, force in enumerate(world.forces, 1)]
    with forecasting():  # so that the words can be compared
        told = resolve(world, {1: lines[:-1], 2: lines[-1:]}, RULES)[1].outcomes
    assert told[1][0].status == told[2][0].status == "done"
    assert "limit of 600 provinces" in told[1][-1].message
    foreseen = forecast(take_view(world, RULES, 1), lines[:-1], RULES).outcomes
    assert [each.message for each in foreseen] == [each.message for each in told[1]]


def flown(goal, barrier=None):
    """The side knows three sides of a square, and nothing within it."""
    world = start(f"""<world><map>{"<row>.........</row>" * 9}</map><player id="1"/>
        <force id="9" kind="legion" owner="1" x="1" y="1">
        <character id="1" race="human" mount="pegasus"/></force></world>""")
    seen = world.atlases["player-1"][1, 1]
    atlas = {(x, y): seen for x in range(1, 10) for y in range(1, 10) if y == 9 or x in (1, 9)}
    if barrier:
        atlas[barrier] = type(seen)(".", barrier=True)
        world.map.barriers = frozenset([barrier])
    world.atlases["player-1"] = atlas
    after, _ = resolve(world, {1: [Line(1, f"MOVE 9 fly TO {goal}")]}, RULES)
    return after.forces[9].place


def test_a_flier_goes_straight_across_the_unknown():
    assert flown("9 1") == flown("9 1", barrier=(4, 1)) == (9, 1)
    assert flown("9 3") == (9, 3)
