"""What each style does with the campaign's systems, in small drawn worlds."""

import pytest
from msgspec.structs import replace

from benchmarks.trial import GameTally, play
from legends.autoplay import ports
from legends.autoplay.styles import CAREFUL, CONQUEROR, DEFENDER, STYLES, TRADER
from legends.autoplay.writing import write_orders
from legends.engine.economy.camps import soldiers_in
from legends.engine.events import Events
from legends.engine.movement.pace import hindrance
from legends.engine.record import TurnRecord
from legends.engine.view import Views
from legends.formats.rules_file import read_rules
from legends.world.survey import Survey
from legends.worldgen.generate import generate_world
from tests.campaign.realm import CAMPAIGN, Realm, force, town, troops
from tests.engine.chance import some_campaign

RULES = replace(CAMPAIGN, campaign=replace(CAMPAIGN.campaign, peace_turns=0, victory_share=0))
STEWARD = '<character id="5" race="human"/>'
CREW = '<population race="human" count="5"/>'
FAR_HOME = town(9, 16, people=100)
SWORDS = 'weapon="sword" armour="leather"'


def realm_of(*forces, row="d" * 16, players=2):
    """Player 1 knows the whole map."""
    realm = Realm(*forces, row=row, rules=RULES, players=players)
    survey = Survey(realm.world, RULES)
    realm.world.atlases["player-1"] = {(x, 1): survey.at((x, 1)) for x in range(1, len(row) + 1)}
    return realm


def lines(realm, style):
    result = Views(TurnRecord(realm.world, RULES, Events())).result(1)
    return [line for line in write_orders(result, style).splitlines()[3:-1] if line[:1].isalpha()]


def played(realm, style, turns):
    """All that player 1 was told of."""
    told = set()
    for _ in range(turns):
        assert all(each.status != "refused" for each in realm.turn(*lines(realm, style)))
        told |= realm.told.keys()
    return told


def test_a_long_march_takes_wagons_and_the_town_that_it_wins_is_garrisoned():
    home = town(9, 1, STEWARD, troops(200, kit=SWORDS), crowns=900, food=1500, lumber=300, iron=50)
    realm = realm_of(home, town(8, 14, troops(20), owner=0, food=200))
    assert any(line.startswith("BUILD 9 wagon") for line in lines(realm, CONQUEROR))
    told = played(realm, CONQUEROR, 9)
    assert (realm[8].owner, realm[8].restless) == (1, 0)
    assert not told & {"shortage", "desertion"}


def test_an_army_does_not_go_further_than_its_food():
    def sets_out(food):
        army = force(1, "legion", 1, troops(100), food=food, wagon=12, crowns=999)
        return any(
            "TO 14 1" in line
            for line in lines(realm_of(army, FAR_HOME, town(8, 14, owner=0)), CONQUEROR)
        )

    assert sets_out(500) and not sets_out(200)


def test_a_conqueror_too_weak_to_storm_high_walls_lays_siege():
    army = force(1, "legion", 1, troops(120, kit=SWORDS), food=720, wagon=18, crowns=999)
    assert "BESIEGE 1 8" in lines(
        realm_of(army, FAR_HOME, town(8, 2, owner=2, more='walls="3"')), CONQUEROR
    )


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_every_style_mans_a_town_that_a_foe_comes_near(style):
    foe = force(2, "legion", 2, troops(200), owner=2)
    realm = realm_of(town(9, 1, crowns=900, food=900, iron=99, lumber=99), foe)
    played(realm, style, 1)
    assert soldiers_in(realm[9]) >= 50 and realm[9].walls == 1


def test_a_trader_builds_a_merchantman_and_makes_a_profit():
    realm = harbour(town(8, 4, troops(400), owner=0), row="d~~.")
    played(realm, TRADER, 2)
    assert realm.world.players[1].profit > 100


def harbour(*others, row):
    home = town(9, 1, STEWARD, crowns=2000, food=900, lumber=200, iron=20)
    return realm_of(home, *others, row=row)


def merchantmen(realm):
    return [each for each in realm.world.forces.values() if each.kind == "fleet"]


def test_a_trader_who_knows_no_port_seeks_one_with_wares_to_sell():
    realm = harbour(town(8, 9, troops(400), owner=0), row="d~~~~~~~.")
    atlas = realm.world.atlases["player-1"]
    for x in range(3, 10):
        del atlas[x, 1]
    style = TRADER._replace(band=0, neutrals=0)
    played(realm, style, 1)
    (ship,) = merchantmen(realm)
    assert ship.place[0] > 2 and ship.items["salt"] > 100
    for _ in range(5):
        if realm[ship.id].place != (9, 1):
            played(realm, style, 1)
    assert f"SELL {ship.id} salt all" in lines(realm, style)


def test_a_trader_goes_to_see_a_port_that_may_have_fallen():
    realm = harbour(town(8, 4, troops(400), owner=0), row="d~~.")
    realm.turn()
    played(realm, TRADER._replace(neutrals=0), 1)
    assert [ship.place for ship in merchantmen(realm)] == [(4, 1)]


