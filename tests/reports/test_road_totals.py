"""The GM's totals count each rule of the roads."""

from legends.present.blocks import Paragraph
from legends.present.gm_report import gm_report, gm_scene
from tests.campaign.realm import Realm, force, town, troops
from tests.campaign.test_markets import wine
from tests.campaign.test_trade_routes import CREW, ROUTE, coast


def counted(realm):
    report = gm_report(realm.record, gm_scene(realm.record))
    (totals,) = (each for each in report.sections if each.kind == "totals")
    return [block.text for block in totals.blocks if isinstance(block, Paragraph)]


def army(number, x, soldiers, owner=1):
    return force(number, "legion", x, troops(soldiers), owner=owner, food=soldiers, crowns=99)


def test_splits_are_counted_but_not_one_that_is_refused():
    realm = Realm(army(1, 1, 30), army(2, 9, 30, owner=2))
    realm.turn()
    assert counted(realm) == []
    realm.turn("SPLIT 1 SLOT 1 5", "SPLIT 1 wine 5", rival=["SPLIT 2 SLOT 1 5"])
    assert counted(realm) == ["SPLIT made 2 forces."]


def test_routes_are_counted():
    realm = coast()
    realm.turn(ROUTE)
    assert counted(realm) == ["Trade routes dealt at 2 stops, and 0 ended."]


def test_terms_of_trade_are_counted_once_both_offer_them():
    realm = Realm(army(1, 1, 30), army(2, 9, 30, owner=2))
    realm.turn("TREATY 2 trade")
    assert counted(realm) == []
    realm.turn(rival=["TREATY 1 trade"])
    assert counted(realm) == ["Terms of trade hold between 1 pair of sides."]


def test_a_halt_a_closed_market_and_a_capture_are_counted():
    trader = force(1, "legion", 1, CREW, crowns=500)
    realm = Realm(trader, army(2, 2, 30, owner=2), town(9, 2, wine(120), owner=0))
    realm.turn("MOVE 1 normal E E", "BUY 1 wine 1", rival=["GUARD 2"])
    assert counted(realm) == [
        "Guards halted 1 force.",
        "Guards barred 1 order, such as for a deal at a market.",
        "As plunder, 500 crowns changed hands, and 10 humans went to waste.",
        "Victors captured 1 force.",
    ]
