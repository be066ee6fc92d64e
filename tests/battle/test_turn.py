"""Battles in the weekly turn: fairness, secrecy, forecasts and crowds."""

import pytest
from lxml import etree
from msgspec.structs import replace

from legends.battle.log.record import Combatant
from legends.battle.log.story import soldiers_lost
from legends.engine.forecast import forecast
from legends.formats.rules_file import read_rules
from tests.battle.reviewer import review
from tests.engine.play import RULES, orders_in, play, result_xml, start, take_view


def legion(number, owner, count=40, more="", x=1, tactics=""):
    return f"""
      <force id="{number}" kind="legion" owner="{owner}" x="{x}" y="1">{more}
        <slot number="1"><soldiers race="human" count="{count}" weapon="sword"/>{tactics}</slot>
      </force>"""


def world_of(*forces, players=2):
    named = "".join(f'<player id="{n}"/>' for n in range(1, players + 1))
    return start(f'<world seed="7"><map><row>......</row></map>{named}{"".join(forces)}</world>')


@pytest.mark.parametrize("attacker", [1, 2])
def test_equal_sides_win_equally_often_whoever_attacks(attacker):
    """Over 500 seeds the tolerance, 50% ± 6.8, is three standard deviations."""
    world = world_of(legion(1001, 1), legion(1002, 2))
    orders = f"PLAYER {attacker}\nATTACK 100{attacker}"
    results = [
        play(replace(world, seed=500 * attacker + seed), orders).events.battles[0].side_of(1).result
        for seed in range(500)
    ]
    assert results.count("drawn") <= 5
    assert 216 <= results.count("won") <= 284


def test_player_numbers_and_the_order_of_writing_change_nothing():
    def outcome(a, b, c, backwards):
        founder = '<character id="{}" race="elf" weapon="bow"/>'.format
        forces = legion(1001, a, 40, founder(5)), legion(1002, b, 40, founder(6)), legion(1003, c)
        orders = [
            f"PLAYER {a}\nL1 5 legion\nASSIGN 1001/1 NEW1/1 20\nATTACK NEW1",
            f"PLAYER {b}\nL1 6 legion\nASSIGN 1002/1 NEW1/1 20\nATTACK 1002 1003",
        ]
        record = play(world_of(*forces, players=3), *orders[:: -1 if backwards else 1])
        (battle,) = record.events.battles
        assert len(battle.sides) == 3
        return battle.rounds, [(f.place, f.heads) for f in record.world.forces.values()]

    assert outcome(1, 2, 3, False) == outcome(3, 2, 1, True) == outcome(2, 1, 3, False)


def test_the_dice_come_from_the_seed_the_turn_and_the_place_alone():
    world = world_of(legion(1001, 1), legion(1002, 2), legion(1003, 1, x=5), legion(1004, 2, x=5))

    def last_battle(world, orders="ATTACK 1003"):
        return play(world, f"PLAYER 1\n{orders}").events.battles[-1]

    alone = last_battle(world)
    assert alone == last_battle(world, "ATTACK 1001\nATTACK 1003")
    assert alone.rows != last_battle(replace(world, seed=8)).rows
    assert alone.rows != last_battle(replace(world, turn=1)).rows
    assert alone.rows != last_battle(world, "ATTACK 1001").rows


def test_what_the_battle_did_not_show_changes_nothing_that_the_foe_is_sent():
    def sent(secrets="", goods="", retreat=90):
        mage = f"""
          <character id="6" race="elf" level="3" slot="9">
            <tactics stance="flee" retreat="{retreat}"/>{secrets}
          </character>{goods}"""
        world = world_of(legion(1001, 1), legion(1002, 2, 30, mage))
        return result_xml(play(world, "PLAYER 1\nATTACK 1001"), 1)

    secrets = """
      <skill name="magic" level="44"/><spell number="171" memorised="true"/><special name="cleave"/>
      <stat name="strength" value="19"/><stat name="stamina" value="29"/>
      <item kind="iron" count="7"/>
    """
    assert b'<fighter id="6"' in sent()
    assert sent() == sent(secrets, '<item kind="crowns" count="777"/>', retreat=10)


