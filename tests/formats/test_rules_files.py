import re
from contextlib import closing
from copy import deepcopy
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from legends.common.faults import InputError
from legends.formats import rules_file
from legends.formats.result.reader import load_view
from legends.formats.rules_file import read_rules, read_whole_rules, standard_rules, write_rules
from legends.store import schema, snapshots
from legends.store.database import Database
from tests.world.full import full_world


def test_a_rules_file_holds_only_what_differs_and_is_kept_exact():
    rules = read_rules("[terrain]\nforest = { cost = 1.35 }\n[races.dak]\nflies = false")
    assert (rules.terrain["forest"].letter, rules.terrain["forest"].cost) == ("f", Decimal("1.35"))
    assert rules.items == standard_rules().items
    assert read_rules(write_rules(rules)) == rules


@pytest.mark.parametrize(
    ("toml", "words"),
    [
        ("[movement]\nstrait = 5", "Did you mean straight?"),
        ("[movement]\nstealth = 0,5", "with a point"),
        ("[movement]\nstealth = nan", "Give a number"),
        ("[movement]\nstealth = 1e999999999", "Give a number"),
        ("[movement]\nstraight = 0", "above 0"),
        ("[items]\nfood = { weight = -1 }", "from 0 to"),
        ('[items]\naxe = { number = 10, kind = "weapon", weight = 5 }', "sword has that number"),
        ('[items]\nmule = { number = 310, kind = "mount", weight = 5 }', "items.mule.speed"),
        ("[items]\naxe = { number = 13 }", "add kind and weight"),
        ('[terrain]\nice = { letter = "f", cost = 2 }', "stands for forest"),
        ("[terrain]\nice = { letter = “i”, cost = 2 }", "curly quotes"),
        ("[campaign.yields]\nplains = { fod = 2 }", "Did you mean food?"),
    ],
)
def test_a_fault_is_given_its_line_and_cure(toml, words):
    with pytest.raises(InputError) as caught:
        read_rules(toml, "house.toml")
    (fault,) = caught.value.faults
    assert str(fault).startswith("house.toml, line 2: ") and words in fault.message


STORED = write_rules(standard_rules())


@pytest.fixture
def later_standard(monkeypatch):
    """The standard set of a later release, with a new item and other figures."""
    later = deepcopy(rules_file._standard_tree())
    later["items"]["mule"] = {"number": 399, "kind": "goods", "weight": 1}
    later["movement"]["stealth_heads"] = 7
    later["battle"]["races"]["human"] = {"mov": 19}
    monkeypatch.setattr(rules_file, "_standard_tree", lambda: later)
    assert "mule" in read_rules("").items


def test_stored_rules_owe_nothing_to_the_standard_set(later_standard, tmp_path):
    stored = read_whole_rules(STORED.replace("charm_bonus = 5", "charm_bonus = 11"))
    with closing(Database(tmp_path / "game.sqlite")) as database:
        schema.upgrade(database)
        with database.transaction(writing=True) as db:
            id = snapshots.save_world(db, full_world(), stored, "start", None, datetime.now(UTC))
            assert snapshots.load_rules(db, id) == stored
    assert "mule" not in stored.items and stored.battle.race("human").mov != 19


def test_the_rules_of_a_result_owe_nothing_to_the_standard_set(later_standard, tmp_path):
    world = '<world><map><row>.</row></map><player id="1"/></world>'
    file = tmp_path / "player-1.xml"
    file.write_text(f'<result player="1">{world}<rules>{STORED}</rules></result>', "utf-8")
    assert load_view(file)[1] == read_whole_rules(STORED)


def test_stored_rules_that_lack_a_key_are_refused_and_not_filled_in():
    with pytest.raises(InputError, match="stealth_heads"):
        read_whole_rules(STORED.replace("stealth_heads = 50", ""))


def test_what_stored_rules_leave_out_stays_out():
    rules = read_whole_rules(re.sub(r"\[spells.firebolt\][^\[]*", "", STORED))
    assert "firebolt" not in read_whole_rules(write_rules(rules)).spells
