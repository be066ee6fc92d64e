"""A town pays for lines in their order, shelters its side, and is remembered as it was seen."""

import pytest

from legends.engine.economy.camps import soldiers_in
from legends.engine.view import Views
from legends.formats.result.reader import read_result
from legends.present.briefing import Briefing
from legends.present.sections.sightings import sightings
from tests.campaign.realm import Realm, force, town, troops
from tests.engine.play import result_xml

HERO = (
    '<character id="5" race="human" weapon="sword"><injury part="arm" kind="crippled" turns="3"/>'
)
HERO += "</character>"
CARRIER = '<character id="6" race="human"/>'


def convoy(**purse):
    return Realm(
        town(1, 1, food=600, lumber=99, iron=99),
        force(2, "legion", 2, CARRIER, crowns=900),
        force(3, "legion", 1, HERO, **purse),
    )


@pytest.mark.parametrize(
    "line",
    [
        "RAISE 3 human 50 spear",
        "TRAIN 5 sword",
        "LEARN 5 cleave",
        "HEAL 5",
        "AUGMENT 5 keen",
        "BUY 3 iron 10",
    ],
)
def test_a_line_waits_for_the_town_that_pays(line):
    lines = "MOVE 2 normal W", "T6 2 1 crowns all", line
    assert "REFUSED" not in convoy().forecast(*lines).upper()
    last = convoy().turn(*lines)[-1]
    assert (last.when, last.status) == ("after", "done")


def test_a_buyer_that_needs_no_help_does_not_wait():
    lines = "MOVE 2 normal W", "T6 2 1 crowns all", "BUY 3 iron 10", "MOVE 3 normal E"
    assert [each.status for each in convoy(crowns=99).turn(*lines)] == ["done"] * 4


@pytest.mark.parametrize(
    "above",
    [
        ["MOVE 2 normal W", "RAISE 2 human 50"],
        ["MOVE 2 normal TO 1 1", "L1 6 legion", "RAISE NEW1 human 50"],
    ],
)
def test_a_line_below_does_not_spend_what_a_waiting_line_draws_on(above):
    realm = Realm(town(1, 1, food=600, crowns=113), force(2, "legion", 2, CARRIER))
    *_, raised, bought = realm.turn(*above, "BUY 1 horse all")
    assert (raised.status, bought.when, realm[1].items["horse"]) == ("done", "after", 3)


def test_a_town_that_is_founded_above_pays():
    settlers = '<population race="human" count="300"/>'
    realm = Realm(
        town(1, 9),
        force(2, "legion", 2, settlers, crowns=900, lumber=150),
        force(3, "legion", 1, HERO),
    )
    last = realm.turn("MOVE 2 normal W", "FOUND 2", "T6 2 NEW1 crowns all", "HEAL 5")[-1]
    assert (last.when, last.status) == ("after", "done")


def test_a_besieged_town_buys_and_sells_nothing_but_uses_what_it_has():
    realm = Realm(town(1, 1, more='besieged="1"', food=900, crowns=900, lumber=9, horse=4))
    lines = "BUY 1 horse 5", "BUY 1 iron 5", "SELL 1 food 5", "RAISE 1 human 9 spear horse"
    *trades, raised = realm.turn(*lines)
    assert [(each.reason, "under siege" in each.message) for each in trades] == [
        ("no-town", True)
    ] * 3
    assert (raised.status, soldiers_in(realm[1])) == ("partial", 4)
    assert "buy no mounts" in raised.message


@pytest.mark.parametrize(
    "walls, mine, theirs, within",
    [
        (2, [], ["ATTACK 9 1"], {1, 2}),
        (0, [], ["ATTACK 9 2"], {1, 2}),
        (2, ["ATTACK 1"], [], set()),
    ],
)
def test_all_who_fight_from_within_a_town_have_its_bonus(walls, mine, theirs, within):
    realm = Realm(
        town(1, 1, troops(20), more=f'walls="{walls}"'),
        force(2, "legion", 1, troops(20)),
        force(9, "legion", 1, troops(20), owner=2),
    )
    realm.turn(*mine, rival=theirs)
    (battle,) = realm.record.events.battles
    assert {f.force for f in battle.fighters if f.attack.get("garrison") == 1} == within


def test_a_town_that_was_passed_is_remembered_as_it_then_was():
    rider = '<character id="5" race="human" mount="horse"/>'
    realm = Realm(
        force(1, "legion", 1, rider),
        town(9, 3, owner=2, more='walls="2"', crowns=99, lumber=99, iron=99),
    )
    realm.turn("MOVE 1 normal E E E E E")
    realm.turn("WAIT", rival=["FORTIFY 9"])
    assert realm[9].walls == 3
    result = read_result(result_xml(realm.record, 1), "player-1.xml")
    assert result.world == Views(realm.record).result(1).world
    (known,) = result.world.atlases["player-1"][3, 1].towns
    assert (known.size, known.walls) == ("large", 2)
    assert "turn 1: large, walls 2" in str(list(sightings(Briefing(result))))


def test_a_town_that_revolts_is_off_its_old_owners_guard():
    realm = Realm(town(1, 1, more='restless="2" unruly="true" guarding="true"'))
    realm.turn("WAIT")
    assert (realm[1].owner, realm[1].guarding) == (0, False)
