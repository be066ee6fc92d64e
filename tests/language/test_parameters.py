"""What follows from an order's declared parameters."""

import json
import random

import pytest
from msgspec.structs import asdict, fields

from legends.engine.lines.reading import read_order
from legends.engine.orders import ORDERS, offered_orders
from legends.engine.orders.order import Order
from legends.formats.rules_file import read_rules
from legends.language.ids import SlotId
from legends.language.line_kinds import classify, is_order
from legends.language.tokens import tidy
from tests.campaign.realm import CAMPAIGN
from tests.engine.chance import some_world
from tests.engine.lines import some_line
from tests.engine.play import RULES

BY_WORD = {order.word: order for order in ORDERS}
WORLD = some_world(random.Random(1))


def read(line, rules=RULES):
    return read_order(line, rules).order


@pytest.mark.parametrize("order", ORDERS)
def test_a_declaration_is_plain_json_and_fills_the_orders_fields(order):
    described = order.describe(RULES)
    assert json.loads(json.dumps(described))["usage"] == order.usage
    leaves = [leaf for each in order.parameters for leaf in each.leaves()]
    filled = {leaf.field for leaf in leaves}
    filled |= {leaf.slot_field for leaf in leaves if isinstance(leaf, SlotId)}
    assert filled == {each.name for each in fields(order)} - {
        "below",
        "sails",
    }  # the agenda sets that


@pytest.mark.parametrize("order", ORDERS)
def test_any_of_the_choices_can_be_read_and_is_written_back_through_json(order):
    dice, rules = random.Random(1), RULES if order.is_offered(RULES) else CAMPAIGN
    for line in [order.example, *(some_line(dice, WORLD, 1, order, rules) for _ in range(60))]:
        first = read(line, rules)
        assert type(first) is order, line
        assert read(order.write(json.loads(json.dumps(asdict(first)))), rules) == first
        assert classify(line).kind == "order" and is_order(line)


@pytest.mark.parametrize(
    ("word", "values", "line"),
    [
        ("MOVE", {"force": 1, "mode": "forced", "path": ["E", "SE"]}, "MOVE 1 forced E SE"),
        ("MOVE", {"force": "NEW1", "mode": "fly", "goal": [3, 4]}, "MOVE NEW1 fly TO 3 4"),
        ("GIVE", {"giver": 1, "slot": 0, "to": 2, "wants": [["food", None]]}, "T6 1/0 2 food all"),
        ("CAST", {"character": 5, "spell": "teleport", "place": [1, 2]}, "CAST 5 teleport 1 2"),
        ("TACTICS", {"who": 5, "stance": "hold", "retreat": 0}, "TACTICS 5 hold RETREAT 0"),
        ("TACTICS", {"who": 1, "slot": 2, "ended": True}, "TACTICS 1/2 none"),
        ("EQUIP", {"character": 5, "use": "mount"}, "EQUIP 5 no mount"),
        ("NAME", {"who": 1, "name": "No. #1\nWAIT"}, 'NAME 1 "No. #1 WAIT"'),
    ],
)
def test_a_line_is_written_from_values(word, values, line):
    assert BY_WORD[word].write(values) == line


@pytest.mark.parametrize(
    ("line", "forces", "characters"),
    [
        ("T6 1 2 food 1", [1, 2], [1, 2]),
        ("T6 1/1 2 food 1", [1, 2], [2]),
        ("T6 1 2 galley 1", [1], [1]),
        ("T11 1 NEW1 5 6", [1, "NEW1"], [5, 6]),
        ("ATTACK 1 2", [1], []),
        ("CAST 5 teleport 1 1", [], [5]),
        ("CAST 5 teleport 1 1 7", [7], [5]),
        ("TACTICS 1/2 hold", [1], []),
    ],
)
def test_a_line_names_its_forces_and_characters(line, forces, characters):
    assert tuple(map(set, read(line).named(RULES))) == (set(forces), set(characters))


def test_the_choices_are_those_of_the_rule_set():
    rules = read_rules("[campaign.prices]\nwagon = { crowns = 9 }", "rules.toml")
    usual, changed = (BY_WORD["BUY"].describe(r)["parameters"][1] for r in (RULES, rules))
    assert "wagon" in changed["choices"] and "wagon" not in usual["choices"]


def test_an_order_that_the_rules_do_not_offer_is_unknown_and_never_suggested(monkeypatch):
    assert "HEAL" in read("HAEL 5").message
    monkeypatch.setattr(BY_WORD["HEAL"], "is_offered", lambda rules: False)
    assert read("HEAL 5").reason == "unknown-order"
    assert "HEAL" not in read("HAEL 5").message
    assert len(offered_orders(CAMPAIGN)) == len(ORDERS) - 1


def test_an_order_that_the_language_lacks_says_where_to_add_it():
    with pytest.raises(TypeError, match="Add DANCE to ORDER_WORDS"):
        type("Dance", (Order,), {"word": "DANCE"})


@pytest.mark.parametrize("line", ['"MOVE","1001","1","E"', '"MOVE 1001 1 E"', "“WAIT”"])
def test_mail_and_the_scanner_split_a_line_alike(line):
    assert is_order(line) and classify(tidy(line)).kind == "order"


def test_all_alone_is_written_back_and_is_unknown_without_the_rule():
    values = json.loads(json.dumps(asdict(read("T6 1 2 all", CAMPAIGN))))
    assert BY_WORD["GIVE"].write(values) == "T6 1 2 all"
    assert read("T6 1 2 all").reason == "syntax"
