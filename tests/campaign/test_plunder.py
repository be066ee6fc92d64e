"""Plunder, prizes and crews."""

from collections import Counter
from random import Random

import pytest
from lxml import etree
from msgspec.structs import replace

from legends.engine.facts.plunder import Plundered, PlunderTaken, SpoilsDivided
from legends.engine.forecast import forecast
from legends.engine.movement.pace import hindrance, pace
from legends.engine.view import Views
from legends.formats.world.reader import read_world
from legends.formats.world.writer import write_world
from legends.world.crews import crew_needed, hands, ships_of
from legends.world.force import Journey, Mode
from legends.worldgen.generate import generate_world
from tests.campaign.realm import CAMPAIGN, STILL, Realm, force, town, troops
from tests.engine.play import result_xml, schema, take_view

UNFED = replace(STILL, campaign=replace(STILL.campaign, supply=None))
SEA = "~~~~~"


def people(count):
    return f'<population race="human" count="{count}"/>'


def aboard(count, ship="galley", ships=1):
    soldiers = f'<soldiers race="human" count="{count}" weapon="spear"/>'
    return f'<slot number="1">{soldiers}<item kind="{ship}" count="{ships}"/></slot>'


def raid(*forces, lines=(), rules=UNFED, rival=(), **more):
    realm = Realm(*forces, rules=rules, **more)
    realm.turn(*lines, "ATTACK 1", rival=rival)
    return realm


def told(realm, player, kind):
    notices = realm.record.events.notices.get(player, [])
    return [each.fact for each in notices if isinstance(each.fact, kind)]


def train(*inside, **items):
    return force(2, "legion", 2, people(20), *inside, owner=2, **items)


def test_wagons_are_taken_first_and_then_the_dearest_for_its_weight():
    realm = raid(force(1, "legion", 2, troops(10)), train(wagon=1, wine=20, salt=9, crowns=70))
    assert realm[1].items == {"crowns": 70, "wagon": 1, "wine": 20, "salt": 4}
    assert 2 not in realm.world.forces
    assert realm.record.events.ledger.lost == {"human": 20, "salt": 5}
    assert "940 + 1 × 1,500 - 20 × 100 - 4 × 100 = 40" in realm.told["plunder"]


def test_nothing_is_lost_where_the_rule_is_off():
    rules = replace(UNFED, plunder=None)
    realm = raid(force(1, "legion", 2, troops(10)), train(wine=20), rules=rules)
    assert (realm[2].items, realm[2].people) == ({"wine": 20}, 20)


def test_what_is_forgone_is_left_and_the_order_stands():
    forces = force(1, "legion", 2, troops(10)), train(horse=3, wine=20, salt=9)
    realm = raid(*forces, lines=["FORGO 1 wine horse"])
    assert realm[1].items == {"salt": 9}
    assert read_world(write_world(realm.world, UNFED), "w.xml", UNFED) == realm.world
    schema("result").assertValid(etree.fromstring(result_xml(realm.record, 1)))
    realm.turn("FORGO 1")
    assert realm[1].forgone == ()


def test_a_force_that_gets_away_loses_half_even_of_what_a_character_holds():
    hero = '<character id="9" race="human"><item kind="crowns" count="101"/></character>'
    forces = force(1, "legion", 2, troops(30)), train(troops(30), hero, wine=5)
    realm = raid(*forces, rival=["TACTICS 2/1 flee", "TACTICS 9 flee"])
    assert realm[1].items == {"crowns": 51, "wine": 3}
    assert (realm[2].items, realm[2].people) == ({"wine": 2}, 10)


def test_a_lone_rider_who_flees_is_captured():
    scout = force(2, "legion", 2, troops(1, kit='mount="pegasus"'), owner=2)
    realm = raid(force(1, "legion", 2, troops(5)), scout, rival=["TACTICS 2/1 flee"])
    assert 2 not in realm.world.forces


def test_fliers_take_only_what_they_can_fly_with():
    fliers = force(1, "legion", 2, troops(4, kit='mount="pegasus"'))
    realm = raid(fliers, train(horse=2, wine=50))
    assert realm[1].items == {"wine": 10}
    assert pace(realm[1], Mode.FLY, UNFED).points


def test_untended_ships_are_taken_as_far_as_they_can_be_crewed():
    prize = force(2, "fleet", 2, owner=2, merchantman=3, wine=1500)
    realm = raid(force(1, "fleet", 2, aboard(12)), prize, row=SEA)
    assert realm[1].items == {"merchantman": 1, "wine": 600}
    assert realm.record.events.ledger.lost == {"merchantman": 2, "wine": 900}
    assert hindrance(realm[1], UNFED) is None


