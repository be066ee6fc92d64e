"""Terms of trade open markets, and nothing else that a pact gives."""

from msgspec.structs import replace

from tests.campaign.realm import STILL, Realm, force, town, troops
from tests.engine.play import take_view


def agreed(ours, theirs, rules=STILL):
    far = force(2002, "legion", 9, troops(5), owner=2)
    trader = force(1001, "legion", 2, troops(5), wine=5, food=50)
    realm = Realm(trader, town(2001, 2, owner=2), far, rules=rules)
    realm.turn(f"TREATY 2 {ours}", rival=[f"TREATY 1 {theirs}"])
    return realm


def test_they_open_markets_and_keep_the_peace_but_show_no_forces():
    realm = agreed("trade", "pact")
    sale, attack = realm.turn("SELL 1001 wine 1", "ATTACK 1001 2001")
    assert (sale.status, attack.status) == ("done", "refused") and not realm.world.may_trade(1, 2)
    view = take_view(realm.world, realm.rules, 1)
    assert 2002 not in view.forces and (9, 1) not in view.atlases["player-1"]


def test_peace_is_the_lower_offer_and_opens_no_market():
    realm = agreed("trade", "peace")
    assert realm.world.treaty(1, 2) == "peace"
    assert realm.turn("SELL 1001 wine 1")[0].status == "refused"


def test_a_game_without_the_rule_refuses_them():
    rules = replace(STILL, diplomacy=replace(STILL.diplomacy, trade=False))
    (offer,) = agreed("none", "none", rules).turn("TREATY 2 trade")
    assert offer.status == "refused" and "pact" in offer.message