@pytest.mark.parametrize(("aboard", "wool"), [(CREW, 520), (CREW, 495), ("", 500)])
def test_a_full_merchantman_puts_wares_ashore_to_make_room_and_sails(aboard, wool):
    """It is overloaded already, or would be by its food, or by its crew."""
    ship = force(1, "fleet", 1, aboard, merchantman=1, wool=wool)
    home = town(9, 1, STEWARD, people=100, crowns=2000, food=900)
    realm = realm_of(home, ship, town(8, 4, troops(400), owner=0), row="d~~.")
    played(realm, TRADER._replace(band=0, neutrals=0), 1)
    assert realm[1].place == (4, 1) and 480 < realm[1].items["wool"] < wool


def test_a_merchantman_that_is_overloaded_abroad_sells_wares_and_sails():
    ship = force(1, "fleet", 4, CREW, merchantman=1, wool=520, food=30)
    realm = harbour(ship, town(8, 4, troops(400), owner=0), row="d~~.")
    assert hindrance(realm[1], RULES)
    played(realm, TRADER._replace(band=0, neutrals=0), 2)  # the market takes only so much a turn
    assert realm[1].place == (1, 1) and "wool" not in realm[1].items


def test_no_ship_is_built_with_nowhere_to_trade_or_to_seek():
    realm = harbour(row="d~~~")
    played(realm, TRADER, 2)
    assert not merchantmen(realm)


def seeking(*others, known):
    """The lines of a merchantman in its home port, who knows the sea only so far east."""
    ship = force(1, "fleet", 1, CREW, merchantman=1, food=30, crowns=900)
    realm = harbour(ship, *others, row="d~~d" + "~" * 46)
    atlas = realm.world.atlases["player-1"]
    for x in range(known + 1, 51):
        del atlas[x, 1]
    written = lines(realm, TRADER._replace(band=0, neutrals=0))
    return [line.split()[0] for line in written if line.startswith(("BUY 1 ", "MOVE 1 "))]


def test_a_ship_seeks_no_further_than_its_food_and_not_past_a_guard():
    assert seeking(known=6) == ["BUY", "MOVE"]
    assert seeking(known=40) == []
    guard = force(2, "fleet", 2, troops(30), owner=2, more='guarding="true"', galley=1)
    assert seeking(guard, known=6) == []


def test_a_ship_takes_no_sample_that_it_would_only_sell_at_a_known_port(monkeypatch):
    monkeypatch.setattr(ports, "WORTH_A_VOYAGE", 10_000)
    assert seeking(town(8, 4, owner=0), known=6) == ["MOVE"]


def test_a_defender_founds_a_town():
    home = town(9, 1, STEWARD, people=2000, crowns=2000, food=2000, lumber=400)
    realm = realm_of(home, row="......")
    assert "shortage" not in played(realm, DEFENDER, 2)
    assert sum(each.is_town for each in realm.world.forces.values()) == 2


def test_a_stand_in_starts_no_war_and_touches_no_treaty():
    army = force(1, "legion", 1, troops(500), food=3000, wagon=90)
    realm = realm_of(town(9, 1, STEWARD, crowns=5000, food=5000), army, town(8, 2, owner=2))
    realm.turn(rival=["TREATY 1 pact"])
    assert any(line.startswith("ATTACK") for line in lines(realm, CONQUEROR))
    assert {line.split()[0] for line in lines(realm, CAREFUL)} <= {"FORTIFY", "BUY", "RAISE"}


def test_a_stand_in_brings_an_army_home_before_it_starves():
    realm = realm_of(
        town(9, 1, food=900, crowns=900), force(1, "legion", 4, troops(80), food=400, wagon=9)
    )
    assert not any("MOVE" in line for line in lines(realm, CAREFUL))
    assert "shortage" not in played(realm, CAREFUL, 7) and realm[1].place == (1, 1)


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_no_style_breaks_a_peace(style):
    army = force(1, "legion", 1, troops(500), food=3000, wagon=90)
    realm = realm_of(town(9, 1, crowns=999), army, town(8, 2, owner=2))
    realm.turn("TREATY 2 peace", rival=["TREATY 1 peace"])
    played(realm, style, 2)
    assert (realm.world.treaty(1, 2), realm[8].owner) == ("peace", 2)


def every_style(world, rules, turns, shift):
    styles, tally = [*STYLES.values()], GameTally()
    minds = {number: styles[(number + shift) % len(styles)] for number in world.players}
    for record in play(world, rules, turns, minds):
        tally.add(record)
    assert tally.counts["lines"] and not tally.unbalanced


@pytest.mark.parametrize("seed", range(6))
def test_any_style_can_take_over_any_position(seed):
    every_style(some_campaign(seed, RULES)[1], RULES, 3, seed)


def test_it_plays_under_rules_that_lack_its_usual_kit():
    world = generate_world("Trial", 6, None, 1, RULES)
    lacking = '[leave_out]\nitems = ["merchantman", "wardrake", "plate", "skiff"]'
    every_style(world, read_rules(lacking, base=RULES), 4, 0)
