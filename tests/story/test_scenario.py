"""The Drowned Bell, played from its first turn to each of its endings."""

import re
from pathlib import Path

import pytest
from lxml import etree

from legends.common.bundled import bundled
from legends.engine.turn import opening
from legends.service.admin.new_world import scenario_world
from tests.cli.table import Table, pdf_text
from tests.engine.play import schema
from tests.story.tales import told, turn

# By turn and player. The Queen's Guard goes for the Bell, and the others run their errands.
ORDERS = {
    1: {4: "BUILD 1401 wagon 16\nT6 1401 1402 wagon all", 6: "MOVE 1602 1 TO 14,9"},
    2: {4: "RAISE 1402 orc 40 spear", 6: "MOVE 1602 1 TO 8,9"},
    3: {2: "MOVE 1202 1 TO 11,6"},
    4: {4: "RAISE 1402 orc 40 spear", 3: "BUY 1301 iron 20"},
    5: {3: "BUY 1301 iron 40\nT6 1301 1302 iron 100\nMOVE 1302 1 TO 11,12"},
    8: {4: "T6 1401 1402 food 500\nMOVE 1402 1 TO 12,12"},
    9: {4: "MOVE 1402 1 TO 11,9\nATTACK 1402 3100"},
    10: {4: "MOVE 1402 1 TO 15,15"},
}


def played(orders, players=6):
    world, rules = scenario_world(Path("drowned-bell"), players, None, 1)
    world, _ = opening(world, rules)
    while not world.winners:
        given = orders.get(world.turn + 1, {})
        record = turn(world, rules, **{f"p{player}": lines for player, lines in given.items()})
        faults = [o.message for each in record.events.outcomes.values() for o in each if o.is_fault]
        assert faults == [], world.turn
        world = record.world
    return record


def test_the_house_that_hangs_the_bell_wins():
    record = played(ORDERS)
    world = record.world
    assert world.winners == ("player-4",)
    assert "The Queen's Guard rules in Tolland." in told(record, 1, "story")[-1]
    assert {event.name for event in world.events if not event.happened} == {
        "The daybook burns", "The queen is gone", "Clouds", "Possession", "The rains",
    }  # fmt: skip
    assert world.forces[1302].items["founders-dray"] == 1


def test_a_rival_who_waylays_the_bearers_takes_the_bell_home_and_wins():
    ambush = dict.fromkeys((1, 2, 4, 6), "RAISE 1302 dwarf 30 spear") | {
        8: "BUILD 1301 wagon 18\nT6 1301 1302 wagon all",
        9: "MOVE 1302 1 TO 11,14",
        10: "MOVE 1302 1 TO 13,13\nATTACK 1302 1402",
        11: "MOVE 1302 1 TO 7,15",
    }
    orders = {n: {4: ORDERS.get(n, {}).get(4, "WAIT"), 3: ambush.get(n, "WAIT")} for n in range(12)}
    assert played(orders).world.winners == ("player-3",)


def test_if_no_one_does_the_rains_end_it_on_score():
    world = played({3: {1: "MOVE 1102 1 TO 11,6"}}, players=4).world
    assert (world.turn, world.winners) == (24, ("player-1",))
    assert world.map.rows[8][8:13] == "~~~~~"


def test_it_starts_with_one_command_and_keeps_each_briefing_private(tmp_path):
    table = Table(tmp_path)
    assert "4 players" in table("new", "--scenario", "drowned-bell", "--players", 4)
    texts = [pdf_text(table.report(0, f"player-{player}.pdf")) for player in (1, 2)]
    assert all("Sixty years ago" in text and "Sluice House" in text for text in texts)
    assert ["your grandmother paid" in text for text in texts] == [True, False]
    assert not any("forty crowns" in text for text in texts)
    assert table.find("//force[@id=1501]/@owner") == ["0"]


@pytest.mark.parametrize(
    ("words", "cure"),
    [
        (("drowned-bell", "--players", 3), "is for 4 to 6 players, not 3"),
        (("drowned-bell", "--players", 7), "is for 4 to 6 players, not 7"),
        (("drowned-belle",), "holds world.xml, or drowned-bell"),
        (("drowned-bell", "--factions", 2), "its own world and factions"),
    ],
)
def test_a_slip_in_the_command_is_explained(tmp_path, words, cure):
    assert cure in Table(tmp_path)("new", "--scenario", *words, status=2)


def test_its_file_suits_the_schema():
    schema("world").assertValid(etree.parse(bundled("templates/scenarios/drowned-bell/world.xml")))


def test_every_example_in_the_guide_is_in_the_scenario():
    page = (Path(__file__).parents[2] / "docs/scenarios.md").read_text("utf-8")
    files = bundled("templates/scenarios/drowned-bell").iterdir()
    source = " ".join(" ".join(file.read_text("utf-8") for file in files).split())
    blocks = re.findall(r"```(?:xml|toml)\n(.*?)```", page, re.DOTALL)
    examples = [" ".join(part.split()) for block in blocks for part in block.split("\n\n")]
    assert len(examples) == 5
    assert [each for each in examples if each not in source] == []
