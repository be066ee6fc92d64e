import pytest

from legends.engine.lines.reading import read_order
from tests.campaign.realm import STILL, Realm, force, town, troops
from tests.engine.play import RULES

CAPTAIN = '<character id="5" race="human" slot="1"/>'


def home():
    stores = {"food": 900, "crowns": 500, "wagon": 3, "horse": 9, "galley": 3}
    return Realm(town(8, 1, troops(50), troops(10, 2), CAPTAIN, **stores), row="...~")


def test_one_line_makes_a_force_of_all_that_it_lists_and_it_marches():
    realm = home()
    split, move = realm.turn(
        "SPLIT 8 human 5 wagon 2 horses 4 food 60 SLOT 1 20 SLOT 2 all WITH 5 NAME Salt train",
        "MOVE NEW1 normal E",
    )
    made = realm[split.made]
    assert (split.status, move.status) == ("done", "done")
    assert (made.kind, made.name, made.place) == ("legion", "Salt train", (2, 1))
    assert [each.count for each in made.companies] == [20, 10]
    assert (made.population, made.items["wagon"], made.items["horse"]) == ({"human": 5}, 2, 4)
    assert made.characters[5].slot == 1
    assert [each.count for each in realm[8].companies] == [30] and realm[8].people == 995


def test_ships_make_a_fleet_and_berth_its_soldiers():
    realm = home()
    (split,) = realm.turn("SPLIT 8 galley 3 human 30 food 200 SLOT 1 20")
    fleet = realm[split.made]
    assert (fleet.kind, fleet.slots[1].ships, fleet.items["galley"]) == ("fleet", {"galley": 1}, 2)
    assert not split.warnings
    (again,) = realm.turn(f"SPLIT {fleet.id} galley all SLOT 1 all")
    assert realm[again.made].slots[1].ships == {"galley": 1} and not realm[fleet.id].slots


def test_it_takes_what_there_is_and_no_more_people_than_the_levy():
    realm = home()
    split, migrate = realm.turn("SPLIT 8 human 900 wagon 5 iron 1 SLOT 3 1", "T9 8 NEW1 human 1")
    assert (split.status, migrate.status) == ("partial", "refused")
    assert realm[split.made].people == 1000 * STILL.campaign.towns.levy // 100
    assert all(words in split.message for words in ("3 of the 5 wagons", "no iron", "no soldiers"))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("SPLIT 8", "short"),
        ("SPLIT 8 iron 5 food 0", "short"),
        ("SPLIT 8 food 5 WITH 6", "not-yours"),
        ("SPLIT 8 5 human", "syntax"),
        ("SPLIT 8 food 1,000", "syntax"),
        ("SPLIT 8 SLOT 20 1", "syntax"),
        ("SPLIT 8 SLOT 1 5 20 food", "syntax"),
        ("SPLIT 8 legion human 5", "syntax"),
        ("SPLIT 8 human 5 NAME Scouts horse 5", "syntax"),
        ("SPLIT 8 human 5 NAME Scouts SLOT 1 5", "syntax"),
        ("SPLIT 8 fod 5", "unknown-name"),
    ],
)
def test_a_refused_line_makes_nothing_and_keeps_its_new_number(line, reason):
    realm = home()
    refused, second, named = realm.turn(line, "SPLIT 8 human 1", "NAME NEW2 Second")
    assert (refused.status, refused.reason, named.status) == ("refused", reason, "done")
    assert set(realm.world.forces) == {8, second.made}


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ('SPLIT 8 human 1 NAME "Horse 5"', "Horse 5"),
        ("SPLIT,8,human,1,NAME,Scouts,for the hills", "Scouts"),
        ("ＳＰＬＩＴ ８ human 1 NAME Ｓｃｏｕｔｓ", "Ｓｃｏｕｔｓ"),
    ],
)
def test_the_name_is_kept_as_it_was_meant(line, name):
    realm = home()
    (split,) = realm.turn(line)
    assert realm[split.made].name == name


def test_no_legion_leaves_a_flying_one_at_sea():
    realm = Realm(force(1, "legion", 2, troops(2, kit='mount="pegasus"')), row=".~.")
    assert realm.turn("SPLIT 1 SLOT 1 1")[0].reason == "at-sea"


@pytest.mark.parametrize("line", ["SPLIT 1 food 1", "ROUTE 1 normal TO 1 1 BUY food 1"])
def test_the_published_rules_have_neither_order(line):
    assert read_order(line, RULES).order.reason == "unknown-order"


@pytest.mark.parametrize(
    "parts",
    [
        "SLOT 1 5 food 20 WITH 5 human 2",
        "WITH 5 human 2 SLOT 1 2 food 20 SLOT 1 3 NAME Guard",
        "food 5 SLOT 1 5 human 2 food 15 WITH 5",
    ],
)
def test_its_parts_may_come_in_any_order(parts):
    realm = home()
    (split,) = realm.turn(f"SPLIT 8 {parts}")
    made = realm[split.made]
    assert (split.status, made.heads, made.people, made.items["food"]) == ("done", 8, 2, 20)
