"""How the autoplayer trades, settles and adventures, in small drawn worlds."""

from msgspec.structs import replace

from legends.autoplay.memory import Memory
from legends.autoplay.plan import Plan
from legends.autoplay.styles import ADVENTURER, CAREFUL, CONQUEROR, DEFENDER, TRADER
from legends.engine.adventure.lairs import make_lair
from legends.engine.adventure.rumours import learn, rumour_of
from legends.engine.events import Events
from legends.engine.record import TurnRecord
from legends.engine.view import Views
from legends.world.force import Quote
from legends.world.map import KnownGuard
from legends.world.survey import Survey
from tests.campaign.realm import force, town, troops
from tests.campaign.test_styles import RULES, lines, played, realm_of

CREW = '<population race="human" count="5"/>'
MERCHANT = TRADER._replace(neutrals=0, band=0, merchants=1)


def ship(number, x, **items):
    return force(number, "fleet", x, CREW, merchantman=1, food=30, **items)


def ports(wine, *ships, crowns=0):
    """Towns by their x, with their price of wine. Player 1 has the first; nothing else pays."""
    towns = [town(x + 20, x, owner=1 + (x > 1), crowns=crowns, food=500) for x in wine]
    realm = realm_of(*towns, *ships, row="".join("~."[x in wine] for x in range(1, 15)))
    realm.turn("TREATY 2 trade", rival=["TREATY 1 trade"])
    for x, price in wine.items():
        prices = {quote.item: 100 for quote in realm[x + 20].market} | {"wine": price}
        realm[x + 20].market = tuple(Quote(item, n, n, n * 9 // 10) for item, n in prices.items())
        realm.world.atlases["player-1"][x, 1] = Survey(realm.world, RULES).at((x, 1))
    return realm


def moves(realm, style=MERCHANT):
    return sorted(line for line in lines(realm, style) if line.startswith("MOVE"))


def test_a_merchant_who_sails_empty_takes_the_crowns_to_buy_with():
    realm = ports({1: 330, 4: 110, 7: 330}, ship(1, 1), crowns=900)
    played(realm, MERCHANT, 3)
    assert realm.world.players[1].profit > 500


def test_two_cargoes_do_not_go_to_glut_one_market():
    realm = ports({1: 110, 5: 300, 9: 300}, ship(1, 7, wine=450), ship(2, 7, wine=450))
    assert {line[-3:] for line in moves(realm)} == {"5 1", "9 1"}


def test_a_merchant_keeps_out_of_waters_where_a_guard_was_seen():
    realm = ports({1: 110, 5: 200, 11: 330}, ship(1, 7, wine=450))
    assert moves(realm) == ["MOVE 1 normal TO 11 1"]
    atlas = realm.world.atlases["player-1"]
    guard = KnownGuard(7, "Watch", 0, "fleet")
    atlas[9, 1] = replace(atlas[9, 1], guards=(guard,), seen=realm.world.turn)
    assert moves(realm) == ["MOVE 1 normal TO 5 1"]


def test_settlers_gather_while_the_town_earns_the_rest_of_the_cost():
    home = town(9, 1, troops(100), people=1000, crowns=600, food=2000, lumber=20, more='walls="3"')
    realm = realm_of(home, row="......")
    assert "shortage" not in played(realm, DEFENDER, 6)
    assert sum(each.is_town for each in realm.world.forces.values()) == 2


def test_an_adventurer_with_four_characters_clears_two_lairs_at_once():
    heroes = [f'<character id="{n}" race="human" level="5"/>' for n in range(1, 5)]
    realm = realm_of(town(9, 5, *heroes, crowns=900, food=900, iron=99))
    for number, x in (30, 2), (40, 8):
        lair = make_lair(RULES.adventure.lairs["burrow"], (x, 1), RULES, iter([number]).__next__)
        realm.world.forces[number] = lair
        learn(realm.world, 1, [rumour_of(lair, 0)])
    played(realm, ADVENTURER, 1)
    assert not realm.world.forces.keys() & {30, 40}


def test_a_town_sells_what_it_will_never_use_and_a_stand_in_does_not():
    realm = realm_of(town(9, 1, troops(100), iron=500, lumber=300, food=900))
    realm.turn()
    assert [line for line in lines(realm, CONQUEROR) if "SELL" in line] == ["SELL 9 iron 40"]
    assert not any("SELL" in line for line in lines(realm, CAREFUL))


def test_a_line_may_deal_at_a_town_that_a_ship_with_no_one_aboard_cannot_see():
    realm = ports({1: 110, 9: 300}, force(1, "fleet", 9, merchantman=1, wine=100))
    result = Views(TurnRecord(realm.world, RULES, Events())).result(1)
    assert 29 not in result.world.forces
    assert Plan(result, MERCHANT, Memory()).order("SELL", 1, "wine", "all")
