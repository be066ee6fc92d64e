"""Teleporting and splinching."""

import pytest

from legends.battle.actions.conduct import take_go
from legends.battle.actions.teleporting import teleport
from legends.battle.log.deeds import Roll, Strike
from legends.formats.rules_file import read_rules
from tests.battle.arena import (
    RULES,
    WIZARD,
    battles,
    board,
    company,
    count,
    hero,
    logged,
    logs_of,
    place,
)


def leap(picture, roll, rules=RULES):
    unicorn = hero("unicorn", "charge", risk=True)
    combat, leaper = board(picture, (1, unicorn, 1, 1), rolls=[roll], rules=rules)
    teleport(combat, leaper, 3, "move")
    return place(combat, leaper)[0], [hurt.kind for hurt in leaper.record.injuries], leaper.stuck


@pytest.mark.parametrize(
    ("picture", "roll", "result"),
    [
        ("....#", 70, (4, [], False)),
        ("....#", 95, (1, [], False)),
        (".....", 96, (1, [], False)),
        ("....#", 96, (4, ["maimed"], False)),
        ("....+", 96, (4, ["crippled"], True)),
    ],
)
def test_only_a_critical_failure_in_close_quarters_splinches(picture, roll, result):
    assert leap(picture, roll) == result


@pytest.mark.parametrize(
    ("line", "hurts"), [("splinch = 0", []), ('worst = "crippled"', ["crippled"])]
)
def test_the_gm_sets_how_likely_and_how_bad_a_splinch_is(line, hurts):
    assert leap("....#", 100, read_rules(f"[battle.teleporting]\n{line}"))[1] == hurts


@pytest.mark.parametrize(("picture", "purpose"), [("......", "dodge"), (".,....", "block")])
def test_a_dodge_or_block_cancels_one_blow_a_round(picture, purpose):
    members = (1, company(3), 1, 1), (2, hero("unicorn"), 2, 1)
    combat, soldiers, _ = board(picture, *members, rolls=[12, 1, 5, 12, 5, 12, 5])
    take_go(combat, soldiers)
    assert [roll.purpose for roll in logged(combat, Roll)] == [purpose]
    landed = [False, True, True] if purpose == "block" else [False]  # a dodge goes out of reach
    assert [blow.dealt > 0 for blow in logged(combat, Strike)] == landed


def test_hitting_the_deck_is_protection_and_getting_up_by_teleport_keeps_the_move():
    members = (1, hero(weapon="bow"), 1, 1), (2, hero("unicorn"), 7, 1)
    combat, archer, unicorn = board("=======", *members, rolls=[11, 1, 11, 1])
    take_go(combat, archer)
    take_go(combat, unicorn)
    assert [roll.purpose for roll in logged(combat, Roll)] == ["hit-the-deck", "get-up"]
    assert (logged(combat, Strike)[0].protection, place(combat, unicorn)) == (15, (2, 1))


def test_getting_up_on_foot_takes_the_move():
    combat, fallen, _ = board("=======", (1, hero(), 1, 1), (2, hero(), 7, 1))
    fallen.flat = True
    take_go(combat, fallen)
    assert (fallen.flat, place(combat, fallen)) == (False, (1, 1))


def skirmishes(risk):
    teleporters = [hero("unicorn", "charge", 100, risk, level=3) for _ in range(4)]
    teleporters += [
        hero("elf", stance, 100, risk, spells=["teleport", "firebolt"], **WIZARD)
        for stance in ("keep-distance", "take-cover", "take-cover")
    ]
    foes = [company(12), company(12, weapon="bow")]
    return logs_of(battles(teleporters, foes, 50, "forest") + battles(teleporters, foes, 50))


def test_tactics_bring_every_use_and_both_injuries_into_real_battles():
    fought = skirmishes(risk=True)
    for purpose in "move", "get-up", "dodge", "hit-the-deck", "cover", "block":
        assert count(fought, f"//teleport[@purpose='{purpose}'][@outcome='success']"), purpose
    assert count(fought, "//splinch[@kind='maimed']")
    assert count(fought, "//splinch[@kind='crippled']")


def test_the_careful_fail_critically_too_but_never_splinch():
    fought = skirmishes(risk=False)
    assert count(fought, "//teleport[@outcome='critical-failure']") > 20
    assert count(fought, "//teleport[@close] | //splinch") == 0