def test_the_forecast_tells_of_room_for_plunder_and_of_an_unarmed_force_in_danger():
    raiders, traders = force(1, "legion", 2, troops(10)), force(3, "legion", 1, people(5))
    words = Realm(raiders, traders, train(), rules=UNFED).forecast("ATTACK 1", "MOVE 3 normal E")
    words = " ".join(words.split())
    assert "room for 940 of plunder" in words and "may be captured" in words


def test_a_fleet_short_of_crew_sails_slowly_and_one_with_none_lies_still():
    realm = Realm(force(1, "fleet", 1, people(1), merchantman=1), row=SEA, rules=UNFED)
    assert "for want of 4 hands" in " ".join(realm.forecast("MOVE 1 normal E").split())
    (move,) = realm.turn("MOVE 1 normal E")
    assert move.march.sum == "merchantman 22 × hands 1 ÷ crew 5 = 4.4" and move.status == "done"
    realm[1].population.clear()
    assert realm.turn("MOVE 1 normal E")[0].reason == "no-crew"


def test_generated_fleets_have_their_crews():
    world = generate_world("Test", 2, None, 1, CAMPAIGN)
    fleets = [each for each in world.forces.values() if each.kind == "fleet"]
    assert fleets and all(hands(each) >= crew_needed(each, CAMPAIGN) > 0 for each in fleets)


def test_an_unseen_force_is_neither_plundered_nor_betrayed():
    results = []
    for wine in 1, 9:
        hidden = force(3, "legion", 1, people(20), owner=2, wine=wine)
        realm = raid(
            force(1, "legion", 2, troops(10)), train(salt=1), hidden, rival=["MOVE 3 stealth E"]
        )
        assert realm[3].items == {"wine": wine}
        results.append(told(realm, 1, PlunderTaken))
    assert results[0] == results[1] != []


def test_a_town_that_sallies_shelters_its_wagons():
    walled = town(3, 2, troops(3), owner=2, more='walls="1"')
    realm = Realm(force(1, "legion", 2, troops(90)), train(wine=5), walled, rules=UNFED)
    realm.turn(rival=["ATTACK 3 1"])
    assert realm.record.events.battles[0].side_of(2).result == "beaten"
    assert realm[2].items == {"wine": 5}


@pytest.mark.parametrize(("at_peace", "left"), [(False, 0), (True, 5)])
def test_a_guests_cargo_is_plundered_unless_its_owner_is_at_peace_with_the_victor(at_peace, left):
    guest = '<character id="9" race="human" owner="3"><item kind="wine" count="5"/></character>'
    realm = Realm(force(1, "legion", 2, troops(10)), train(guest), rules=UNFED, players=3)
    if at_peace:
        realm.world.players[3] = replace(realm.world.players[3], peace_until=5)
    realm.turn("ATTACK 1 2")
    assert realm[1].items.get("wine", 0) == 5 - left
    assert len(told(realm, 3, Plundered)) == (not at_peace)


def some_raid(seed, extra=0):
    """`extra` is what only the victor knows: its wagons or holds."""
    dice = Random(seed)
    at_sea = dice.random() < 0.5
    wares = dice.sample(["wine", "salt", "crowns", "horse", "wagon", "mail", "skiff", "pegasus"], 5)
    cargo = {each: dice.randint(1, 12) for each in wares}
    soldiers, crew = dice.choice([0, 2, 20, 20]), people(dice.randint(1, 30))
    if at_sea:
        raider = force(1, "fleet", 2, aboard(40, ships=1 + extra))
        escort = aboard(soldiers, ships=dice.randint(1, 2)) if soldiers else ""
        victim = force(2, "fleet", 2, crew, escort, owner=2, merchantman=2, **cargo)
    else:
        raider = force(1, "legion", 2, troops(40), wagon=1 + extra)
        victim = force(2, "legion", 2, crew, troops(soldiers) * bool(soldiers), owner=2, **cargo)
    realm = Realm(raider, victim, rules=UNFED, row=SEA if at_sea else "ddddd")
    could_sail = at_sea and not hindrance(realm[2], UNFED)
    realm.turn("ATTACK 1 2", rival=["TACTICS 2/1 flee"])
    return realm, could_sail


