"""A forecast speaks of the future, and of the page's buttons if a page asked for it."""

import re
from contextvars import copy_context

import pytest

from legends.common.faults import ON_PAGE
from legends.engine.forecast import forecast
from legends.engine.turn import resolve
from legends.language.sections import Line
from tests.campaign.realm import STILL
from tests.engine.chance import some_campaign
from tests.engine.play import take_view

SEEDS = range(20)
NAME = "They went home with T6"
PAST = re.compile(
    r"\b(was|were|had|ate|came|cost(?= [\dn])(?<!will cost)|could|flew|gave|ran|rose|saw|sent|took"
    r"|went)\b|(?:\)|\d|[Ii]t|forces|Nothing) (\w+ed|bought|built|held|left|lost|made|paid|sold) "
)
# These are no verbs, or are truly past.
ALLOWED = re.compile(rf"{NAME}|was last seen|when last seen|last offer was|\d (needed|foraged)")
CODES = re.compile(r"\b(with|first:|the|its) (T6|T9|L1)\b(?!.* food 0)")


def on_page(function, *args):
    context = copy_context()
    context.run(ON_PAGE.set, True)
    return context.run(function, *args)


def game(seed):
    _, world, orders = some_campaign(seed, STILL)
    for force in world.forces.values():
        force.name = NAME
    return world, orders


def words(foreseen):
    told = [each.message for each in (*foreseen.outcomes, *foreseen.notices)]
    return told + [warning for each in foreseen.outcomes for warning in each.warnings]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_forecast_is_in_the_future_and_leaves_names_alone(seed):
    world, orders = game(seed)
    for player, lines in orders.items():
        for each in words(on_page(forecast, take_view(world, STILL, player), lines, STILL)):
            assert each.count("They ") == each.count(NAME), each
            rest = ALLOWED.sub("", each)
            assert not PAST.search(rest), each
            assert not CODES.search(rest), each


@pytest.mark.parametrize("seed", SEEDS[:5])
def test_a_turn_is_worded_alike_wherever_it_is_run_and_after_a_forecast(seed):
    world, orders = game(seed)
    events = resolve(world, orders, STILL)[1]
    forecast(take_view(world, STILL, 1), orders[1], STILL)
    assert on_page(resolve, world, orders, STILL)[1] == events
    assert any(PAST.search(each.message.replace(NAME, "")) for each in events.outcomes[1])


def test_only_a_page_is_told_of_its_button():
    world, _ = game(0)
    town = next(force for force in world.forces.values() if force.is_town and force.owner)
    asked = take_view(world, STILL, town.owner), [Line(1, f"MOVE {town.id} normal E")], STILL
    assert "with L1" in forecast(*asked).outcomes[0].message
    assert "Load button" in on_page(forecast, *asked).outcomes[0].message
