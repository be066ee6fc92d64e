"""Faults in the fields that `test_new_fields` adds. These run only in its copy of the source."""

import pytest

from legends.formats.world.reader import read_world
from tests.formats.test_world_files import RULES, SMALL, faults

FORCE = '<force id="7" kind="legion" x="1" y="1" {}>{}</force>'


def test_the_fields_are_read_as_a_person_writes_them():
    tale = """<tale id="3" x="2" y="1"><gift item="Iron"/><raid><force id="7" kind="fleet" x="1"
        y="1"/></raid><gift item="2" count="5"/><lore>
          Once
          upon a time
        </lore></tale>"""
    xml = SMALL.format(tale + FORCE.format('mood="-3"', '<toll item="food" value="4"/>'))
    world = read_world(xml.encode(), "world.xml", RULES)
    first, raid, second = world.tales[3].deeds
    assert (first.item, raid.force.kind, second.item, second.count) == ("iron", "fleet", "food", 5)
    assert (world.tales[3].place, world.tales[3].lore) == ((2, 1), "Once\nupon a time")
    assert (world.forces[7].mood, world.forces[7].tolls) == (-3, {"food": 4})


@pytest.mark.parametrize(
    ("xml", "words"),
    [
        (FORCE.format('mod="1"', ""), "Did you mean mood?"),
        (FORCE.format('mood="-6"', ""), "from -5 to 5"),
        (FORCE.format("", '<toll item="fod" value="1"/>'), "Did you mean food?"),
        (FORCE.format("", '<toll item="food" value="1"/>' * 2), "given twice"),
        (FORCE.format("", '<toll item="food"/>'), "needs the attribute value"),
        ('<player id="2"><pledge player="9" value="peace"/></player>', "9 is no player"),
        ('<player id="2"><pledge player="1" value="paece"/></player>', "Did you mean peace?"),
        ('<tale id="1" x="3" y="1"/>', "from 1 to 2"),
        ('<tale id="1" x="1"/>', "needs the attribute y"),
        ('<tale id="1" odds="1,5"/>', "such as 1.5"),
        ('<tale id="1"><raid/></tale>', "needs <force>"),
        ('<tale id="1"><gif item="food"/></tale>', "Did you mean gift?"),
        (f'<tale id="1"><lore>{"a" * 4001}</lore></tale>', "limit of 4,000"),
    ],
)
def test_a_fault_is_given_its_line_and_cure(xml, words):
    ((line, message),) = faults(SMALL.format(xml))
    assert line == 3 and words in message
