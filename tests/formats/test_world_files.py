import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from legends.common.bundled import bundled
from legends.common.faults import InputError
from legends.engine.turn import resolve
from legends.formats.world.reader import read_world
from legends.formats.world.writer import write_world
from tests.engine.chance import some_game
from tests.engine.play import RULES

SMALL = '<world name="Rød">\n<map><row>..</row></map><player id="1"/>\n{}\n</world>'
FORCE = '<force id="7" kind="legion" x="1" y="1">{}</force>'


def faults(xml):
    with pytest.raises(InputError) as caught:
        read_world(xml.encode(), "world.xml", RULES)
    return [(fault.line, fault.message) for fault in caught.value.faults]


@pytest.mark.parametrize(
    ("xml", "words"),
    [
        ('<force id="7" kind="legoin" x="1" y="1"/>', "Did you mean legion?"),
        ('<force id="7" kind="legion" x="3" y="1"/>', "from 1 to 2"),
        ('<force id="7" kind="legion" x="1"/>', "needs the attribute y"),
        ('<force id="7" kind="legion" x="1" y="1" onwer="1"/>', "Did you mean owner?"),
        ('<force id="7" kind="legion" x="1" y="1" owner="2"/>', "owner 2 is no player"),
        (FORCE.format('<character id="7" race="elf"/>'), "already used on line 3"),
        (FORCE.format('<item kind="food" count="1,000"/>'), "whole number"),
        (FORCE.format('<items kind="food" count="1"/>'), "Did you mean item?"),
        (FORCE.format("food 5"), "loose text"),
        (FORCE.format('<slot number="1"><item kind="galley" count="1"/></slot>'), "only a fleet"),
        (FORCE.format('<character id="1" race="elf" mount="sword"/>'), "is no mount"),
        (FORCE.format('<character id="1" race="elf"><skill name="rnager"/></character>'), "ranger"),
        ('<player id="2" faction="4"/>', "not declared"),
        ('<player id="2" name="Salt & Iron"/>', "Write & as &amp;"),
        ("<player id=“2”/>", "curly quotes"),
    ],
)
def test_a_fault_is_given_its_line_and_cure(xml, words):
    ((line, message),) = faults(SMALL.format(xml))
    assert line == 3 and words in message


def test_every_fault_is_listed():
    xml = '<world>\n<map><row>..</row><row>..</row>\n<row>.x.</row></map>\n<player id="0"/></world>'
    assert [line for line, _ in faults(xml)] == [3, 3, 4]


def test_a_doctype_and_an_outsize_map_are_refused():
    assert faults('<!-- hi -->\n<!DOCTYPE w [<!ENTITY a "b">]><world/>') == [
        (2, "XML with a DOCTYPE is refused. Remove that line.")
    ]
    assert "1,000 × 1,000" in faults(f"<world><map><row>{'.' * 1001}</row></map></world>")[0][1]


@pytest.mark.parametrize(
    ("declared", "saved"),
    [("utf-8", "utf-8-sig"), ("utf-8", "utf-16"), ("utf-8", "cp1252"), ("utf-16", "utf-8"),
     ("iso-8859-1", "latin-1"), ("macintosh", "mac-roman"), ("rot13", "utf-8")],
)  # fmt: skip
def test_a_world_reads_the_same_however_it_was_saved(declared, saved):
    xml = f'\n<?xml version="1.0" encoding="{declared}"?>\r\n{SMALL.format("")}'
    assert read_world(xml.encode(saved), "world.xml", RULES).name == "Rød"


_, WORLD, ORDERS = some_game(3)
EXPORT = write_world(resolve(WORLD, ORDERS, RULES)[0], RULES)
SAMPLE = bundled("templates/sample-world.xml").read_bytes()
VALUES = st.sampled_from(["", "0", "1", "-1", "9" * 40, "true", "galley", "human", "location", "é"])


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sampled_from([EXPORT, SAMPLE]), st.randoms(use_true_random=False), VALUES)
def test_any_mangled_world_is_refused_by_line_or_can_be_played(xml, dice, value):
    root = etree.fromstring(xml)
    elements = list(root.iter("*"))
    for element in dice.sample(elements[1:], 2):
        if element.attrib and dice.random() < 0.7:
            element.set(dice.choice(element.keys()), value)
        elif (parent := element.getparent()) is not None and dice.random() < 0.5:
            parent.remove(element)
        else:
            element.text = value
    try:
        world = read_world(etree.tostring(root), "world.xml", RULES)
    except InputError as error:
        assert all(fault.line for fault in error.faults)
    else:
        after, _ = resolve(world, ORDERS, RULES)
        assert read_world(write_world(after, RULES), "export.xml", RULES) == after