@pytest.mark.parametrize("seed", range(30))
def test_all_that_is_lost_is_taken_or_wasted_and_no_one_is_stranded(seed):
    realm, could_sail = some_raid(seed)
    (loss,), (haul,) = told(realm, 2, Plundered), told(realm, 1, PlunderTaken)
    assert Counter(haul.arrived()[0]) + Counter(haul.left) == Counter(loss.lost)
    (totals,) = realm.record.events.every(SpoilsDivided)
    assert (totals.taken, totals.lost) == (haul.arrived()[0], loss.scattered | haul.left)
    speed = pace(realm[1], Mode.NORMAL, UNFED)
    assert speed.points and speed.load <= speed.capacity
    assert loss.captured == (2 not in realm.world.forces)
    if could_sail and not loss.captured:
        assert ships_of(realm[2], UNFED) and hindrance(realm[2], UNFED) is None


@pytest.mark.parametrize("seed", range(10))
def test_the_loser_learns_nothing_of_the_victors_room(seed):
    one, other = (Views(some_raid(seed, extra)[0].record).result(2) for extra in (0, 3))
    assert one == other


def hero(level):
    return f'<character id="9" race="human" level="{level}" mount="pegasus"/>'


@pytest.mark.parametrize(
    ("inside", "hunters", "caught"),
    [
        ([hero(1)], 5, True),
        ([hero(1)], 4, False),
        ([hero(5)], 30, False),
        ([hero(1), troops(10)], 60, False),
    ],
)
def test_a_lone_character_who_flees_is_caught_unless_of_high_level(inside, hunters, caught):
    forces = force(1, "legion", 2, troops(hunters)), force(2, "legion", 2, *inside, owner=2)
    realm = raid(*forces, rival=["TACTICS 2 flee"])
    assert not realm.record.events.battles[0].fighters[-1].killed
    assert realm[2].characters[9].dead == caught
    assert any("was killed" in each.words() for each in told(realm, 2, Plundered)) == caught


def test_the_forecast_warns_a_lone_character_too():
    realm = Realm(force(1, "legion", 1, hero(1)), train(), rules=UNFED)
    assert "captured" in realm.forecast("MOVE 1 normal E")


def test_the_forecast_warns_a_weak_force_that_carries_on_its_journey():
    realm = Realm(force(1, "legion", 1, people(5)), train(), rules=UNFED)
    realm[1].journey = Journey(Mode.NORMAL, (2, 1))
    assert "captured" in realm.forecast()


@pytest.mark.parametrize("ordered", [True, False])
def test_a_beaten_force_is_not_said_to_carry_on_its_journey(ordered):
    hunter, prey = force(2, "legion", 5, troops(9), owner=2), force(1, "legion", 1, people(5))
    realm = Realm(hunter, prey, rules=UNFED)
    if not ordered:
        realm[1].journey = Journey(Mode.NORMAL, (10, 1))
    lines = realm.turn(*["MOVE 1 normal TO 10 1"] * ordered, rival=["ATTACK 2"])
    notices = realm.record.events.notices[1]
    (account,) = lines or [each for each in notices if each.kind == "journey"]
    assert account.message.endswith("But it was beaten, which ends its journey.")
    assert not (account.march.ahead or account.march.arrival)


@pytest.mark.parametrize("order", ["GUARD 1", "BESIEGE 1 8"])
def test_a_force_with_no_one_left_alive_neither_guards_nor_besieges(order):
    hero = force(1, "legion", 2, '<character id="5" race="human"/>')
    realm = Realm(hero, town(8, 2, troops(90), owner=2), rules=UNFED)
    realm.turn(order, rival=["ATTACK 8"])
    assert (realm[1].heads, realm[1].guarding, realm[1].besieging) == (0, False, None)
    assert "siege" not in realm.told


@pytest.mark.parametrize(("kind", "spared"), [("legion", False), ("fleet", True)])
def test_ships_and_crew_are_spoken_of_only_if_some_were_spared(kind, spared):
    company = aboard(5, ships=4) if spared else troops(5)
    loser = force(2, kind, 2, company, people(20), owner=2, wine=4)
    realm = raid(force(1, "legion", 2, troops(30)), loser, rival=["TACTICS 2/1 flee"], row="dd~")
    (fact,) = told(realm, 2, Plundered)
    assert ("ships and crew" in fact.words()) == spared


def test_a_force_with_no_one_alive_is_not_called_idle():
    corpse = force(1, "legion", 2, '<character id="5" race="human" dead="true"/>')
    realm = Realm(corpse, force(2, "legion", 2, people(1)), rules=UNFED)
    assert [each.id for each in forecast(take_view(realm.world, UNFED, 1), [], UNFED).idle] == [2]
