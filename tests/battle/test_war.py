"""Guards, walls, sieges and augments in the weekly turn."""

import pytest
from lxml import etree

from legends.engine.view import Views
from legends.formats.result.reader import load_result
from tests.campaign.realm import Realm, force, town, troops
from tests.engine.play import result_xml, schema, take_view

RICH = {"crowns": 1000, "lumber": 500, "iron": 100, "food": 2000}
KNIGHT = '<character id="5" race="human" level="9" weapon="sword"/>'


def host(number, x, count, *more, owner=1, extra=""):
    return force(
        number, "legion", x, troops(count), *more, owner=owner, more=extra, food=900, crowns=500
    )


def keep(count=30, walls=2, owner=2):
    return town(2001, 2, troops(count), owner=owner, more=f'walls="{walls}"', **RICH)


def test_a_guard_stands_until_ended_and_attacks_whoever_comes():
    realm = Realm(host(1001, 1, 20), force(1002, "legion", 2, KNIGHT, owner=2))
    realm.turn("GUARD 1001")
    assert not realm.record.events.battles
    realm.turn(rival=["MOVE 1002 normal W"])
    assert realm.record.events.battles[0].side_of(1).attacked
    realm = Realm(host(1001, 1, 50, extra='guarding="true"'), host(1002, 1, 9, owner=2))
    realm.turn("GUARD 1001 none")
    assert not realm.record.events.battles


def test_a_guard_spares_neutrals_and_is_no_gift():
    realm = Realm(host(1001, 1, 50), host(1002, 1, 9, owner=0), host(1003, 1, 9))
    realm.turn("GUARD 1001", "GUARD 1003", "CEDE 1001 2", "GUARD 1003 none")
    assert not realm.record.events.battles and not realm[1001].guarding


def test_fortify_builds_a_course_a_turn_which_all_can_see():
    realm = Realm(keep(walls=1, owner=1), host(1002, 1, 9, owner=2, extra='guarding="true"'))
    assert [each.status for each in realm.turn("FORTIFY 2001", "FORTIFY 2001")] == [
        "done",
        "refused",
    ]
    assert realm[2001].items["lumber"] == 460
    assert take_view(realm.world, realm.rules, 2).forces[2001].walls == 2
    assert not take_view(realm.world, realm.rules, 1).forces[1002].guarding
    realm.turn("FORTIFY 2001")
    assert "no higher" in realm.turn("FORTIFY 2001")[0].message


def test_a_siege_warns_then_wears_the_walls_down_and_ends_when_the_besieger_leaves():
    realm = Realm(host(1001, 2, 30, '<item kind="wagon" count="40"/>'), keep())
    realm.turn("BESIEGE 1001 2001")
    assert (realm[2001].besieged, realm[2001].walls) == (1, 2)
    assert any("lose a course" in each.message for each in realm.record.events.notices[2])
    realm.turn(rival=["FORTIFY 2001"])
    assert (realm[2001].besieged, realm[2001].walls) == (2, 1)
    assert "2 - 1 = 1 course" in realm.told["siege"]
    realm.turn("MOVE 1001 normal W")
    assert (realm[2001].besieged, realm[2001].walls, realm[1001].besieging) == (0, 1, None)


@pytest.mark.parametrize(("besiegers", "garrison"), [(19, 5), (29, 30)])
def test_too_few_cannot_besiege(besiegers, garrison):
    realm = Realm(host(1001, 2, besiegers), keep(garrison))
    realm.turn("BESIEGE 1001 2001")
    assert not realm[2001].besieged and "could not shut in" in realm.told["siege"]


def test_besiege_tells_nothing_of_a_town_that_is_not_on_the_map():
    realm = Realm(host(1001, 1, 30), town(2001, 9, owner=2), host(1002, 1, 5, owner=2))
    ends = realm.turn("BESIEGE 1001 2001", "BESIEGE 1001 1002", "BESIEGE 1001 7777")
    assert len({(each.reason, each.message[4:]) for each in ends}) == 1
    assert ends[0].reason == "no-target"


