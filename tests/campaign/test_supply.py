import pytest

from legends.common.faults import LegendsError
from legends.engine.economy.camps import soldiers_in
from legends.engine.turn import opening
from legends.formats.rules_file import read_rules
from tests.campaign.realm import CAMPAIGN, Realm, force, town, troops


def test_an_army_is_warned_then_hungry_and_only_then_deserts():
    realm = Realm(force(1, "legion", 1, troops(100), food=200, crowns=999))
    for words in "only 1 more turn", "goes hungry next turn":
        assert words in realm.forecast()
        realm.turn()
        assert words in realm.told["food"] and not realm[1].hunger
    realm.turn()
    assert (realm[1].hunger, soldiers_in(realm[1])) == (100, 100)
    assert "some will desert" in realm.told["shortage"]
    assert "will lose 30 humans and 30 spears" in realm.forecast()
    realm.turn()
    assert soldiers_in(realm[1]) == 70


def test_hunger_weakens_only_those_who_were_warned_a_turn_before():
    unwarned = Realm(
        town(9, 1, crowns=999, food=900),
        force(1, "legion", 1, troops(100), iron=1880),  # so it has no room for food
        force(2, "legion", 3, troops(5), owner=2, food=99, crowns=99),
    )
    unwarned.turn("MOVE 1 normal E")
    assert unwarned[1].hunger == 100 and "no harm yet" in unwarned.told["shortage"]
    unwarned.turn("MOVE 1 normal E", "ATTACK 1 2")
    (battle,) = unwarned.record.events.battles
    assert all("hunger" not in fighter.attack for fighter in battle.fighters)
    assert unwarned[1].is_weakened and "desertion" in unwarned.told

    warned = Realm(force(1, "legion", 1, troops(100), crowns=999))
    warned.turn()
    assert warned[1].is_weakened


def test_a_camp_forages_once_then_eats_the_towns_food_before_its_own():
    realm = Realm(
        town(9, 1, food=100, crowns=99),
        force(1, "legion", 1, troops(20), food=50),
        force(2, "legion", 1, troops(10, kit='mount="horse"')),
        row="..",
    )
    realm.turn()
    assert realm[9].items == {"crowns": 99 - 5 - 3, "food": 100 - (20 + 10 + 10 - 15)}
    assert realm[1].items == {"food": 50}


@pytest.mark.parametrize(("wagons", "food"), [(0, 235), (4, 385), (20, 600)])
def test_weight_sets_how_much_food_an_army_sets_out_with(wagons, food):
    train = {"wagon": wagons} if wagons else {}
    realm = Realm(town(9, 1, food=900, crowns=99), force(1, "legion", 1, troops(100), **train))
    (move,) = realm.turn("MOVE 1 normal E")
    assert move.march.points == 20 and realm[1].items["food"] == food - 100


def test_the_unpaid_are_warned_and_then_desert():
    realm = Realm(force(1, "legion", 1, troops(40), food=999))
    realm.turn()
    assert (realm[1].arrears, soldiers_in(realm[1])) == (10, 40) and "unpaid" in realm.told[
        "shortage"
    ]
    realm.turn()
    assert soldiers_in(realm[1]) == 28


@pytest.mark.parametrize(
    "trick", [["ASSIGN 1/1 2/1 all"], ["MERGE 1 2"], ["DISBAND 1/1 all", "T9 1 2 human all"]]
)
def test_hunger_is_not_shaken_off_in_a_fresh_force(trick):
    realm = Realm(force(1, "legion", 1, troops(100)), force(2, "legion", 1, crowns=999))
    realm.turn()
    realm.turn(*trick)
    assert realm[2].heads == 70


def test_a_missed_meal_must_be_made_up():
    realm = Realm(force(1, "legion", 1, troops(100), more='hunger="100"', food=250, crowns=99))
    realm.turn()
    assert (realm[1].hunger, realm[1].items["food"]) == (0, 50)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[campaign.supply.fodder]\nhrose = 1", "Did you mean horse"),
        ("[campaign.supply.forage]\nsea = 1", "no land terrain"),
        ("[campaign.markets.wares]\nspear = { price = 900, depth = 9 }", "coin money"),
        ("[campaign.towns.founding]\ngold = 1", "no item"),
    ],
)
def test_faulty_rules_are_refused_with_the_line(text, words):
    with pytest.raises(LegendsError, match=rf"(?s)2.*{words}"):
        read_rules(text, "mine.toml", CAMPAIGN)


def test_a_gm_can_switch_a_system_off():
    rules = read_rules("[campaign]\nsupply = false", "mine.toml", CAMPAIGN)
    assert rules.campaign.supply is None and rules.campaign.markets


def test_the_opening_report_warns_a_force_that_starts_with_no_food():
    realm = Realm(force(1, "legion", 1, troops(100)))
    (warning,) = opening(realm.world, realm.rules)[1].notices[1]
    assert warning.urgent and "goes hungry next turn" in warning.message
