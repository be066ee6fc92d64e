import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from legends.engine.lines.reading import read_order
from legends.engine.orders import ORDERS
from legends.engine.record import TurnRecord
from legends.engine.turn import resolve
from legends.language.sections import Line
from tests.campaign.realm import CAMPAIGN
from tests.engine.chance import some_game
from tests.engine.play import RULES, result_xml, schema


@pytest.mark.parametrize("order", ORDERS)
def test_each_orders_example_reads_as_that_order(order):
    rules = RULES if order.is_offered(RULES) else CAMPAIGN
    assert type(read_order(order.example, rules).order) is order


@pytest.mark.parametrize(
    ("line", "reason", "words"),
    [
        ("PRESS", "unknown-order", "a line END PRESS"),
        ("MOEV 1 1 E", "unknown-order", "Did you mean MOVE?"),
        ("MOVE 1 fast E", "syntax", '"fast" is not a mode'),
        ("MOVE 1 1 north east", "syntax", "Write NE, or N E."),
        ("MOVE 1 1" + " E" * 201, "syntax", "200 steps"),
        ("MOVE 1 1 TO 4", "syntax", "the province's y"),
        ("T6 1 2 food", "syntax", "add a count"),
        ("T6 1 2 fod 1 iron", "syntax", "add a count"),
        ("T6 1 2 food 1,000", "syntax", "comma"),
        ("T6, 1, 2, food, 1,000, iron, 2", "syntax", "comma"),
        ('T6,1,2,food,"1,000"', "syntax", "comma"),
        ("T9 1 2 human 1,200", "syntax", "comma"),
        ("T6 1 2 food 1.5", "syntax", "whole number"),
        ("T6 1 2 food ５", "syntax", "whole number"),
        ("T6 1 2 food 1000000000", "syntax", "999,999,999"),
        ("T6 1 2 food " + "9" * 5000, "syntax", "999,999,999"),
        ("T6 1/9 2 galley 1", "syntax", 'no slot "9"'),
        ("T6 1 2 hors 1", "unknown-name", "Did you mean horse?"),
        ("T9 1 2 elff 1", "unknown-name", "elf"),
        ("ASSIGN 1/0 2/1 5", "syntax", "1 to 8"),
        ("POST 1 10", "syntax", "0 to 9"),
        ("NAME 1 " + "x" * 61, "syntax", "limit of 60"),
        ('NAME 1 "Grey Gull', "syntax", "never closed"),
        ("EQUIP 1 food", "syntax", "weapon, armour or mount"),
        ("CAST 1 telport 1 1", "unknown-name", "Did you mean teleport?"),
        ("CAST 1 226 1 1 1001", "syntax", "one word too many"),
        ("T1 1/1 human 5 sword spear", "syntax", "at most one weapon"),
        ("T6 1 2 sky chariot 1,000", "syntax", "as one word: sky-chariot"),
        ("WAIT 3", "syntax", "one word too many"),
    ],
    ids=lambda value: value[:30],
)
def test_an_unreadable_line_says_how_to_mend_it(line, reason, words):
    refusal = read_order(line, RULES).order
    assert refusal.reason == reason
    assert words in refusal.message and len(refusal.message) < 400


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Grey Gull # a remark", "Grey Gull"),
        ('"Legion #1, the Proud" # a remark', "Legion #1, the Proud"),
        ("Salt, Iron; Blood,,,", "Salt, Iron; Blood"),
        ("Wren's Errand", "Wren's Errand"),
        ("‘Grey Gull’", "Grey Gull"),
        ('The "Lucky" Few', 'The "Lucky" Few'),
        ('"""Grey Gull"""', "Grey Gull"),
        ("<b>&amp;", "<b>&amp"),
    ],
)
def test_a_name_is_the_rest_of_its_line(written, name):
    assert read_order(f"NAME 1 {written}", RULES).order.name == name


WORLD = some_game(1)[1]
WORDS = st.one_of(
    st.sampled_from([str(n) for n in range(100, 125)] + ["0", "1", "2", "all", "NEW1", "101/1"]),
    st.sampled_from([*RULES.items, *RULES.races, *RULES.spells, "no", "TO", "E", "legion", '"']),
    st.text(max_size=6),
)
LINES = st.tuples(st.sampled_from([order.word for order in ORDERS]), st.lists(WORDS, max_size=6))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(LINES, min_size=5, max_size=12))
def test_any_lines_end_in_outcomes_that_xml_can_hold(lines):
    orders = [Line(n, " ".join([word, *rest])) for n, (word, rest) in enumerate(lines, 1)]
    after, events = resolve(WORLD, {1: orders}, RULES)
    result = etree.fromstring(result_xml(TurnRecord(after, RULES, events), 1))
    schema("result").assertValid(result)
    assert len(result.xpath("order[message != '']")) == len(lines)


@pytest.mark.parametrize(
    ("name", "warned"),
    [("Gull; move 1001 1 E", True), ("T6 1001 1002 food 1", True), ("Company 7 Rangers", False)],
)
def test_a_name_is_warned_of_only_if_it_holds_an_order(name, warned):
    assert bool(read_order(f"NAME 1 {name}", RULES).warning) == warned
