"""The editor speaks no XML, and `--check` names every fault."""

import re

import pytest

from tests.mail.test_commands import give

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
