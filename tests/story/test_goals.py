"""A story's stated goals: who sees each, its progress, and the autoplayer's pursuit."""

from pathlib import Path

import pytest
from lxml import etree

from legends.autoplay.memory import Memory
from legends.autoplay.styles import CONQUEROR
from legends.autoplay.writing import write_orders
from legends.common.faults import InputError
from legends.engine.events import Events
from legends.engine.record import TurnRecord
from legends.engine.turn import opening
from legends.engine.view import Views
from legends.formats.result.reader import read_result
from legends.formats.result.writer import write_result
from legends.formats.world.writer import write_world
from legends.present.sections.standings import own_standings
from legends.service.admin.new_world import scenario_world
from tests.engine.play import play, schema
from tests.story.tales import RULES, briefing, tale, turn

FORD = '<place name="Ford" x="2" y="2"/><place name="Cave" x="9" y="2"/>'
PRIZE = '<award renown="1" why="it"/>'


def event(when, goal="<goal>Do it.</goal>", steps=PRIZE, name="It"):
    return f'<event name="{name}"><when {when}/>{goal}{steps}</event>'


def played(events, turns=1):
    world = tale(events, FORD)
    for _ in range(turns):
        world = (record := turn(world)).world
    return record


def goals(record, player):
    return Views(record).result(player).standings.goals


def progress(record, player):
    return [goal.progress for goal in goals(record, player)]


def test_a_public_goal_shows_everyone_the_count():
    goal = '<goal public="true" progress="the flag has flown">Hold the Ford.</goal>'
    record = played(event('at="Ford" turns="4"', goal), 2)
    assert progress(record, 1) == ["You: the flag has flown 2 of 4 turns."]
    assert progress(record, 2) == ["Ann: the flag has flown 2 of 4 turns."]
    assert "the flag has flown 2 of 4 turns" in str([*own_standings(briefing(record, 2))])


def test_a_rival_learns_nothing_of_a_private_count_or_of_a_deed_done_in_silence():
    story = event('at="Ford" turns="3"')
    before = goals(played(story.replace("Ford", "5,1")), 2)
    assert goals(played(story, 2), 2) == before
    record = played(story, 3)
    assert goals(record, 2) == before
    assert [goal.state for goal in goals(record, 1)] == ["done"]


@pytest.mark.parametrize("told", ['to="everyone"', 'to="side" player="3"'])
def test_a_goal_closes_for_those_who_are_told(told):
    record = played(event('at="Ford"', steps=f"<tell {told}>Too late.</tell>"))
    assert [goals(record, player)[0].state for player in (1, 2)] == ["done", "closed"]


def test_one_players_goal_is_hidden_even_from_an_ally():
    record = played(event('at="Ford" player="2"'))
    assert [len(goals(record, player)) for player in (1, 2, 3)] == [0, 1, 0]


def test_a_later_goal_is_shown_only_to_those_who_know_what_led_to_it():
    record = played(event('at="Ford"', "", name="Key") + event('after="Key" at="5,1"'))
    assert [len(goals(record, player)) for player in (1, 2)] == [1, 0]


def test_the_terms_hold_only_what_the_player_was_told():
    when = 'holds="crowns" count="100" at="Cave"'
    (vague,) = goals(played(event(when)), 1)
    assert (vague.item, vague.count, vague.where, vague.progress) == (None, 0, None, "")
    (plain,) = goals(played(event(when, "<goal>Bring crowns to the Cave.</goal>")), 1)
    assert (plain.item, plain.count, plain.where) == ("crowns", 100, "Cave")
    assert plain.progress == "You have 30 of 100 crowns in one force."


def test_goals_suit_the_schemas_and_are_read_back():
    steps = '<tell to="side">Well done.</tell>'
    won = event('holds="iron" count="2"', "<goal>Find iron.</goal>", '<end winner="side"/>', "Won")
    record = played(event('at="Ford"', steps=steps) + won)
    result = Views(record).result(1)
    schema("world").assertValid(etree.fromstring(write_world(record.world, RULES)))
    schema("result").assertValid(etree.fromstring(data := write_result(result)))
    assert read_result(data, "result.xml").standings == result.standings


@pytest.mark.parametrize(
    ("story", "fault"),
    [
        (event('turn="3"', steps='<end winner="score"/>'), "no force sets this event off"),
        (event('at="Ford"', "<goal/>"), "says nothing"),
    ],
)
def test_a_goal_that_cannot_be_followed_is_a_fault(story, fault):
    with pytest.raises(InputError, match=fault):
        tale(story, FORD)


def test_autoplayers_run_their_errands_and_fetch_the_bell():
    world, rules = scenario_world(Path("drowned-bell"), 6, None, 2)
    record = TurnRecord(opening(world, rules)[0], rules, Events())
    memories = {player: Memory() for player in world.players}
    for _ in range(12):
        results = {player: Views(record).result(player) for player in memories}
        orders = [write_orders(results[p], CONQUEROR, memory) for p, memory in memories.items()]
        record = play(record.world, *orders, rules=rules)
    happened = {each.name for each in record.world.events if each.happened}
    assert {"The daybook burns", "The court falls"} <= happened
