"""Raw recruits, and what a forced march costs."""

import pytest
from msgspec.structs import replace

from legends.engine.facts.marches import MarchForced
from tests.campaign.realm import STILL, Realm, force, town, troops

PEOPLE = '<population race="human" count="40"/>'
STORES = {"spear": 40, "crowns": 900, "food": 150}


def raw_terms(realm):
    (battle,) = realm.record.events.battles
    own = (each for each in battle.fighters if each.owner == 1)
    return [(name, n) for each in own for name, n in each.attack.items() if name.startswith("raw")]


@pytest.mark.parametrize(
    "lines",
    [
        ["RECRUIT 1001/1 human 40 spear"],
        ["WAIT", "RECRUIT 1001/1 human 40 spear"],
        ["RECRUIT 1001/1 human 40 spear", "ASSIGN 1001/1 1002/3 all"],
        ["RECRUIT 1001/1 human 40 spear", "SPLIT 1001 SLOT 1 40"],
        ["RECRUIT 1001/1 human 40 spear", "MERGE 1001 1002"],
    ],
)
def test_recruits_are_raw_wherever_the_turns_orders_put_them(lines):
    leader = force(1002, "legion", 2, '<character id="5" race="human"/>')
    foe = force(2002, "legion", 2, troops(5), owner=2)
    realm = Realm(force(1001, "legion", 2, PEOPLE, **STORES), leader, foe)
    assert {each.status for each in realm.turn(*lines, rival=["ATTACK 2002"])} == {"done"}
    assert raw_terms(realm) == [("raw", -5)]


def test_a_mixed_company_is_raw_by_its_share_and_for_one_turn():
    def realm():
        mixed = force(1001, "legion", 2, PEOPLE, troops(60), **STORES)
        return Realm(mixed, force(2002, "legion", 2, troops(5), owner=2))

    now, later = realm(), realm()
    assert "40 raw recruits" in now.forecast("RECRUIT 1001/1 human 40 spear")
    now.turn("RECRUIT 1001/1 human 40 spear", "ATTACK 1001")
    assert raw_terms(now) == [("raw (40 of 100)", -2)]
    later.turn("RECRUIT 1001/1 human 40 spear")
    later.turn("ATTACK 1001")
    assert raw_terms(later) == []


@pytest.mark.parametrize(("x", "terms"), [(1, []), (2, [("raw", -5)])])
def test_recruits_are_not_raw_at_their_own_town(x, terms):
    leader = force(1001, "legion", 1, '<character id="5" race="human"/>')
    realm = Realm(town(2001, 1, **STORES), leader, force(2002, "legion", x, troops(5), owner=2))
    realm.turn("RAISE 1001 human 40 spear", f"MOVE 1001 normal TO {x} 1", "ATTACK 1001")
    assert raw_terms(realm) == terms


def column(rules=STILL, **items):
    wagons = force(1001, "legion", 1, troops(30), PEOPLE, wagon=40, crowns=99, **items)
    return Realm(wagons, force(1002, "legion", 2, '<character id="5" race="human"/>'), rules=rules)


def test_a_forced_march_costs_food_and_goods_and_a_second_costs_stragglers():
    realm = column(food=600, wine=101)
    assert "4 wine (3%" in realm.forecast("MOVE 1001 forced E")
    realm.turn("MOVE 1001 forced E")
    assert (realm[1001].items["food"], realm[1001].items["wine"], realm[1001].heads) == (
        460,
        97,
        70,
    )
    realm.turn("MERGE 1001 1002", "MOVE 1002 forced E")
    (cost,) = realm.record.events.every(MarchForced)
    assert cost.stragglers == {"human": 7, "spear": 3}
    realm.turn()
    realm.turn("MOVE 1002 forced E")
    assert realm[1002].heads == 64


def test_without_the_food_people_straggle_and_characters_go_lame():
    realm = column()
    realm.turn("MOVE 1001 forced E", "MOVE 1002 forced E")
    assert realm[1001].heads == 63
    assert [(each.part, each.turns) for each in realm[1002].characters[5].injuries] == [("leg", 3)]


def test_without_the_rule_a_forced_march_costs_none_of_that():
    realm = column(replace(STILL, campaign=replace(STILL.campaign, forced_march=None)), food=600)
    realm.turn("MOVE 1001 forced E")
    assert (realm[1001].items["food"], realm[1001].footsore) == (530, 0)


@pytest.mark.parametrize(("crew", "left"), [(5, 5), (6, 5), (20, 18)])
def test_stragglers_never_leave_a_fleet_short_of_crew(crew, left):
    people = f'<population race="human" count="{crew}"/>'
    realm = Realm(force(1001, "fleet", 1, people, merchantman=1, food=200), row="~~~~")
    realm.turn("MOVE 1001 forced E")
    realm.turn("MOVE 1001 forced E")
    assert realm[1001].people == left
