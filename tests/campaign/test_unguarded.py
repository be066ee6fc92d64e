"""What the forecast says of those who are left behind, or who cannot set out."""

import pytest
from msgspec.structs import replace

from tests.campaign.realm import STILL, Realm, force, town, troops

PEOPLE = '<population race="human" count="20"/>'
LEAVE = "MOVE 1 normal E"


def words(realm, *lines):
    return " ".join(realm.forecast(*lines).split())


def camp(*others, rules=STILL):
    return Realm(force(1, "legion", 1, troops(30), food=60), *others, rules=rules)


@pytest.mark.parametrize(
    "left",
    [
        force(2, "legion", 1, PEOPLE, wine=9),
        force(2, "legion", 1, troops(4), crowns=900),
        force(2, "fleet", 1, merchantman=1),
        town(2, 1),
    ],
)
def test_marching_off_warns_of_what_is_left_with_too_few_fighters(left):
    realm = camp(left)
    assert f"This leaves {realm[2].label} at 1,1 with too few fighters" in words(realm, LEAVE)
    assert "This leaves" not in words(realm)


@pytest.mark.parametrize(
    "lines",
    [
        ["ASSIGN 1/1 2/1 5", LEAVE],
        ["SPLIT 1 SLOT 1 5", LEAVE],
        [LEAVE, "MOVE 2 normal E"],
        ["MOVE 2 normal E"],
        ["MOVE 1 normal E W"],
        ["MERGE 2 1", LEAVE],
    ],
)
def test_no_warning_if_fighters_stay_or_nothing_does(lines):
    assert "This leaves" not in words(camp(force(2, "legion", 1, PEOPLE, wine=9)), *lines)


def test_the_rest_of_a_split_is_warned_of_once():
    realm = Realm(force(1, "legion", 1, troops(30), PEOPLE, wine=9))
    splits = ["SPLIT 1 SLOT 1 15"] * 2
    told = words(realm, *splits, "MOVE NEW1 normal E", "MOVE NEW2 normal E")
    assert told.count("This leaves Legion 1 at 1,1") == 1


def test_a_journey_that_carries_on_warns_too():
    realm = camp()
    realm.turn("MOVE 1 normal TO 10 1")
    assert "This leaves Legion NEW1" in words(realm, "SPLIT 1 food 5")


@pytest.mark.parametrize(
    "rules",
    [replace(STILL, plunder=None), replace(STILL, campaign=replace(STILL.campaign, peace_turns=3))],
)
def test_no_warning_while_nothing_can_be_captured(rules):
    assert "This leaves" not in words(camp(force(2, "legion", 1, PEOPLE), rules=rules), LEAVE)


@pytest.mark.parametrize(("between", "is_mended"), [(LEAVE, False), ("WAIT", True)])
def test_a_line_after_the_march_does_not_mend_a_force_that_could_not_set_out(between, is_mended):
    realm = camp(town(2, 1, wine=900))
    load, *_ = realm.turn("T6 2 1 wine all", between, "T6 1 2 wine all")
    assert "cannot move" in load.warnings[0]
    assert bool(load.mended) == is_mended
