"""The editor speaks no XML, and `--check` names every fault."""

import re

import pytest

from legends.web.app import game_app
from tests.mail.test_commands import give
from tests.web.club import Club
from tests.web.gm.test_mending_in_the_editor import BASE, Mender
from tests.web.small import small_game

XML = re.compile(r'[<>]|="|attribute|location|each-side|peace-until|leads-to')
FAULTY = """<world name="Slips"><map><row>...</row><row>.?.</row>
<place name="Ford" x="9" y="1"/></map>
<player id="1" faction="4" email="ann"/>
<force id="5" kind="location" name="Reedham" x="1" y="1" owner="7" wals="2">loose
  <item count="many"/><journey x="2" y="2"/><lair leads-to="nowhere"/><ship/>
  <character id="5" race="elv" weapon="iron"/>
</force>
<event name="A" each-side="true"><when wait="2" after="B"/><goal/>
  <tell to="side"/><tell to="there" player="1">{place}</tell><tell to="everyone" at="Frod">x</tell>
  <give/><award renown="1" why="x"/><reveal lair="77" to="everyone"/>
</event>
<event name="C"><when enters="Ford" at="Ford" falls="99" turns="2" count="2"/></event>
<event name="D"><when wait="1"/><end winner="side"/></event>
<event name="E"><bring/></event>
</world>"""
SLIPS = """<world><map><row>...</row></map><player id="1"/><player id="2"/>
<force id="5" kind="legion" x="1" y="1" walls="1"><lair/></force>
<event name="A"><when holds="sky-chariot" count="99999"/><end winner="score"/></event></world>"""


def problems(open_editor, folder, world):
    (folder / "world.xml").write_text(world)
    return open_editor(folder).get("check")["problems"]


@pytest.mark.parametrize(("world", "least"), [(FAULTY, 30), (SLIPS, 4)], ids=["faults", "warnings"])
def test_no_problem_is_told_in_xml(open_editor, tmp_path, world, least):
    found = problems(open_editor, tmp_path, world)
    assert [each["message"] for each in found if XML.search(each["message"])] == []
    assert len(found) >= least


def test_a_fault_names_its_part_and_its_field_as_the_form_does(open_editor, tmp_path):
    found = problems(open_editor, tmp_path, FAULTY)
    form = open_editor(tmp_path).get("forms")["forms"]["force/item"]
    label = next(field["label"] for field in form["fields"] if field["name"] == "kind")
    blank = next(each for each in found if each["field"] == "kind" and "Fill" in each["message"])
    assert label in blank["message"] and blank["where"].startswith("Reedham")


def check(folder, world, rules=""):
    (folder / "world.xml").write_text(world)
    (folder / "rules.toml").write_text(rules)
    done = give("design", folder, "--check")
    assert done.exit_code == 1
    return re.findall(r"(world|rules)\.\w+\W+(?:line )?(\d+)", done.output)


def world_with(*lines):
    return "\n".join(["<world><map><row>...</row></map>", *lines, "</world>"])


def test_a_broken_file_hides_no_fault_of_the_other(tmp_path):
    off_the_map = world_with('<force id="5" kind="legion" x="9" y="1"/>')
    assert check(tmp_path, off_the_map, "[campaign\n") == [("rules", "1"), ("world", "2")]
    assert check(tmp_path, "<world>", "[campaign]\nlast_trn = 3") == [
        ("rules", "2"),
        ("world", "1"),
    ]


def test_a_broken_line_hides_no_other_fault(tmp_path):
    world = world_with(
        '<player id="1" name="Salt & Tar"/>',
        "<player id=2/>",
        '<force id="5" kind="legion" x="9" y="1" owner="2">',
        '<item kind="food" count="1">',
        "</force>",
    )
    rules = "[campaign]\nname = Ford\nlast_trn = 3\npeace_turns = 1,5\n"
    found = check(tmp_path, world, rules)
    assert found[:3] == [("rules", "2"), ("rules", "3"), ("rules", "4")]
    assert found[3:5] == [("world", "2"), ("world", "3")]
    one_line = world_with(
        '<player id="1" name="A & B"/>', '<force id="5" kind="legion" x="9" y="1"/>'
    )
    assert check(tmp_path, one_line) == [("world", "2"), ("world", "3")]


def test_an_unfinished_event_hides_no_fault_of_another(tmp_path):
    world = world_with(
        '<event name="A"><end winner="score"/></event>',
        '<event name="B"><when turn="1"/><bring/></event>',
        '<event name="C"><when after="A" at="Frod"/><end winner="score"/></event>',
    )
    assert check(tmp_path, world) == [("world", "2"), ("world", "3"), ("world", "4")]


def test_trying_a_faulty_world_is_refused_in_the_same_words(open_editor, tmp_path):
    (tmp_path / "world.xml").write_text(FAULTY)
    said = open_editor(tmp_path).ask("try/play", turns=1).text
    assert "Reedham, Item: Fill in" in said and not XML.search(said)


def test_a_club_refuses_a_faulty_scenario_in_the_same_words_and_names_no_flag(tmp_path):
    club = Club(tmp_path)
    club.gm.post("/club/gm/scenarios/", data={"title": "Vale"})
    (tmp_path / "club/scenarios/vale/world.xml").write_text(FAULTY)

    def start(**fields):
        return club.gm.post("/club/gm/new", data={"title": "N", "from": "scenario", **fields}).text

    said = start(scenario="vale")
    assert "Reedham, Item: Fill in" in said and not XML.search(said) and str(tmp_path) not in said
    said = start(scenario="gannet-light", seats="5")
    assert "not 5" in said and "--" not in said


def test_a_running_games_review_uses_the_same_words(tmp_path):
    with small_game(tmp_path / "game") as game:
        mender = Mender(game_app(game))
        node = mender.gm.get(BASE + "outline").json["forces"][0]["node"]
        mender.edit({"do": "add", "parent": node, "tag": "item", "values": {"count": "1"}})
        assert "Item: Fill in Item." in mender.review()