def test_a_storm_shows_walls_and_hunger_in_the_sums_and_reads_back(tmp_path):
    realm = Realm(host(1001, 2, 200, KNIGHT, extra='hunger="1"'), keep())
    realm.turn("ATTACK 1001 2001")
    xml = etree.fromstring(result_xml(realm.record, 2))
    schema("result").assertValid(xml)
    assert xml.xpath("battle[@wall='15']/fighter[@id='2001/1']/attack[@name='walls']/@value") == [
        "2"
    ]
    assert xml.xpath("battle/fighter[@id='1001/1']/*[@name='hunger']/@value") == ["-3", "-2"]
    (tmp_path / "r.xml").write_bytes(result_xml(realm.record, 2))
    assert load_result(tmp_path / "r.xml").battles == Views(realm.record).result(2).battles
    assert realm[2001].owner == 1 and realm[2001].walls == 2


def test_a_failed_sally_is_fought_in_the_open_and_loses_no_town():
    realm = Realm(host(1001, 2, 200), keep())
    realm.turn(rival=["ATTACK 2001"])
    (battle,) = realm.record.events.battles
    assert (battle.wall, battle.side_of(2).result, realm[2001].owner) == (None, "beaten", 2)


@pytest.mark.parametrize(("soldiers", "owner"), [("", 2), (troops(20), 1)])
def test_only_soldiers_hold_a_town(soldiers, owner):
    realm = Realm(force(1001, "legion", 2, KNIGHT, soldiers), keep(2, walls=0))
    realm.turn("ATTACK 1001 2001")
    assert realm.record.events.battles[0].side_of(1).result == "won"
    assert realm[2001].owner == owner
    assert ("not taken" in realm.told.get("siege", "")) == (owner == 2)


@pytest.mark.parametrize("stance", ["flee", "take-cover", "keep-distance RETREAT 0"])
def test_a_feint_shows_no_garrison(stance):
    realm = Realm(force(1001, "legion", 2, KNIGHT), keep(77))
    realm.turn(f"TACTICS 5 {stance}", "ATTACK 1001 2001")
    assert b"2001/1" not in result_xml(realm.record, 1)
    assert b'<fighter id="5"' in result_xml(realm.record, 2)


def test_an_attack_in_earnest_shows_the_garrison():
    realm = Realm(host(1001, 2, 60), town(2001, 2, troops(150), troops(1, 8), owner=2))
    realm.turn("ATTACK 1001 2001")
    assert b'<fighter id="2001/8"' in result_xml(realm.record, 1)


def test_every_special_move_on_sale_can_be_used_or_is_refused():
    for name, move in Realm().rules.battle.specials.items():
        knight = KNIGHT.replace("sword", move.weapon if move.weapon != "claws" else "sword")
        foes = host(1002, 1, 30, owner=2)
        realm = Realm(town(2001, 1, knight, **RICH), foes)
        (learned,) = realm.turn(f"LEARN 5 {name}")
        if move.weapon == "claws":
            assert learned.reason == "not-offered" and realm[2001].items["crowns"] >= 1000
            continue
        assert len(learned.warnings) == bool(move.augment)
        cures = [warning.partition(": ")[2] for warning in learned.warnings]
        realm.turn(*cures, "TACTICS 5 charge", "ATTACK 2001")
        assert f'special="{name}"'.encode() in result_xml(realm.record, 1)


def test_the_forecast_warns_of_a_besieger_that_will_not_be_there():
    realm = Realm(force(1001, "legion", 1, troops(30)), keep())
    assert "will give up" in realm.forecast("BESIEGE 1001 2001")
    assert "has given up" not in realm.forecast("BESIEGE 1001 2001", "MOVE 1001 normal E")


def test_a_town_lays_no_siege():
    realm = Realm(keep(), town(2002, 1, troops(90)))
    assert realm.turn("BESIEGE 2002 2001")[0].reason.value == "immobile"
