"""Hunger, owed pay and weariness stay with the creatures, whatever force they are in."""

import pytest
from msgspec.structs import replace

from legends.engine.economy.camps import soldiers_in
from legends.engine.economy.ledger import census
from tests.campaign.realm import Realm, force, town, troops

FOE = force(9, "legion", 3, troops(40), owner=2, food=80, crowns=99)
PEOPLE = '<population race="human" count="100"/>'


def hero(number, **items):
    held = "".join(f'<item kind="{kind}" count="{n}"/>' for kind, n in items.items())
    return f'<character id="{number}" race="human">{held}</character>'


def ally(realm):
    players = realm.world.players
    players[1] = replace(players[1], treaties={2: "pact"})
    players[2] = replace(players[2], treaties={1: "pact"})


def marked(realm, term):
    """The heads of each of player 1's fighters that has that term in its AV."""
    (battle,) = realm.record.events.battles
    return sorted(f.heads for f in battle.fighters if f.owner == 1 and term in f.attack)


@pytest.mark.parametrize(
    "lines",
    [
        ["WAIT"],
        ["T6 1 2 wardrake all"],
        ["T6 1 2 all"],
        ["T6 1 5 wardrake all", "T11 1 2 5"],
        ["T6 1 5 wardrake all", "L1 5 fleet"],
        ["T6 1 5 wardrake all", "T11 1 3 5"],
        ["T6 1 3 wardrake all"],
        ["MERGE 1 2"],
        ["CEDE 1 2"],
        ["T6 1 2 wardrake 1"] * 40,
    ],
)
def test_a_starving_herd_loses_as_many_however_it_is_handed_on(lines):
    realm = Realm(
        force(1, "legion", 1, hero(5), more='hunger="200"', wardrake=40),
        force(2, "legion", 1, hero(6)),
        force(3, "legion", 1, hero(7), owner=2),
    )
    ally(realm)
    assert {each.status for each in realm.turn(*lines)} == {"done"}
    assert census(realm.world)["wardrake"] == 28


def test_a_guests_herd_goes_hungry_and_then_starves_unless_its_owner_feeds_it():
    guest = hero(5, horse=10).replace("race=", 'owner="1" race=')
    realm = Realm(force(3, "legion", 1, guest, owner=2, food=50))
    for left in 10, 7:
        ally(realm)
        realm.turn("WAIT")
        assert realm[3].characters[5].items["horse"] == left
    assert realm[3].items["food"] == 50


@pytest.mark.parametrize(
    "lines",
    [
        ["ASSIGN 1/1 2/1 all"],
        ["ASSIGN 1/1 2/2 all"],
        ["MERGE 1 2"],
        ["MERGE 2 1"],
        ["ASSIGN 1/1 2/1 all", "ASSIGN 2/1 1/1 100"],
    ],
)
def test_hunger_is_neither_thinned_nor_spread_by_mixing(lines):
    realm = Realm(
        force(1, "legion", 1, troops(100), more='hunger="100"', crowns=999),
        force(2, "legion", 1, troops(900)),
    )
    realm.turn(*lines)
    assert census(realm.world)["human"] == 970


def test_a_small_debt_is_not_carried_off_by_a_few():
    realm = Realm(
        force(1, "legion", 1, troops(100), more='hunger="1"', crowns=99),
        force(2, "legion", 1, hero(5)),
    )
    realm.turn("ASSIGN 1/1 2/1 1")
    assert soldiers_in(realm[1]) == 99 - 30


def test_people_stay_hungry_through_a_town():
    realm = Realm(
        force(1, "legion", 1, PEOPLE, more='hunger="100"'),
        force(2, "legion", 1, hero(5)),
        town(3, 1),
    )
    realm.turn("T9 1 3 human all", "T9 3 2 human 100")
    assert realm[2].population == {"human": 70}


def test_owed_pay_stays_with_the_soldiers_when_people_leave():
    realm = Realm(
        force(1, "legion", 1, troops(100), PEOPLE, more='arrears="1"', food=999),
        force(2, "legion", 1, hero(5)),
    )
    realm.turn("T9 1 2 human all")
    assert soldiers_in(realm[1]) == 70


def test_a_warning_goes_with_the_soldiers():
    realm = Realm(force(1, "legion", 1, troops(100), crowns=99), force(2, "legion", 2, hero(5)))
    realm.turn("MOVE 1 normal E", "ASSIGN 1/1 2/1 all")
    assert realm[2].is_weakened


@pytest.mark.parametrize(
    "lines, weary",
    [
        ([], [1, 30]),
        (["ASSIGN 1/1 2/2 all"], [1, 30]),
        (["ASSIGN 2/1 1/2 all", "T11 2 1 6"], [1, 30]),
        (["ASSIGN 1/1 2/1 1"], [1, 21, 29]),
        (["MERGE 1 2"], [1, 50]),
        (["L1 5 legion", "ASSIGN 1/1 NEW1/1 all"], [1, 30]),
        (["DISBAND 1/1 all", "T9 1 2 human all", "T1 2/2 human 30"], [1, 30]),
        (["T6 1 2 horse all", "T1 2/2 human 10 horse"], [1, 10, 30]),
        (["T6 1 6 horse 1", "EQUIP 6 horse"], [1, 1, 30]),
    ],
)
def test_weariness_is_on_those_who_marched_and_on_no_others(lines, weary):
    realm = Realm(
        force(1, "legion", 2, hero(5), troops(30), horse=10, food=41),
        force(2, "legion", 3, hero(6), troops(20), PEOPLE, food=999, crowns=999),
        FOE,
    )
    outcomes = realm.turn("MOVE 1 forced E", *lines, rival=["ATTACK 9"])
    assert {each.status for each in outcomes} == {"done"}
    assert marked(realm, "forced march") == weary


def test_only_the_hungry_fight_worse():
    realm = Realm(
        force(1, "legion", 3, troops(30), more='hunger="30"'),
        force(2, "legion", 3, troops(20)),
        FOE,
    )
    realm.turn("ASSIGN 1/1 2/2 all", "ASSIGN 2/1 1/1 all", rival=["ATTACK 9"])
    assert marked(realm, "hunger") == [30]


def test_a_starving_gift_does_not_weaken_a_foes_garrison():
    realm = Realm(
        town(1, 3, troops(30), food=99),
        force(9, "legion", 3, troops(40), owner=2, more='hunger="41"', horse=1),
    )
    realm.turn(rival=["T6 9 1 horse 1", "ATTACK 9 1"])
    assert marked(realm, "hunger") == []


def test_a_beaten_garrison_takes_its_hunger_away():
    flee = troops(100).replace("</slot>", '<tactics stance="flee"/></slot>')
    realm = Realm(town(1, 3, flee, more='hunger="100"'), FOE)
    realm.turn(rival=["ATTACK 9 1"])
    assert realm[1].owner == 2
    assert [n.kind for n in realm.record.events.notices[1] if "short of food again" in n.message]