def test_an_ambusher_that_was_never_seen_is_in_its_owners_log_alone():
    dogs = """
      <slot number="2"><soldiers race="sand-dog" count="7"/><tactics stance="ambush"/></slot>"""
    runners = legion(1002, 2, 100, dogs, tactics='<tactics stance="flee"/>')
    record = play(world_of(legion(1001, 1), runners), "PLAYER 1\nATTACK 1001")
    assert b'<dig who="1002/2"' in result_xml(record, 2)
    assert b"1002/2" not in result_xml(record, 1)


def test_losses_reach_the_ledger_and_page_one_and_each_sides_log_adds_up():
    record = play(world_of(legion(1001, 1, 60), legion(1002, 2)), "PLAYER 1\nATTACK 1001")
    dead = [full - record.world.forces[n].heads for n, full in ((1001, 60), (1002, 40))]
    assert record.events.ledger.lost == {"human": sum(dead), "sword": sum(dead)}
    for player, word in (1, "Victory"), (2, "Defeat"):
        (notice,) = [each for each in record.events.notices[player] if each.kind == "battle"]
        assert notice.message.startswith(f"{word}. At 1,1, Player 1 beat Player 2 in ")
        lost = dead[player - 1]
        assert f"You lost {lost} human soldiers, with {lost} swords." in notice.message
        review(etree.fromstring(result_xml(record, player)).find("battle"))


def test_a_splinch_stays_with_the_character():
    rules = read_rules("""
        [battle]
        rolls.critical_failure = 6
        fields.plains.tree = 40
        races.unicorn.mov = 1
    """)
    unicorn = "".join(
        f"""<character id="{number}" race="unicorn" level="9">
          <tactics stance="{stance}" risk="true"/></character>"""
        for number, stance in enumerate(["take-cover", "charge", "charge"], 1)
    )
    world = world_of(legion(1001, 1, 90, unicorn), legion(1002, 2))
    record = play(world, "PLAYER 1\nATTACK 1001", rules=rules)
    splinches = etree.fromstring(result_xml(record, 1)).xpath("//splinch[@kind='maimed']")
    later = play(record.world, rules=rules).world.forces[1001].characters
    assert splinches
    for splinch in splinches:
        hurts = later[int(splinch.get("who"))].injuries
        assert (splinch.get("part"), "maimed") in [(hurt.part, hurt.kind) for hurt in hurts]


def test_a_forecast_refuses_what_the_player_can_know_and_leaves_the_rest_open():
    town = '<force id="2001" kind="location" x="2" y="1"/>'
    idle = (
        '<force id="1003" kind="legion" owner="1" x="1" y="1"><item kind="food" count="1"/></force>'
    )
    view = take_view(world_of(legion(1001, 1), legion(1002, 2, x=2), idle, town), RULES, 1)
    orders = "PLAYER 1\nATTACK 1001 1002\nATTACK 1001 9\nATTACK 1001 2001\nATTACK 1003"
    outcomes = forecast(view, orders_in(orders)[1], RULES).outcomes
    assert [(each.reason, each.is_fault, len(each.warnings)) for each in outcomes] == [
        (None, False, 1),
        (None, False, 1),
        ("no-target", True, 1),
        ("no-fighters", True, 0),
    ]


def test_a_crowded_province_has_one_battle_of_bounded_size():
    forces = [legion(1001 + n, 1 + n % 20, 5 + n % 7) for n in range(600)]
    orders = [f"PLAYER {n}\nATTACK {1000 + n}" for n in range(1, 21)]
    record = play(world_of(*forces, players=20), *orders)
    (battle,) = record.events.battles
    assert (len(battle.fighters), len(battle.sides)) == (600, 20)
    assert max(len(scene.marks) for scene in battle.scenes) == RULES.battle.crowd
    assert [side.result for side in battle.sides].count("won") == 1
    review(etree.fromstring(result_xml(record, 7)).find("battle"))


def test_losses_name_the_dead_before_their_kit():
    def company(slot, race, dead):
        return Combatant(f"1/{slot}", 1, 1, 1, "", race, 9, 1, 9 - dead, "normal", 5, weapon="bow")

    assert soldiers_lost([company(1, "elf", 0)]) == ""
    assert soldiers_lost([company(1, "elf", 1)]) == "1 elf soldier, with 1 bow"
    both = [company(1, "elf", 2), company(2, "orc", 3)]
    assert soldiers_lost(both) == "5 soldiers (2 elves and 3 orcs), with 5 bows"
