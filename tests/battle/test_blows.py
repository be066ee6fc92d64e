"""Blows, special moves, spells and ships."""

import pytest

from legends.battle.actions.conduct import take_go
from legends.battle.lineup import Lineup
from legends.battle.log.deeds import Casting, Healing, Strike
from tests.battle.arena import (
    RULES,
    WIZARD,
    battles,
    board,
    company,
    count,
    force,
    hero,
    logged,
    wins,
)


def duel(striker, target, *rolls, picture="=="):
    combat, one, two = board(picture, (1, striker, 1, 1), (2, target, 2, 1), rolls=rolls)
    take_go(combat, one)
    return combat, one, two


def test_av_is_skill_strength_the_weapons_stat_and_a_roll():
    striker = hero(weapon="sword", skills={"sword": 9}, stats={"strength": 7, "dexterity": 4})
    (blow,) = logged(duel(striker, hero(), 6)[0], Strike)
    assert blow.av == 9 + 7 + 4 + 6


def test_dv_counts_worn_and_natural_armour_and_shield_but_damage_only_the_worn():
    troll = hero("troll", level=3, weapon="spear", armour="mail")
    (blow,) = logged(duel(hero(weapon="sword"), troll, 12, 5)[0], Strike)
    assert (blow.dv, blow.armour, blow.damage) == (15 + 3 + 2 + 1 + 1, 2, 5 + 1 - 2)


@pytest.mark.parametrize(("roll", "hit"), [(3, False), (4, True)])
def test_a_tie_misses(roll, hit):
    combat, _, target = duel(hero(weapon="sword"), hero(), roll)
    assert (logged(combat, Strike)[0].dv, target.record.left < target.full) == (16, hit)


@pytest.mark.parametrize(
    ("ground", "armour", "roll", "damage"),
    [("=", None, 8, 9), (",", "mail", 5, 3), ("f", None, 8, 6), ("=", "plate", 3, 0)],
)
def test_damage_is_a_second_roll_less_armour_then_protection_rounded_down(
    ground, armour, roll, damage
):
    _, _, target = duel(hero(weapon="sword"), hero(armour=armour), 12, roll, picture="=" + ground)
    assert target.full - target.record.left == damage


def test_a_special_move_waits_out_its_cooldown_while_others_stay_open():
    knight = hero(weapon="sword", augment="blessed", specials=["cleave", "smite"])
    combat, striker, _ = duel(knight, company(500))
    for combat.round in range(2, 7):
        take_go(combat, striker)
    moves = [blow.special for blow in logged(combat, Strike)]
    assert moves == ["smite", "cleave", None, None, "smite", "cleave"]


@pytest.mark.parametrize(
    "kit",
    [
        {"weapon": "sword", "augment": "keen", "specials": ["smite"]},
        {"weapon": "spear", "augment": "blessed", "specials": ["smite", "cleave"]},
        {"weapon": "sword", "augment": "blessed"},
    ],
)
def test_a_special_move_needs_its_weapon_its_augment_and_to_be_learned(kit):
    assert logged(duel(hero(**kit), hero())[0], Strike)[0].special is None


def test_only_a_special_move_hits_a_ghost():
    knight = hero(weapon="sword", level=5, specials=["cleave"])
    fought = battles([knight, company(50)], [company(5, "ghost")], 5)
    assert count(fought, "//strike[@target='1002/1'][not(@special)]") > 20
    assert count(fought, "//strike[@target='1002/1'][not(@special)][@hit='true']") == 0
    assert count(fought, "//strike[@special='cleave'][@hit='true']") >= 5


def test_only_so_many_of_a_company_get_at_one_head_and_the_rest_turn_on_the_next():
    members = (1, company(100), 2, 1), (2, hero(level=50), 1, 1), (2, hero(level=50), 3, 1)
    combat, soldiers, *_ = board("===", *members)
    take_go(combat, soldiers)
    assert sum(blow.blows for blow in logged(combat, Strike)) == 4 + 4


@pytest.mark.parametrize(("race", "damage"), [("human", 12), ("dwarf", 9), ("hellhound", 0)])
def test_only_resistance_comes_off_a_spell(race, damage):
    target = hero(race, armour="plate", level=40)
    combat, *_ = duel(hero(spells=["firebolt"], **WIZARD), target, picture="=f")
    assert sum(cast.damage for cast in logged(combat, Casting)) == damage


def test_a_caster_picks_the_element_that_its_target_resists_least():
    wizard = hero(spells=["firebolt", "stone-hail"], **WIZARD)
    assert logged(duel(wizard, hero("hellhound"))[0], Casting)[0].spell == "stone-hail"
    assert logged(duel(wizard, hero("troll"))[0], Casting)[0].spell == "firebolt"


def test_a_spell_must_be_memorised_and_within_the_casters_level_and_skill():
    forgetful = hero(**WIZARD)
    forgetful.spells = {"firebolt": False}
    young = hero(spells=["thunderclap"], level=3, skills={"magic": 60})
    unskilled = hero(spells=["thunderclap"], level=5, skills={"magic": 39})
    for caster in forgetful, young, unskilled:
        assert logged(duel(caster, hero())[0], Casting) == []


def test_a_healer_saves_a_friend_in_danger_before_it_attacks():
    healer = hero(spells=["thunderclap", "healing-rain"], **WIZARD)
    members = (1, healer, 1, 1), (1, hero(), 2, 1), (2, company(9), 8, 1)
    combat, caster, friend, _ = board("========", *members)
    friend.record.left = 5
    take_go(combat, caster)
    assert (len(logged(combat, Healing)), friend.record.left) == (1, 19)


def test_all_four_elements_and_healing_are_cast_in_real_battles():
    spells = ["firebolt", "stone-hail", "ice-lance", "thunderclap", "healing-rain"]
    casters = [hero(spells=[spell], slot=1, **WIZARD) for spell in spells]
    fought = battles([company(30), *casters], [company(80)], 5)
    for element in "earth", "fire", "wind", "water":
        assert count(fought, f"//cast[@element='{element}']")
    assert count(fought, "//heal")


@pytest.mark.parametrize("at_sea", [True, False])
def test_a_ship_changes_only_its_own_slot_and_only_at_sea(at_sea):
    fleet = force(1, [company(9, ship=ship) for ship in (None, "skiff", "galley", "merchantman")])
    figures = [(f.attack - 13, f.dv - 16) for f in Lineup(RULES, at_sea=at_sea).fighters(fleet)]
    assert figures == ([(0, 0), (1, -1), (2, 1), (-1, 2)] if at_sea else [(0, 0)] * 4)


def test_galleys_beat_skiffs():
    fought = battles([company(60, ship="galley")], [company(60, ship="skiff")], 100, "sea")
    assert wins(fought, 1) >= 60


def test_a_forced_march_tells_in_battle():
    assert wins(battles([company(60)], [company(60)], 100, tired=[1002]), 1) >= 65
