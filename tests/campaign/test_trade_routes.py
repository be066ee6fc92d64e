import pytest

from legends.engine.facts.trade_routes import RouteEnded, RouteTraded, StopClosed
from legends.engine.view import Views
from legends.present.blocks import Band, strong
from legends.present.briefing import Briefing
from legends.present.sections.economy import markets_section
from tests.campaign.realm import Realm, force, town, troops
from tests.campaign.test_markets import wine

ROUTE = "ROUTE 1 normal TO 1 1 BUY wine all TO 4 1 SELL wine all"
CREW = '<population race="human" count="10"/>'


def coast(*others, row=".~~.", start=1):
    ship = force(1, "fleet", start, CREW, merchantman=1, crowns=2000, food=300)
    towns = town(8, 1, wine(120), owner=0), town(9, 4, wine(300), owner=0)
    lookouts = force(3, "legion", 1, CREW, food=900), force(4, "legion", 4, CREW, food=900)
    return Realm(*towns, ship, *lookouts, *others, row=row)


def ended(realm):
    return realm.record.events.every(RouteEnded)


def test_a_route_does_what_the_typed_lines_would():
    routed, typed = coast(), coast()
    routed.turn(ROUTE)
    typed.turn("BUY 1 wine all", "MOVE 1 normal TO 4 1", "SELL 1 wine all")
    deals = routed.record.events.every(RouteTraded)
    assert routed[1].items == typed[1].items and routed[9].market == typed[9].market
    assert sum(deal.crowns for deal in deals) == routed[1].items["crowns"] - 2000 > 0
    assert routed.world.players[1].profit == typed.world.players[1].profit


@pytest.mark.parametrize("repeated", [[], [ROUTE]])
def test_it_repeats_until_it_no_longer_pays_and_never_sells_at_a_loss(repeated):
    realm, sales = coast(), []
    realm.turn(ROUTE)
    while realm[1].journey and realm.world.turn < 30:
        sales += [each.crowns for each in realm.record.events.every(RouteTraded)]
        realm.turn(*repeated)
    (end,) = ended(realm)
    assert end.reason == "price" and "no longer pays" in end.words()
    assert len(sales) >= 4
    assert all(cost + takings > 0 for cost, takings in zip(sales[::2], sales[1::2], strict=False))


@pytest.mark.parametrize(
    ("buy", "sell", "place"), [(119, 0, (1, 1)), (120, 271, (4, 1)), (120, 270, None)]
)
def test_a_price_past_its_limit_ends_it_and_is_foreseen(buy, sell, place):
    realm = coast()
    line = f"ROUTE 1 normal TO 1 1 BUY wine all AT {buy} TO 4 1 SELL wine all AT {sell}"
    assert ("will end at" in realm.forecast(line)) == bool(place)
    (outcome,) = realm.turn(line)
    assert [each.place for each in ended(realm)] == [place] * bool(place)
    assert bool(outcome.warnings) == bool(place) == (not realm[1].journey)
    assert ("wine" in realm[1].items) == (place == (4, 1))


def test_it_goes_to_its_first_stop_and_passes_over_a_sale_of_what_it_lacks():
    realm = coast(start=2)
    realm.turn("ROUTE 1 normal TO 4 1 SELL wine all TO 1 1 BUY wine 100")
    assert (realm[1].place, realm[1].journey.goal) == ((4, 1), (1, 1))
    realm.turn()
    assert realm[1].items["wine"] == 100


def test_a_move_ends_it_and_says_so():
    realm = coast()
    realm.turn(ROUTE)
    (move,) = realm.turn("MOVE 1 normal TO 1 1")
    assert "ends the trade route" in move.warnings[0]
    assert not realm[1].journey and "wine" not in realm[1].items


def test_a_closed_market_ends_it():
    realm = coast()
    realm[9].owner = 2
    realm.turn(ROUTE)
    assert [(each.reason, each.place) for each in ended(realm)] == [("no-town", (4, 1))]
    assert "this line" not in ended(realm)[0].why


def test_an_empty_purse_ends_it():
    realm = coast()
    del realm[1].items["crowns"]
    realm.turn(ROUTE)
    assert [(each.reason, each.place) for each in ended(realm)] == [("short", (1, 1))]


def test_a_stop_that_cannot_be_reached_ends_it():
    realm = coast()
    realm[1].kind = "legion"
    del realm[1].items["merchantman"], realm[1].items["food"]
    realm.turn(ROUTE)
    realm.turn() if realm[1].journey else None
    assert [each.reason for each in ended(realm)] == ["no-route"]


