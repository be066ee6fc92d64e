"""Gannet Light, played to each of its endings."""

from pathlib import Path

import pytest
from lxml import etree

from legends.common.bundled import bundled
from legends.engine.turn import opening
from legends.service.admin.new_world import scenario_world
from legends.service.design.checking import check_folder
from tests.engine.play import schema
from tests.story.tales import told, turn

FOLDER = bundled("templates/scenarios/gannet-light")


def played(players, who=1, orders=()):
    world, rules = scenario_world(Path("gannet-light"), players, None, 1)
    world, _ = opening(world, rules)
    while not world.winners:
        record = turn(world, rules, **{f"p{who}": dict(orders).get(world.turn + 1, "WAIT")})
        faults = [o.message for each in record.events.outcomes.values() for o in each if o.is_fault]
        assert faults == [], world.turn
        world = record.world
    return record


def test_its_files_have_no_fault_or_slip():
    schema("world").assertValid(etree.parse(FOLDER / "world.xml"))
    assert check_folder(FOLDER).lines == []


@pytest.mark.parametrize(
    ("players", "who", "beside"), [(2, 1, "7,7"), (2, 2, "9,7"), (3, 3, "8,8")]
)
def test_each_town_can_take_the_lens_and_light_the_fleet_in(players, who, beside):
    host = 1002 + 100 * who
    orders = {
        5: f"MOVE {host} 1 TO {beside}",
        6: f"MOVE {host} 1 TO 8,7\nATTACK {host} 3100",
        7: f"MOVE {host} 1 TO 8,2",
    }
    world = played(players, who, orders).world
    assert (world.winners, world.turn) == ((f"player-{who}",), 9)


def test_the_fleet_strikes_in_turn_12_if_no_one_acts():
    record = played(2)
    assert record.world.turn == 12
    assert "wet wheat" in told(record, 1, "story")[-1]
