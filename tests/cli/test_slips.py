"""What a GM may have meant, and more likely did not, is named with its file and line."""

from pathlib import Path

import pytest

from legends.common.bundled import bundled
from legends.formats.rules_file import load_rules, standard_rules
from legends.formats.slips.naming import slip_warnings
from legends.formats.world.reader import load_world
from legends.worldgen.generate import campaign_rules, generate_world
from tests.cli.table import Table, legends

WORLD = """<world name="Avalon">
  <map><row>~....</row></map>
  <player id="1" email="ann@example.org"/>
  <force id="1" kind="location" owner="1" x="2" y="1"><item kind="seal" count="1"/></force>
  <event name="Dawn"><when turn="9"/><tell to="everyone">Dawn.</tell></event>
  {}
</world>"""
RULES = """[items.seal]
number = 90
kind = "goods"
weight = 1
[campaign]
last_turn = 12
{}"""
WILLING = (
    '<player id="3"><offer player="2" terms="peace"/></player>'
    '<force id="3" kind="legion" owner="3" x="4" y="1"/>'
)
OWNED = '<force id="2" kind="legion" owner="2" x="3" y="1"/>'
TOWN_AT_SEA = '<force id="2" kind="location" x="1" y="1"/>'


def event(when, step='<tell to="everyone">So.</tell>'):
    return f'<event name="Dusk"><when {when}/>{step}</event>'


def warnings(tmp_path, more="", rules=""):
    (world_file := tmp_path / "world.xml").write_text(WORLD.format(more))
    (rules_file := tmp_path / "rules.toml").write_text(RULES.format(rules))
    rules = load_rules(rules_file, load_rules(bundled("templates/campaign.toml")))
    return slip_warnings(load_world(world_file, rules), rules, world_file, [rules_file])


@pytest.mark.parametrize(
    ("more", "words"),
    [
        (f'<player id="2" email="Ann@example.org"/>{OWNED}', "player 1's address"),
        ('<player id="2"/>', "owns nothing"),
        (f'<player id="2" peace-until="12"/>{OWNED}', "at peace until the game ends"),
        (
            f'<player id="2"><treaty player="3" terms="peace"/></player>{OWNED}{WILLING}',
            "will lapse",
        ),
        (TOWN_AT_SEA, "on the sea at 1,1"),
        (event('turn="2"', f"<bring>{TOWN_AT_SEA}</bring>"), "on the sea at 1,1"),
        ('<force id="2" kind="legion" x="1" y="1"/>', "on the sea at 1,1"),
        ('<force id="2" kind="fleet" x="3" y="1"/>', "no sea at or beside 3,1"),
        ('<force id="2" kind="location" x="2" y="1"/>', "second town at 2,1"),
        ('<force id="2" kind="legion" x="3" y="1"><lair/></force>', "no creatures"),
        ('<force id="2" kind="legion" x="3" y="1" walls="1"/>', "only a town"),
        ('<force id="2" kind="location" x="3" y="1" walls="19"/>', "19 courses"),
        (event('turn="13"'), "before turn 13"),
        (event('after="dawn" wait="4"'), "before turn 13"),
        (event('at="2,1" turns="13"'), "before turn 13"),
        (event('after="Dawn" unless="Dawn"'), "can never happen"),
        (event('holds="seal" count="2"'), "holds only 1"),
    ],
)
def test_a_slip_in_the_world(tmp_path, more, words):
    [warning] = warnings(tmp_path, more)
    assert "world.xml, line 6: " in warning and words in warning


@pytest.mark.parametrize(
    ("rules", "line", "words"),
    [
        ("peace_turns = 12", 7, "no one can ever attack"),
        ("[victory]\nfirst_turn = 13", 8, "before turn 13"),
        ("[movement.skill_bonus]\nrangr = 12", 8, "Did you mean ranger?"),
        ('[sight]\nspotters = ["thief", "Ranger"]', 8, "Did you mean ranger?"),
        ('[battle.training]\nquux = { move = "fast" }', 8, "no character has"),
        ("[battle.augments]\nkeeen = 3", 8, "Did you mean keen?"),
        ("[battle.weather]\nfiar = { chance = 1 }", 8, "Did you mean fair?"),
    ],
)
def test_a_slip_in_the_rules(tmp_path, rules, line, words):
    [warning] = warnings(tmp_path, rules=rules)
    assert f"rules.toml, line {line}: " in warning and words in warning


@pytest.mark.parametrize(
    "more",
    [
        event('after="Dawn" wait="3"'),
        event('holds="seal"'),
        event('holds="sword" count="900"'),
        event('turn="1"', '<terrain at="1,1" kind="plains"/>') + TOWN_AT_SEA,
        '<force id="2" kind="fleet" x="2" y="1"/>',
    ],
)
def test_what_is_plainly_meant_gets_no_warning(tmp_path, more):
    assert warnings(tmp_path, more) == []


def test_a_legion_that_can_fly_may_rest_on_the_sea(tmp_path):
    rider = '<character id="3" race="human" mount="pegasus"/>'
    assert warnings(tmp_path, f'<force id="2" kind="legion" x="1" y="1">{rider}</force>') == []


def test_what_is_shipped_or_generated_gets_no_warning(tmp_path):
    assert "Warning" not in legends("new", tmp_path / "bell", "--scenario", "drowned-bell")
    sample, rules = bundled("templates/sample-world.xml"), standard_rules()
    assert slip_warnings(load_world(sample, rules), rules, sample, []) == []
    for players in range(2, 8):
        rules = campaign_rules(players, None)
        world = generate_world("Avalon", players, None, players, rules)
        assert slip_warnings(world, rules, Path("generated"), []) == []


def test_an_edit_names_the_slips_that_it_brings_and_no_others(tmp_path):
    table = Table(tmp_path)
    world, rules = table.file("w.xml", WORLD.format(TOWN_AT_SEA)), table.file("r", RULES.format(""))
    assert "w.xml, line 6" in table("new", "--world", world, "--rules", rules)
    said = table.edit('<item kind="seal" count="1"/>', '<item kind="seal" count="2"/>')
    assert "Recorded" in said and "Warning" not in said
    said = table("edit", "--rules", table.file("short.toml", "[campaign]\nlast_turn = 8"))
    assert said.count("Warning") == 1 and "short.toml, line 2" in said and '"Dawn"' in said
