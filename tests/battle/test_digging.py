"""Skill rolls, digging, ambush and climbing."""

from decimal import Decimal

import pytest

from legends.battle.actions.conduct import take_go
from legends.battle.actions.digging import lie_in_wait, look_for
from legends.battle.dice import factor, outcome
from legends.battle.log.deeds import Roll, Step, Strike
from tests.battle.arena import RULES, battles, board, company, count, hero, logged, logs_of, place


@pytest.mark.parametrize(
    ("roll", "needs", "result"),
    [
        (5, 0, "critical-success"),
        (6, 6, "success"),
        (7, 6, "failure"),
        (95, 200, "success"),
        (96, 200, "critical-failure"),
    ],
)
def test_a_roll_at_or_under_succeeds_between_the_criticals(roll, needs, result):
    assert outcome(roll, needs, RULES.battle.rolls) == result


def test_difficulty_moves_along_the_ladder_and_stops_at_its_ends():
    ladder = [factor(harder, RULES.battle.rolls) for harder in range(-3, 6)]
    assert ladder == [Decimal(n) / 100 for n in (200, 200, 150, 100, 75, 50, 25, 10, 10)]


def burrowing(row, *rolls, weather="fair"):
    members = (1, hero("sand-dog", "ambush"), 1, 1), (2, hero(), len(row), 1)
    combat, dog, foe = board(row, *members, rolls=rolls, weather=weather)
    dog.hidden = dog.under_ground = True
    return combat, dog, foe


@pytest.mark.parametrize(("roll", "x"), [(1, 5), (75, 5), (76, 3), (96, 1)])
def test_a_digger_goes_at_full_or_half_dig_speed_or_not_at_all(roll, x):
    combat, dog, _ = burrowing("." * 12, roll)
    take_go(combat, dog)
    assert place(combat, dog) == (x, 1)
    assert combat.caved == ({1} if roll == 96 else set())


@pytest.mark.parametrize(
    ("row", "weather", "needs"), [(":", "fair", 112), ("_", "fair", 37), (".", "rain", 112)]
)
def test_ground_and_weather_change_what_a_dig_needs(row, weather, needs):
    combat, dog, _ = burrowing(row * 12, weather=weather)
    take_go(combat, dog)
    assert logged(combat, Roll)[0].needs == needs


def test_stone_cannot_be_dug_so_the_digger_comes_up_and_runs():
    combat, dog, _ = burrowing(".=..........")
    take_go(combat, dog)
    assert (logged(combat, Roll), dog.hidden, place(combat, dog)) == ([], False, (7, 1))


@pytest.mark.parametrize(("row", "rolls"), [("." * 20, 1), ("..,,," + "." * 15, 3)])
def test_before_a_battle_a_digger_rolls_again_only_where_the_ground_changes(row, rolls):
    combat, dog = board(f"{row} {'=' * 20}", (1, hero("sand-dog"), 1, 1), rolls=[9, 9, 9])
    lie_in_wait(combat, dog)
    assert (len(logged(combat, Roll)), place(combat, dog), dog.under_ground) == (
        rolls,
        (9, 1),
        True,
    )


@pytest.mark.parametrize(("under_ground", "needs"), [(False, 50), (True, 25)])
def test_spotting_a_digger_is_two_steps_harder(under_ground, needs):
    combat, dog, _ = burrowing(",...", 40)
    dog.under_ground = under_ground
    look_for(combat, dog)
    assert (logged(combat, Roll)[0].needs, dog.hidden) == (needs, under_ground)


def test_a_hidden_digger_cannot_be_struck_and_strikes_by_surprise():
    combat, dog, foe = burrowing("..")
    foe.stuck = True
    take_go(combat, foe)
    take_go(combat, dog)
    assert [(blow.who, blow.surprise) for blow in logged(combat, Strike)] == [(dog.id, 4)]


@pytest.mark.parametrize(("race", "protection"), [("hellhound", 35), ("sand-dog", 25)])
def test_a_hellhound_claws_up_cover_where_a_sand_dog_only_lies_flat(race, protection):
    combat, dog = board("...", (1, hero(race, "take-cover"), 1, 1), rolls=[10])
    take_go(combat, dog)
    assert (combat.protection(dog), dog.cover) == (protection, race == "hellhound")


@pytest.mark.parametrize(("picture", "tried"), [("...", []), ("..T", ["climb"])])
def test_a_digger_dodges_by_climbing_and_never_by_digging(picture, tried):
    members = (1, hero(weapon="sword"), 1, 1), (2, hero("sand-dog"), 2, 1)
    combat, striker, dog = board(picture, *members, rolls=[12, 10, 9])
    take_go(combat, striker)
    assert [roll.kind for roll in logged(combat, Roll)] == tried
    assert (dog.record.left == dog.full, dog.aloft) == (bool(tried), bool(tried))


@pytest.mark.parametrize(("roll", "steps"), [(3, 6), (75, 6), (76, 3), (99, 0)])
def test_a_climb_goes_at_full_or_half_ground_speed_not_dig_speed(roll, steps):
    members = (1, hero("sand-dog"), 1, 1), (2, hero(), 12, 1)
    combat, dog, _ = board("=######=====", *members, rolls=[roll])
    take_go(combat, dog)
    assert [step.climbing for step in logged(combat, Step)] == [True] * steps


def test_a_climber_is_out_of_the_line_of_fire_until_it_shoots():
    members = (1, hero("elf", "climb", weapon="bow"), 1, 1), (2, hero(weapon="bow"), 7, 1)
    combat, elf, archer = board("T......", *members)
    for fighter in archer, elf, archer:
        take_go(combat, fighter)
    blows = logged(combat, Strike)
    assert [(blow.who, blow.protection) for blow in blows] == [(elf.id, 10), (archer.id, 40)]


def test_tactics_bring_all_of_it_into_real_battles():
    pack = [
        company(30, "sand-dog", None, stance="ambush"),
        company(20, "hellhound", None, stance="take-cover"),
        company(20, "elf", "bow", stance="climb"),
        hero("hellhound", "charge", level=4),
        hero("sand-dog", "charge", level=4),
    ]
    fought = logs_of(battles(pack, [company(60), company(30, weapon="bow")], 60, "hills"))
    for xpath in [
        *(
            f"//{kind}[@outcome='{critical}{result}']"
            for kind in ("dig", "climb")
            for critical in ("", "critical-")
            for result in ("success", "failure")
        ),
        "prelude/dig[@path]",
        "round/dig[@purpose='move'][@path]",
        "round/dig[@purpose='cover'][@who='1001/2']",
        "round/spot[@factor='0.5']",
        "round/strike[@surprise]",
        "round/step[@climbing]",
        "round/climb[@purpose='dodge']",
    ]:
        assert count(fought, xpath), xpath