def test_a_defeat_ends_it_with_a_notice():
    realm = coast(force(2, "legion", 4, troops(90), owner=2, food=900))
    realm.turn(ROUTE, rival=["ATTACK 2"])
    assert ["beaten" in each.why for each in ended(realm)] == [True]


def test_it_lapses_with_a_force_that_is_ceded():
    realm = coast()
    realm.turn(ROUTE)
    realm.turn("CEDE 1 2")
    assert (realm[1].owner, realm[1].journey, realm[1].place) == (2, None, (4, 1))


@pytest.mark.parametrize(
    ("stops", "reason"),
    [
        ("TO 1 1 BUY wine all SELL wine all", "no-route"),
        ("TO 1 1 BUY wine all TO 1 1 SELL wine all", "no-route"),
        ("TO 1 1 BUY wine all TO 4 1 SELL iron all", "no-route"),
        ("TO 1 1 BUY wine all TO 2 1 SELL wine all", "no-town"),
        ("TO 1 1 BUY sword all TO 4 1 SELL sword all", "not-offered"),
        ("TO 1 1 BUY wine all 130 TO 4 1 SELL wine all", "syntax"),
        ("TO 1 1 BUY wine all AT 1,300 TO 4 1 SELL wine all", "syntax"),
        ("TO 1 1 TO 4 1 SELL wine all", "syntax"),
    ],
)
def test_a_faulty_route_is_refused(stops, reason):
    realm = coast()
    (outcome,) = realm.turn(f"ROUTE 1 normal {stops}")
    assert (outcome.status, outcome.reason, realm[1].journey) == ("refused", reason, None)


def test_the_markets_table_stars_the_best_that_is_open():
    realm = coast(town(7, 5, wine(900), owner=2), row=".~~..")
    realm.turn()
    (section,) = markets_section(Briefing(Views(realm.record).result(1)))
    (table,) = section.blocks
    column = [each.title for each in table.columns].index("Wine")
    cells = [row[column] for row in table.rows if not isinstance(row, Band)]
    assert cells == [strong("120* / 108"), strong("300 / 270*"), "270 – 120 = 150", "900 / 810"]


@pytest.mark.parametrize("place", [2, 4])
def test_a_guard_on_the_way_or_at_the_market_ends_it(place):
    realm = coast(
        force(2, "fleet", place, troops(30), owner=2, more='guarding="true"', galley=1, food=300)
    )
    realm[2].slots[1].ships = {"galley": realm[2].items.pop("galley")}
    realm.turn(ROUTE)
    assert [(each.reason, each.place) for each in ended(realm)] == [("held", (place, 1))]
    assert all(each.crowns < 0 for each in realm.record.events.every(RouteTraded))


def far_market():
    ship = force(1, "fleet", 1, CREW, merchantman=1, crowns=2000, food=300)
    towns = town(8, 1, wine(120), owner=0), town(9, 20, wine(300), owner=0)
    lookout = force(4, "legion", 20, CREW, food=900)
    return Realm(*towns, ship, lookout, force(5, "legion", 1, CREW, owner=2), row=f".{'~' * 18}.")


FAR_ROUTE = "ROUTE 1 normal TO 1 1 BUY wine all TO 20 1 SELL wine all"


def test_a_stop_that_is_known_to_be_closed_is_warned_of_before_setting_out():
    realm = far_market()
    assert "closed to you" not in " ".join(realm.forecast(FAR_ROUTE).split())
    realm[9].owner = 2
    realm.turn()
    assert "20,1, whose market is closed to you" in " ".join(realm.forecast(FAR_ROUTE).split())
    realm.turn("TREATY 2 trade", rival=["TREATY 1 trade"])
    assert "closed to you" not in " ".join(realm.forecast(FAR_ROUTE).split())


@pytest.mark.parametrize("is_seen", [True, False])
def test_a_stop_that_closes_on_the_way_is_told_only_if_it_is_seen(is_seen):
    realm = far_market()
    realm.turn(FAR_ROUTE)
    assert not realm.record.events.every(StopClosed)
    realm[9].owner = 2
    if not is_seen:
        del realm.world.forces[4]
    realm.turn()
    assert [each.place for each in realm.record.events.every(StopClosed)] == [(20, 1)] * is_seen
    assert realm[1].journey
