"""Moving on the grid: the table, the whole-cost rule, wards and sensible paths."""

import pytest

from legends.battle.actions.conduct import take_go
from legends.battle.actions.paths import walk
from legends.battle.log.deeds import Harm, Step
from tests.battle.arena import battles, board, company, count, hero, logged, place
from tests.battle.reviewer import COSTS, GROUNDS, LETTERS, PROTECTION

MOVERS = {
    "slow": {"race": "dwarf"},
    "normal": {"race": "human"},
    "fast": {"mount": "horse"},
    "vehicle": {"mount": "sky-chariot"},
    "heavy": {"race": "troll"},
    "hover": {"race": "wisp"},
    "flight": {"race": "dak"},
    "spirit": {"race": "ghost"},
}


def eastwards(row, mover, mov=None, wards=()):
    """Charges along one row, towards a foe at its far end."""
    picture = f"={row}{'=' * 20}"
    combat, walker, _ = board(
        picture, (1, hero(**MOVERS[mover]), 1, 1), (2, hero(), len(picture), 1), wards=wards
    )
    assert walker.move == mover
    walker.record.mov = mov or walker.record.mov
    take_go(combat, walker)
    return logged(combat, Step)


@pytest.mark.parametrize("ground", GROUNDS)
@pytest.mark.parametrize("mover", COSTS)
def test_each_cell_of_the_table_is_what_a_step_costs_warded_or_not(mover, ground):
    letter = LETTERS[ground][0]
    step = eastwards(letter, mover)[0]
    assert (step.terrain, step.cost, step.warded) == (ground, COSTS[mover][ground], False)
    warded = eastwards(letter, mover, wards=[(2, 1)])
    if mover == "spirit":
        assert warded == []
    else:
        assert (warded[0].cost, warded[0].warded) == (COSTS[mover][ground], True)


@pytest.mark.parametrize("ground", GROUNDS)
def test_each_terrain_protects_as_the_table_says_and_a_ward_by_half(ground):
    row = LETTERS[ground][0] * 2
    combat, bare, warded = board(row, (1, hero(), 1, 1), (2, hero(), 2, 1), wards=[(2, 1)])
    assert (combat.protection(bare), combat.protection(warded)) == (PROTECTION[ground], 50)


@pytest.mark.parametrize(
    ("row", "steps", "left"), [("..,..", 4, 0.5), ("..,^.", 4, 0), ("..,f.", 3, 1.5)]
)
def test_a_normal_fighter_with_mov_5_must_afford_the_whole_cost(row, steps, left):
    taken = eastwards(row, "normal", mov=5)
    assert (len(taken), 5 - sum(step.cost for step in taken)) == (steps, left)


@pytest.mark.parametrize(("row", "steps"), [("ffff", 2), (",,,,,", 4), (",,,,=", 5), (",,,,.", 5)])
def test_a_slow_fighter_with_mov_7_goes_as_far_as_the_worked_case(row, steps):
    assert len(eastwards(row, "slow", mov=7)) == steps


def test_a_ranger_moves_fast_by_training():
    _, ranger = board(".", (1, hero("dwarf", skills={"ranger": 10}), 1, 1))
    assert (ranger.move, ranger.record.mov) == ("fast", 6)


def test_a_charger_takes_the_cheaper_way_round():
    picture = """
        .ffff.
        ======
    """
    combat, dwarf, _ = board(picture, (1, hero("dwarf"), 1, 1), (2, hero(), 6, 1))
    take_go(combat, dwarf)
    assert place(combat, dwarf) == (5, 2)


@pytest.mark.parametrize(("race", "crosses"), [("human", False), ("hellhound", True)])
def test_only_enough_resistance_makes_lava_the_way_to_go(race, crosses):
    picture = """
        .L..
        ....
    """
    combat, walker, _ = board(picture, (1, hero(race), 1, 1), (2, hero("dak"), 4, 1), rolls=[2])
    take_go(combat, walker)
    assert [harm.damage for harm in logged(combat, Harm)] == [0] * crosses
    assert walker.record.left == walker.full


def test_a_hazard_hurts_each_head_by_its_power_less_resistance():
    combat, dwarves = board(".L.", (1, company(10, "dwarf"), 1, 1))
    walk(combat, dwarves, [1, 2])
    assert dwarves.full - dwarves.record.left == 10 * (12 - 3)


@pytest.mark.parametrize(("mover", "gets_over"), [("fast", 0), ("hover", 1), ("flight", 2)])
def test_water_and_walls_stop_those_who_cannot_pass_them(mover, gets_over):
    assert len(eastwards("~#", mover, mov=2)) == gets_over


@pytest.mark.parametrize("mover", COSTS)
def test_each_move_type_crosses_a_real_field(mover):
    fought = battles([company(30, **MOVERS[mover])], [company(30, stance="hold")], 2, "swamp")
    assert count(fought, f"round/step[@who=../../fighter[@move-type='{mover}']/@id]") >= 10
