"""How the autoplayer shares out its soldiers, and hunts cargo."""

import pytest
from msgspec.structs import replace

from benchmarks.balance import MATCHES, SEATS, minds_for
from legends.autoplay.levels import EASY, HARD
from legends.autoplay.plan import Plan
from legends.autoplay.settlers import settle
from legends.autoplay.styles import ADVENTURER, CONQUEROR, DEFENDER, RAIDER, TRADER
from legends.autoplay.war.lanes import calling_places
from legends.engine.combat.spying import spying_skill
from legends.engine.economy.camps import soldiers_in
from tests.campaign.realm import force, town, troops
from tests.campaign.test_rival import GALLEY, RICH, Duel
from tests.campaign.test_styles import CREW, RULES, STEWARD, SWORDS

RIDERS = f'{SWORDS} mount="wardrake"'
ROBBER = RAIDER._replace(neutrals=0, rivals=0, hunts=False, band=0)


def at_turn(turn, duel):
    duel.realm.world.turn = turn
    return duel


def attacked(duel):
    return [int(line.split()[2]) for line in duel.orders() if line.startswith("ATTACK")]


def test_one_town_sends_an_army_to_each_of_two_neutral_towns():
    neutrals = (town(n, x, troops(20), owner=0) for n, x in ((7, 2), (8, 8)))
    duel = Duel(CONQUEROR, town(9, 5, troops(150, kit=SWORDS), **RICH), *neutrals)
    duel.turn()
    assert (duel.realm[7].owner, duel.realm[8].owner) == (1, 1)
    names = [each.name for each in duel.realm.world.forces.values()]
    assert len(set(names)) == len(names)


def test_an_army_that_comes_home_joins_the_town():
    duel = Duel(CONQUEROR, town(9, 1, **RICH), force(1, "legion", 1, troops(30), wagon=2))
    duel.turn()
    assert 1 not in duel.realm.world.forces and duel.realm[9].items["wagon"] == 2


@pytest.mark.parametrize(("style", "raised"), [(RAIDER, True), (RAIDER.at(EASY), False)])
def test_riders_are_raised_from_the_normal_level_up(style, raised):
    duel = at_turn(5, Duel(style, town(9, 1, troops(70), **RICH), row="...."))
    duel.turn()
    assert any(each.mount == "wardrake" for each in duel.realm[9].companies) == raised


@pytest.mark.parametrize(("crowns", "raised"), [(700, False), (3000, True)])
def test_idle_crowns_buy_riders_beyond_the_usual_share(crowns, raised):
    soldiers = troops(100), troops(10, 2, RIDERS)
    home = town(9, 1, *soldiers, more='walls="3"', crowns=crowns, food=3000, iron=100)
    duel = at_turn(5, Duel(ADVENTURER._replace(band=0, settles=0), home, row="...."))
    assert any("wardrake" in line for line in duel.orders()) == raised


def test_the_riders_of_two_towns_storm_together_across_the_sea():
    homes = (town(n, x, troops(18, kit=RIDERS), **RICH) for n, x in ((7, 1), (9, 13)))
    foe = town(8, 7, troops(50, kit=SWORDS), owner=2, more='walls="1"', **RICH)
    duel = Duel(RAIDER, *homes, foe, row="d~~~~~d~~~~~d")
    assert attacked(duel) == [8, 8]
    duel.turn()
    assert duel.realm[8].owner == 1


def test_two_towns_relieve_a_third_together():
    homes = (town(n, x, troops(160, kit=SWORDS), **RICH) for n, x in ((7, 1), (9, 5)))
    besieged = town(8, 3, troops(40), more='walls="3"', food=900)
    foe = force(2, "legion", 3, troops(110, kit=SWORDS), owner=2, food=900, crowns=99)
    duel = Duel(CONQUEROR, *homes, besieged, foe)
    duel.realm.turn(rival=["BESIEGE 2 8"])
    duel.turn()
    assert not duel.realm[8].besieged


def test_riders_do_not_attack_at_sea_where_no_one_rides():
    blockade = force(2, "fleet", 2, GALLEY, owner=2, food=200, crowns=99)
    duel = Duel(RAIDER, town(9, 1, troops(20, kit=RIDERS), food=900), blockade, row="d~~~d")
    duel.realm.turn(rival=["GUARD 2"])
    assert not [line for line in duel.orders() if line.startswith("MOVE")]


@pytest.mark.parametrize(("turn", "targets"), [(0, [8]), (12, [])])
def test_a_neutral_town_that_it_has_long_not_seen_may_be_a_players(turn, targets):
    army = force(1, "legion", 1, troops(60, kit=SWORDS), food=140, crowns=99)
    assert (
        attacked(at_turn(turn, Duel(CONQUEROR, army, town(9, 16), town(8, 4, owner=0)))) == targets
    )


