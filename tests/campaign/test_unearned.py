"""What comes from another side scores nothing, however friends pass it about."""

import pytest
from lxml import etree
from msgspec.structs import replace

from legends.engine.economy.scoring import tallies
from legends.engine.victory.history import position_in
from legends.engine.view import Views
from legends.formats.world.reader import read_world
from legends.formats.world.writer import write_world
from legends.world.world import Faction
from tests.campaign.realm import Realm, force, town, troops
from tests.campaign.test_plunder import UNFED, people
from tests.engine.play import result_xml, schema

HERO = '<character id="9" race="human"/>'
WAYS = {  # by which force 1 gets what force 2 has: its owner's lines, and the friend's
    "plunder": [(["ATTACK 1 2"], [])],
    "gift": [(["TREATY 2 pact"], ["TREATY 1 pact"]), ([], ["T6 2 1 all"])],
    "cession": [([], ["CEDE 2 1"]), (["MERGE 2 1"], [])],
}


def friends(way, rules=UNFED):
    """Player 1 has bought 20 wine that lies far away, and gets 20 more and 1,000 crowns."""
    realm = Realm(
        force(1, "legion", 2, troops(30), HERO),
        force(2, "legion", 2, people(20), owner=2, wine=20, crowns=1000),
        town(3, 2, owner=0),
        force(4, "legion", 3, people(5), wagon=2, wine=20),
        rules=rules,
    )
    realm.world.players[1] = replace(realm.world.players[1], bought={"wine": 20})
    for lines, rival in WAYS[way]:
        realm.turn(*lines, rival=rival)
    assert realm[1].items == {"wine": 20, "crowns": 1000}
    return realm


def wealth(realm, player=1):
    whole = tallies(realm.world, realm.rules)[player].wealth
    assert position_in(Views(realm.record).result(player)).wealth == whole
    return whole


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    "lines",
    [
        ["SELL 1 wine all"],
        ["SPLIT 1 wine all SLOT 1 25", "SELL NEW1 wine all"],
        ["T6 1 9 wine all", "T6 9 1 wine all", "SELL 1 wine all"],
        ["SPLIT 1 SLOT 1 5", "MERGE 1 NEW1", "SELL NEW1 wine all"],
    ],
)
def test_neither_the_wares_nor_the_crowns_score(way, lines):
    realm = friends(way)
    sale = realm.turn(*lines)[-1]
    me = realm.world.players[1]
    assert "Unearned wares score nothing: 20 of these" in sale.message
    assert (me.profit, me.bought, wealth(realm)) == (0, {"wine": 20}, 0)
    assert me.unearned == tallies(realm.world, UNFED)[1].crowns > 1000


@pytest.mark.parametrize("way", WAYS)
def test_wares_that_were_bought_and_carried_still_score(way):
    realm = friends(way)
    realm.turn("MOVE 4 normal W", "SELL 4 wine all")
    assert realm.world.players[1].profit == realm[4].items["crowns"] > 0


def test_gifts_score_as_ever_in_a_game_without_plunder():
    realm = friends("gift", replace(UNFED, plunder=None))
    realm.turn("SELL 1 wine all")
    assert realm.world.players[1].profit > 0 and wealth(realm) == 5 + 2
    assert b"unearned" not in write_world(realm.world, realm.rules)


def test_a_loan_scores_for_no_one_until_it_is_repaid():
    realm = friends("gift")
    assert (wealth(realm), wealth(realm, 2)) == (0, 0)
    realm.turn("T6 1 2 crowns 1000")
    assert (wealth(realm), wealth(realm, 2)) == (0, 5)


def test_an_ally_is_handed_only_the_unearned_part_as_unearned():
    realm = Realm(force(1, "legion", 2, people(1), crowns=1000), town(2, 2, owner=2), rules=UNFED)
    for number, player in realm.world.players.items():
        realm.world.players[number] = replace(player, faction=1, unearned=400 * (number == 1))
    realm.world.factions, realm.world.atlases = {1: Faction(1, "League")}, {}
    realm.turn("T6 1 2 crowns 1000")
    assert [each.unearned for each in realm.world.players.values()] == [0, 400]


@pytest.mark.parametrize(("owner", "points"), [(2, 0), (0, 2)])
def test_crowns_left_in_a_town_for_a_friend_to_take_score_nothing(owner, points):
    realm = Realm(
        force(1, "legion", 1, troops(30)),
        force(2, "legion", 2, people(1), owner=2, crowns=1000),
        town(3, 2, owner=owner, crowns=400),
        rules=UNFED,
    )
    realm.turn("MOVE 1 normal E", "ATTACK 1 3", rival=["T6 2 3 crowns all", "MOVE 2 normal E"])
    assert (realm[3].owner, realm[3].items["crowns"], wealth(realm)) == (1, 1400, points)


def test_the_count_is_stored_and_is_a_secret():
    realm = friends("gift")
    assert realm[1].unearned == {"wine": 20}
    assert read_world(write_world(realm.world, UNFED), "world.xml", UNFED) == realm.world
    schema("result").assertValid(etree.fromstring(result_xml(realm.record, 1)))
    seen = Views(realm.record).view(2)
    assert not seen.forces[1].unearned and not seen.players[1].unearned
