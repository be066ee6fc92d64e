from legends.engine.economy.camps import soldiers_in
from tests.campaign.realm import Realm, force, town, troops
from tests.engine.play import RULES

RICH = {"crowns": 5000, "food": 5000, "lumber": 500}
HERO = '<character id="5" race="human" slot="9"/>'


def taken():
    realm = Realm(town(9, 1, owner=0, **RICH), force(1, "legion", 1, troops(60), food=100))
    realm.turn("ATTACK 1 9")
    assert (realm[9].owner, realm[9].restless) == (1, 4)
    return realm


def test_a_taken_town_gives_few_recruits_cannot_be_ceded_and_settles():
    realm = taken()
    raised, ceded = realm.turn("RAISE 9 human 168 spear", "CEDE 9 2")
    assert soldiers_in(realm[9]) == 20 and "restless" in raised.message
    assert ceded.status == "refused"
    for _ in range(3):
        realm.turn()
    assert not realm[9].restless and "calm" in realm.told


def test_a_town_without_a_garrison_revolts_after_a_warning():
    realm = taken()
    realm.turn("T11 1 9 5", "ASSIGN 1/1 9/1 10", "MOVE 1 normal E")
    assert "will revolt next turn" in realm.told["unrest"] and realm[9].owner == 1
    assert "revolt:" in realm.forecast() and "revolt" not in realm.forecast("MOVE 1 normal W")
    realm.turn()
    assert (realm[9].owner, soldiers_in(realm[9])) == (0, 40)
    assert sorted(soldiers_in(f) for f in realm.world.forces.values() if f.owner == 1) == [10, 50]


def test_one_levy_covers_recruits_and_emigrants():
    realm = Realm(town(9, 1, **RICH), force(1, "legion", 1, HERO))
    outcomes = realm.turn(
        "T1 9/1 human 30", "RAISE 1 human 30", "T9 9 1 human all", "T1 9/1 human 1"
    )
    assert realm[9].population == {"human": 900} and outcomes[-1].status == "refused"


def test_settlers_found_a_town_away_from_others():
    settlers = force(
        1, "legion", 2, '<population race="human" count="300"/>', crowns=800, lumber=200
    )
    realm = Realm(town(9, 1), settlers)
    assert realm.turn("FOUND 1")[0].reason == "range"
    _, founded, given = realm.turn("MOVE 1 normal E", "FOUND 1 Newhaven", "NAME NEW1 Haven")
    assert realm[founded.made].population == {"human": 300} and given.status == "done"


def test_a_beaten_player_has_one_way_back():
    realm = Realm(force(1, "legion", 1, HERO))
    (founded,) = realm.turn("FOUND 1")
    assert realm[founded.made].population == {"human": 400}
    realm.turn(f"CEDE {founded.made} 2")
    assert realm.turn("MOVE 1 normal E E", "FOUND 1")[1].reason == "short"


def test_raise_makes_what_is_missing_as_far_as_the_purse_goes():
    realm = Realm(
        town(9, 1, crowns=999, food=999, spear=10, lumber=15), force(1, "legion", 1, HERO)
    )
    (raised,) = realm.turn("RAISE 1 human 50 spear")
    each = realm.rules.campaign.recipes["spear"]["lumber"]
    assert raised.status == "partial" and soldiers_in(realm[1]) == 10 + 15 // each


def test_merge_and_all_move_everything():
    realm = Realm(
        town(9, 1, people=1),
        force(1, "legion", 1, HERO, troops(5), troops(7, 2, 'weapon="bow"'), iron=3),
        force(2, "legion", 1, troops(4, 3), wagon=1),
    )
    realm.turn("MERGE 1 2", "T6 2 9 all")
    assert 1 not in realm.world.forces and realm[2].characters[5].slot == 9
    assert [each.count for each in realm[2].companies] == [7, 9]
    assert realm[9].items == {"iron": 3, "wagon": 1}


def test_no_refugees_come_to_one_who_ceded_their_last_town():
    realm = Realm(town(9, 9), force(1, "legion", 1, HERO))
    realm.turn("CEDE 9 2")
    assert realm.turn("FOUND 1")[0].reason == "short"


def test_later_lines_can_name_a_teleports_legion_only_where_the_rules_say():
    mage = '<character id="5" race="human" level="5"/>'
    for rules, statuses in ({}, ["done"] * 2), ({"rules": RULES}, ["done", "refused"]):
        realm = Realm(town(9, 1, mage), **rules)
        realm[9].characters[5].skills, realm[9].characters[5].spells = (
            {"magic": 50},
            {"teleport": True},
        )
        assert [each.status for each in realm.turn("CAST 5 26 6 1", "NAME NEW1 Far")] == statuses


def test_giving_all_of_nothing_or_to_oneself_is_refused():
    realm = Realm(town(2001, 1, food=5), force(1001, "legion", 1, troops(1)))
    outcomes = realm.turn("T6 1001 2001 all", "T6 2001 2001 all")
    assert [each.reason.value for each in outcomes] == ["short", "same-holder"]


def test_a_legion_that_gives_a_towns_order_is_told_which_town_to_name():
    realm = Realm(town(9, 1, **RICH), force(1, "legion", 1, HERO), force(2, "legion", 5, troops(5)))
    beside, afar = realm.turn("BUY 1 horse 1", "BUY 2 horse 1")
    assert "only a town can do this. Name Location 9 instead" in beside.message
    assert afar.message.endswith("Name one of yours.")


def test_the_forecast_of_a_hiring_makes_up_no_id():
    told = " ".join(Realm(town(9, 1, **RICH)).forecast("HIRE 9 human", "HIRE 9 human Ann").split())
    assert "A character (new) will be hired" in told and "Ann (new) will be hired" in told