@pytest.mark.parametrize(("seen", "targets"), [(19, [8]), (5, [])])
def test_a_town_that_it_has_long_not_seen_may_have_built_walls(seen, targets):
    army = force(1, "legion", 1, troops(200, kit=SWORDS), food=400, crowns=99)
    duel = at_turn(20, Duel(RAIDER, army, town(9, 16), town(8, 4, owner=2)))
    atlas = duel.realm.world.atlases["player-1"]
    atlas[4, 1] = replace(atlas[4, 1], seen=seen)
    assert attacked(duel) == targets


def test_the_heroes_of_a_battle_are_remembered_with_their_town():
    hero = '<character id="6" race="human" level="10" weapon="sword" mount="wardrake"/>'
    foe = town(8, 2, owner=2, **RICH), force(7, "legion", 2, hero, owner=2)
    duel = Duel(CONQUEROR, town(9, 16), force(1, "legion", 2, troops(20), food=40), *foe)
    duel.realm.turn("ATTACK 1 8")
    duel.orders()
    assert duel.memory.strengths[8].heroes > 40


def test_soldiers_go_to_a_restless_town_that_is_too_weakly_held():
    taken = town(8, 3, more='restless="3"', food=200)
    duel = Duel(CONQUEROR, town(9, 1, troops(120), **RICH), taken)
    duel.turn()
    assert sum(soldiers_in(f) for f in duel.realm.world.forces.values() if f.place == (3, 1)) >= 40


def test_a_poor_restless_town_raises_cheap_soldiers_before_it_builds_walls():
    taken = town(8, 3, troops(22), more='restless="3"', food=200, crowns=110, lumber=60, iron=10)
    duel = Duel(CONQUEROR.at(HARD)._replace(band=0), taken)
    duel.turn()
    assert soldiers_in(duel.realm[8]) >= 40


@pytest.mark.parametrize(("riders", "targets"), [(15, []), (25, [8])])
def test_it_storms_no_town_with_too_few_to_hold_it(riders, targets):
    army = force(1, "legion", 1, troops(riders, kit=RIDERS), food=400, crowns=99)
    prize = town(8, 2, troops(10), owner=0, people=900)
    assert attacked(Duel(CONQUEROR, army, town(9, 16), prize)) == targets


@pytest.mark.parametrize(("x", "guards"), [(2, False), (16, True)])
def test_a_walled_town_within_a_foes_reach_is_not_drawn_out_by_standing_guard(x, guards):
    home = town(9, 1, troops(60, kit=SWORDS), more='walls="2"', food=500)
    assert ("GUARD 9" in Duel(CONQUEROR, home, town(8, x, owner=2)).orders()) == guards


@pytest.mark.parametrize(("escort", "is_taken"), [("", True), (troops(12), False)])
def test_a_lone_rider_meets_an_unescorted_ship_where_it_will_end_its_turn(escort, is_taken):
    rider = force(1, "legion", 2, troops(1, kit=RIDERS), food=30, crowns=9)
    ship = force(2, "fleet", 3, CREW, escort, owner=2, merchantman=1, wine=400, food=50)
    if escort:
        ship = ship.replace("</slot>", '<item kind="merchantman" count="1"/></slot>')
    ports = town(8, 3, owner=2, **RICH), town(7, 13, owner=0)
    duel = Duel(ROBBER, town(9, 1, people=100), rider, ship, *ports, row="..d~~~~~~~~~d")
    duel.turn("MOVE 2 normal TO 13 1")
    assert (2 not in duel.realm.world.forces) == is_taken
    assert duel.realm[1].companies


@pytest.mark.parametrize(("host", "is_taken"), [(0, True), (2, False)])
def test_a_lone_rider_takes_a_ship_in_a_port_that_is_not_its_owners(host, is_taken):
    rider = force(1, "legion", 2, troops(1, kit=RIDERS), food=30, crowns=9)
    ship = force(2, "fleet", 3, CREW, owner=2, merchantman=1, wine=400, food=50)
    ports = town(8, 3, owner=2, **RICH), town(7, 6, troops(50), owner=host, **RICH)
    duel = at_turn(15, Duel(ROBBER, town(9, 1, people=100), rider, ship, *ports, row="..d~~d"))
    assert ("ATTACK 1 2" in duel.turn("MOVE 2 normal TO 6 1")) == is_taken
    assert (2 not in duel.realm.world.forces) == is_taken
    assert duel.realm[1].companies


def test_it_still_looks_for_an_unescorted_trader_that_it_saw_long_ago():
    ports = town(7, 5, owner=0), town(8, 9, owner=0)
    duel = at_turn(15, Duel(ROBBER, town(9, 1), *ports, row="d~~~d~~~d"))
    duel.memory.unescorted = {2: 3}
    duel.memory.learn(duel.result())
    assert sorted(calling_places(Plan(duel.result(), ROBBER, duel.memory))) == [(5, 1), (9, 1)]


