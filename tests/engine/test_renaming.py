"""Standing orders that name a NEW force."""

import pytest

from legends.engine.lines.renaming import for_later_turns
from tests.campaign.realm import Realm, force
from tests.engine.play import orders_in

MAGE = """<character id="7" race="human" level="5"><skill name="magic" level="60"/>
    <spell number="26" memorised="true"/></character>"""
CREW = '<character id="5" race="human"/><character id="6" race="human"/>' + MAGE


def kept(*lines):
    realm = Realm(force(1, "legion", 1, CREW), force(2, "legion", 4, food=1))
    outcomes = realm.turn(*lines)
    sent = orders_in("\n".join(["PLAYER 1", *lines]))[1]
    standing, lapsed = for_later_turns(sent, outcomes, realm.rules)
    return [line.text for line in standing], lapsed, outcomes[0].made


@pytest.mark.parametrize(
    "lines, standing",
    [
        (["L1 5 legion", "@MOVE new1 normal E"], ["@MOVE {} normal E"]),
        (["L1 5 legion", "@ASSIGN NEW1/1 NEW1/2 all"], ["@ASSIGN {0}/1 {0}/2 all"]),
        (["L1 5 legion", "@NAME NEW1 NEW1 Guard"], ["@NAME {} NEW1 Guard"]),
        (
            ["L1 5 legion", "@L1 6 legion", "@MERGE NEW2 NEW1"],
            ["@L1 6 legion", "@MERGE NEW1 {}"],
        ),
        (["CAST 7 teleport 4 1 2", "@GUARD NEW1"], ["@GUARD 2"]),
    ],
)
def test_it_follows_the_force(lines, standing):
    found, lapsed, made = kept(*lines)
    assert (found, lapsed) == ([text.format(made) for text in standing], [])


def test_it_lapses_if_the_force_was_never_made_and_takes_no_other():
    found, (lapsed,), _ = kept("L1 99 legion", "@L1 6 legion", "@MOVE NEW1 normal E")
    assert found == ["@L1 6 legion"] and "NEW1 stood for no force" in lapsed
