"""Runs every case in tests/cases: a world, orders, and XPaths that must hold after the turn.

A case may give `rules` (TOML laid over the standard set), and `then`: later turns, each with its
own `orders` and `expect`.
"""

import tomllib
from pathlib import Path

import pytest
from lxml import etree

from legends.formats.rules_file import read_rules
from legends.formats.world.reader import read_world
from legends.formats.world.writer import write_world
from legends.world.stacks import add_all
from tests.engine.play import RULES, play, result_xml, schema, start

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted((Path(__file__).parent.parent / "cases").glob("*.toml"))
    for case in tomllib.loads(path.read_text("utf-8"))["case"]
]


def check(xml, kind, xpaths):
    tree = etree.fromstring(xml).getroottree()
    schema(kind).assertValid(tree)
    shown = xml.decode().partition("<rules>")[0]
    for xpath in xpaths:
        assert tree.xpath(xpath), f"{xpath} is not true of\n{shown}"


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    rules = read_rules(case["rules"]) if "rules" in case else RULES
    check(case["world"].encode(), "world", [])
    world = start(case["world"], rules)
    turns = [case, *case.get("then", [])]
    assert turns[-1]["expect"]
    for turn in turns:
        record = play(world, *turn.get("orders", {}).values(), rules=rules)
        expect, export = turn.get("expect", {}), write_world(record.world, rules)
        assert set(expect) <= {"world", "result"}
        check(export, "world", expect.get("world", []))
        for player, xpaths in expect.get("result", {}).items():
            check(result_xml(record, int(player)), "result", xpaths)
        ledger = record.events.ledger
        balance = dict(ledger.before)
        for column, sign in (ledger.made, 1), (ledger.used, -1), (ledger.lost, -1):
            add_all(balance, column, sign)
        assert balance == ledger.after
        world = read_world(export, "export.xml", rules)
        assert world == record.world
