import random

import pytest

from legends.engine.economy.markets import known_markets
from tests.campaign.realm import Realm, force, town, troops
from tests.engine.play import take_view

MERCHANT = '<character id="5" race="human"/>'
CREW = "".join(f'<character id="{n}" race="human"/>' for n in range(11, 16))  # who need no food


def wine(usual):
    return f'<quote item="wine" usual="{usual}" ask="{usual}" bid="{usual * 9 // 10}"/>'


def route(owner=0):
    ship = force(1, "fleet", 1, CREW, merchantman=1, crowns=2000)
    return Realm(town(8, 1, wine(120)), town(9, 4, wine(300), owner=owner), ship, row=".~~.")


def voyage(realm):
    before = realm[1].items["crowns"]
    realm.turn("BUY 1 wine all", "MOVE 1 normal E E E", "SELL 1 wine all")
    realm.turn("MOVE 1 normal W W W")
    return realm[1].items["crowns"] - before


def test_a_laden_merchantman_pays_and_one_route_wears_out():
    realm = route()
    profits = [voyage(realm) for _ in range(5)]
    assert profits[0] == 492 * 270 // 100 - 591  # its crew take the room of eight casks
    assert profits == sorted(profits, reverse=True) and profits[-1] < 0


def test_trade_between_a_players_own_towns_loses():
    assert voyage(route(owner=1)) < 0


@pytest.mark.parametrize("seed", range(5))
def test_no_dealing_at_one_town_pays_even_with_a_partner(seed):
    dice = random.Random(seed)
    realm = Realm(
        town(9, 1, owner=0), *(force(n, "legion", 1, owner=n, crowns=50_000) for n in (1, 2))
    )
    for deed in [*dice.choices(["BUY", "BUY", "SELL"], k=6), *["SELL"] * 6]:
        realm.turn(f"{deed} 1 wine 500", rival=[f"{deed} 2 wine 500"])
    assert realm[1].items == realm[2].items and realm[1].items["crowns"] < 50_000
    assert "wine" not in realm[1].items


def test_a_market_is_only_so_deep_and_a_rivals_is_closed():
    realm = Realm(town(8, 1, crowns=9000), town(9, 2, owner=2), force(1, "legion", 2, iron=5))
    outcomes = realm.turn("BUY 8 iron 30", "BUY 8 iron 30", "SELL 1 iron all", "BUY 8 spear 1")
    assert [each.status for each in outcomes] == ["done", "partial", "refused", "refused"]
    assert realm[8].items["iron"] == 40 and "pact" in outcomes[2].message


def test_mounts_keep_their_price():
    realm = Realm(town(8, 1, crowns=500, food=500))
    realm.turn("BUY 8 horse 2")
    assert realm[8].items["crowns"] == 500 - 2 * realm.rules.campaign.prices["horse"]["crowns"]


def test_prices_are_known_only_as_they_were_seen():
    realm = Realm(
        town(9, 1, wine(200), owner=0),
        town(8, 10, owner=0),
        force(1, "legion", 1, MERCHANT, crowns=99),
        force(2, "legion", 1, owner=2, crowns=5000),
    )
    realm.turn("MOVE 1 normal E E E", rival=["BUY 2 wine 500"])
    (known,) = known_markets(take_view(realm.world, realm.rules, 1), realm.rules)
    assert (known.seen, known.quotes["wine"].ask) == (1, 200)
    assert realm[9].market[-1].ask == 240
    assert "Uncertain" in realm.forecast("MOVE 1 normal W W W", "BUY 1 wine 1")


def test_profit_scores_but_not_on_wares_that_a_friend_paid_for():
    realm = route()
    assert voyage(realm) == realm.world.players[1].profit > 0
    realm = Realm(town(9, 1, owner=0), force(1, "legion", 1, wine=500))
    realm.turn("SELL 1 wine all")
    assert realm[1].items["crowns"] and not realm.world.players[1].profit


def test_buying_all_leaves_room_for_the_crews_food():
    galley = force(1, "fleet", 1, troops(50), galley=1, crowns=999)
    realm = Realm(town(9, 1, food=500), galley, row=".~")
    realm[1].slots[1].ships = {"galley": realm[1].items.pop("galley")}
    realm.turn("BUY 1 wool all", "MOVE 1 normal E")
    assert (realm[1].items["wool"], realm[1].items["food"], realm[1].hunger) == (60, 50, 0)