@pytest.mark.parametrize(
    ("lumber", "walls", "builds"), [(99, 1, True), (0, 1, False), (0, 0, True)]
)
def test_a_merchant_buys_lumber_only_for_its_first_wall(lumber, walls, builds):
    stores = RICH | {"lumber": lumber}
    home = town(9, 1, troops(120), more=f'walls="{walls}"', **stores)
    assert ("FORTIFY 9" in at_turn(15, Duel(DEFENDER._replace(settles=0), home)).orders()) == builds


@pytest.mark.parametrize(("lead", "settles"), [(300, True), (50, False)])
def test_a_defender_founds_no_town_that_would_count_too_late(lead, settles):
    duel = at_turn(22, Duel(DEFENDER, town(9, 1, STEWARD, people=2000, **RICH), row="......"))
    result = duel.result()
    table = replace(result.standings, goal=result.standings.sides[0].score + lead)
    plan = Plan(replace(result, standings=table), DEFENDER, duel.memory)
    settle(plan)
    assert ("MIGRATE" in plan.text()) == settles


@pytest.mark.parametrize(("wrongs", "storms"), [({}, []), ({2: 0}, [8])])
def test_a_defender_storms_only_one_who_has_wronged_it(wrongs, storms):
    army = force(1, "legion", 2, troops(300, kit=SWORDS), food=900, wagon=30, crowns=999)
    duel = Duel(DEFENDER, town(9, 1, people=100), army, town(8, 3, owner=2))
    duel.memory.wrongs = wrongs
    assert attacked(duel) == storms


@pytest.mark.parametrize(("aboard", "terms"), [(CREW, "none"), (troops(12), "trade")])
def test_a_ship_with_no_escort_tempts_a_robber_to_end_its_terms(aboard, terms):
    ship = force(2, "fleet", 2, aboard, owner=2, merchantman=1, food=99, crowns=99)
    duel = at_turn(15, Duel(ADVENTURER, town(9, 1, **RICH), ship, row="d~~~"))
    duel.realm.turn("TREATY 2 trade", rival=["TREATY 1 trade"])
    duel.orders()
    duel.memory.traders = {}
    assert ("TREATY 2 none" in duel.orders()) == (terms == "none")


def test_a_town_trains_a_spotter_who_sails_with_its_privateer():
    home = town(9, 1, STEWARD, troops(120, kit=SWORDS), **RICH)
    ports = town(7, 5, owner=0), town(8, 9, owner=2, **RICH)
    duel = at_turn(2, Duel(ROBBER._replace(privateers=0), home, *ports, row="d~~~d~~~d"))
    duel.turn()
    assert spying_skill(duel.realm[9].characters[5], RULES)
    duel.style, duel.memory.traders = ROBBER, {2: duel.realm.world.turn}
    duel.turn()
    assert [f.kind for f in duel.realm.world.forces.values() if 5 in f.characters] == ["fleet"]


@pytest.mark.parametrize(("style", "terms"), [(TRADER, "peace"), (ADVENTURER, "none")])
def test_only_one_with_ships_to_lose_takes_a_strangers_peace(style, terms):
    duel = Duel(style, town(9, 1, **RICH), force(7, "legion", 2, troops(1), owner=2))
    duel.turn("TREATY 1 peace")
    duel.turn()
    assert duel.terms == terms


@pytest.mark.parametrize(("style", "terms"), [(CONQUEROR, "none"), (ADVENTURER, "peace")])
def test_a_warlike_style_with_no_one_left_to_fight_ends_a_peace(style, terms):
    duel = at_turn(15, Duel(style, town(9, 1, **RICH), town(8, 2, owner=2, **RICH)))
    duel.realm.turn("TREATY 2 peace", rival=["TREATY 1 peace"])
    duel.turn()
    assert duel.terms == terms


@pytest.mark.parametrize(("wrongs", "guards"), [({}, True), ({2: 0}, False)])
def test_a_small_garrison_digs_in_and_does_not_sally_once_it_has_an_enemy(wrongs, guards):
    duel = Duel(CONQUEROR, town(9, 1, troops(50, kit=SWORDS), food=500))
    duel.memory = replace(duel.memory, wrongs=wrongs)
    lines = duel.orders()
    assert ("GUARD 9" in lines) == guards != ("TACTICS 9/1 take-cover RETREAT 100" in lines)


@pytest.mark.parametrize("match", SEATS)
def test_the_benchmark_gives_each_side_the_same_styles_in_turn(match):
    sides = MATCHES[match].factions or MATCHES[match].players
    games = [[style for _, style, _ in minds_for(match, seed, "")] for seed in range(1, sides + 1)]
    held = [sorted(style for game in games for style in game[side::sides]) for side in range(sides)]
    assert held == held[:1] * sides
