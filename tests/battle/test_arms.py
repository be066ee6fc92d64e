"""The campaign's rules of arms and walls, within one battle."""

from itertools import chain

import pytest

from legends.battle.actions.conduct import take_go
from legends.battle.lineup import Lineup
from legends.battle.log.deeds import Casting, Note, Step, Strike
from legends.common.faults import LegendsError
from legends.formats.battle_file import load_trial
from legends.formats.rules_file import read_rules
from tests.battle.arena import (
    RULES,
    WIZARD,
    battles,
    board,
    company,
    force,
    hero,
    logged,
    place,
    wins,
)
from tests.campaign.realm import CAMPAIGN


def blows(striker, target, rules=CAMPAIGN):
    combat, one, _ = board("====", (1, striker, 1, 1), (2, target, 2, 1), rules=rules)
    take_go(combat, one)
    return logged(combat, Strike)


def deeds(fought, kind):
    return [d for battle in fought for each in battle.rounds for d in each if isinstance(d, kind)]


def test_a_counter_adds_to_the_modifier_only_in_a_campaign():
    spears, riders = company(9, weapon="spear"), company(9, mount="horse")
    assert blows(spears, riders)[0].modifier == -1 + 5
    assert (
        blows(company(9, mount="wardrake"), company(9, weapon="spear", armour="plate"))[0].modifier
        == 1 + 3 - 2 + 5
    )
    assert blows(spears, riders, RULES)[0].modifier == -1


@pytest.mark.parametrize(
    ("striker", "count"),
    [
        (company(2, mount="warmammoth"), 10),
        (company(2, weapon="bow", mount="warmammoth"), 2),
        (hero(level=5), 5),
        (hero(level=1, mount="horse"), 2),
        (hero(level=5, weapon="bow"), 5),
        (hero(level=5, weapon="bow", mount="wardrake"), 1),
        (hero("dak", level=5, weapon="bow"), 1),
    ],
)
def test_mounts_and_levels_give_blows(striker, count):
    assert sum(blow.blows for blow in blows(striker, company(50))) == count


@pytest.mark.parametrize(("heads", "more"), [(9, 0), (35, 3), (500, 8)])
def test_numbers_pull_a_hero_down(heads, more):
    struck = blows(company(heads), hero(level=40, stats={"stamina": 90}))
    assert sum(blow.blows for blow in struck) == 4 + more
    assert all(blow.av == 13 + more + blow.av_roll and blow.numbers == more for blow in struck)


def test_a_flying_mage_runs_out_of_spells_and_cannot_beat_a_town():
    mage = hero(spells=["thunderclap"], armour="plate", mount="pegasus", **WIZARD)
    fought = battles([mage], [company(120)], 5, rules=CAMPAIGN, town=True)
    assert max(len(deeds([battle], Casting)) for battle in fought) == 4
    assert wins(fought, 1) == 0
    assert wins(battles([mage], [company(120)], 5, town=True), 1)


def test_every_turn_of_training_counts():
    trained = force(1, [hero("unicorn", skills={"spot": 10, "dig": 10, "teleport": 10})])
    (new,), (old,) = (Lineup(r, at_sea=False).fighters(trained) for r in (CAMPAIGN, RULES))
    assert (new.spot, new.dig, new.teleport) == (60, 10, 80)
    assert (old.spot, old.dig, old.teleport) == (50, 10, 70)


@pytest.mark.parametrize(("rules", "hides"), [(CAMPAIGN, True), (RULES, False)])
def test_a_digger_under_fire_goes_under_again_and_comes_up_by_surprise(rules, hides):
    members = (1, company(9, "sand-dog", None), 1, 1), (2, company(9, weapon="bow"), 9, 1)
    combat, dogs, _ = board(".........", *members, rolls=[10] * 3, rules=rules)
    dogs.provoked = True
    take_go(combat, dogs)
    assert dogs.hidden == hides == any(note.change == "hides" for note in logged(combat, Note))
    take_go(combat, dogs)
    take_go(combat, dogs)
    assert bool(logged(combat, Strike)[0].surprise) == hides


@pytest.mark.parametrize(("x", "shoots"), [(2, False), (4, True)])
def test_walls_stop_missiles_from_outside_but_not_from_within(x, shoots):
    members = (
        (1, company(9, weapon="bow", stance="take-cover"), x, 1),
        (2, company(9, weapon="bow"), 6, 1),
    )
    combat, outside, inside = board("==#===", *members, rules=CAMPAIGN)
    combat.within, outside.cover = {2, 3, 4, 5}, True
    take_go(combat, outside)
    assert bool(logged(combat, Strike)) == shoots
    take_go(combat, inside)
    assert logged(combat, Strike)[-1].who == inside.id


def test_walls_decide_an_equal_fight_and_waiting_outside_wins_nothing():
    host = [company(40)] * 3
    assert wins(battles(host, host, 20, rules=CAMPAIGN, town=True, walls=1), 1) <= 5
    assert wins(battles(host, host, 20, rules=CAMPAIGN, town=True), 1) > 5
    idle = [company(60, stance="take-cover")] * 3
    (battle,) = battles(idle, [company(100)], 1, rules=CAMPAIGN, town=True, walls=1)
    assert battle.timed_out and battle.sides[1].result == "won"
    assert sum(side.held for side in battle.sides) <= 6 * 14


def test_archers_come_in_to_storm_and_defenders_stay_in():
    fought = battles(
        [company(90, weapon="bow")] * 3, [company(20)], 5, rules=CAMPAIGN, town=True, walls=1
    )
    assert wins(fought, 1) == 5
    assert min(b.protection for b in deeds(fought, Strike) if b.target == "1002/1") == 25
    assert min(s.place[0] for s in deeds(fought, Step) if s.who == "1002/1") >= fought[0].wall


@pytest.mark.parametrize("stance", [None, "hold", "charge"])
def test_only_a_defender_told_to_charge_goes_out_when_a_foe_holds_the_gate(stance):
    members = (2, company(9, stance=stance), 3, 3), (1, company(9), 3, 1)
    combat, defender, _ = board("=== =~~ ===", *members, rules=CAMPAIGN)
    combat.within = {s for s in combat.field.squares if combat.field.place(s)[0] == 3}
    combat.armies[2].holds_town = defender.provoked = True
    take_go(combat, defender)
    assert (place(combat, defender)[0] < 3) == (stance == "charge")


DEFENDERS = {
    "swords": lambda: [company(40) for _ in range(5)],
    "a crowd": lambda: [hero(stance="ambush") for _ in range(25)],
    "archers": lambda: [company(30, weapon="bow") for _ in range(4)],
    "teleporters": lambda: [hero("unicorn", "hold", risk=True, level=9) for _ in range(6)],
    "climbers": lambda: [hero(stance="climb", skills={"dig": 60}, level=9) for _ in range(6)],
    "diggers": lambda: [company(30, "sand-dog", None, stance="ambush") for _ in range(4)],
    "shirkers": lambda: [hero("unicorn", "take-cover", level=9) for _ in range(6)],
}


@pytest.mark.parametrize("kind", DEFENDERS)
def test_no_defender_is_ever_outside_the_walls_until_it_runs(kind):
    soft = read_rules("battle.digging.firm = []", "mine.toml", CAMPAIGN)
    host = [company(40), company(40), company(40, weapon="spear"), company(40, weapon="bow")]
    for battle in battles(host, DEFENDERS[kind](), 8, "forest", soft, town=True, walls=1):
        staying = {f.id for f in battle.fighters if f.side == 2}
        places = [f.start for f in battle.fighters if f.side == 2 and f.start]
        for deed in chain(battle.prelude, *battle.rounds):
            if isinstance(deed, Note) and deed.change == "retreats":
                staying.discard(deed.who)
            elif deed.who in staying:
                places += [deed.place] if isinstance(deed, Step) else getattr(deed, "path", ())
        assert min(places)[0] >= battle.wall


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[battle.arms.counters]\nspeer = { horse = 1 }", "there is no speer"),
        ("[battle.arms.counters]\nspear = { hors = 1 }", "there is no hors"),
        ("[battle.arms]\nblows = { sword = 2 }", "there is no sword"),
        ("[battle.arms]\nmob_heads = 0", "mob_heads"),
        ("[battle.arms.augments]\nholy = { crowns = 1 }", "there is no holy"),
        ("[battle.walls]\ncost = { stone = 9 }", "there is no stone"),
    ],
)
def test_faulty_rules_are_refused_with_the_line(text, words):
    with pytest.raises(LegendsError, match=f"(?s)2.*{words}"):
        read_rules(text, "mine.toml", CAMPAIGN)


@pytest.mark.parametrize(
    ("keys", "rules", "words"),
    [
        ("town = true\nwalls = 9", CAMPAIGN, "0 to 3 courses"),
        ("walls = 1", CAMPAIGN, "only a town"),
        ("town = true\nwalls = 1", RULES, "build no walls"),
        ("hungry = true", RULES, "no hunger"),
    ],
)
def test_a_battle_file_refuses_what_would_count_for_nothing(keys, rules, words, tmp_path):
    side = '[[side]]\nsoldiers = [{ race = "human", count = 9 }]\n'
    (tmp_path / "b.toml").write_text(side * 2 + keys)
    with pytest.raises(LegendsError, match=words):
        load_trial(tmp_path / "b.toml", rules)


@pytest.mark.parametrize(("mount", "armour"), [(None, 4), ("horse", 2), ("wardrake", 1)])
def test_a_riders_armour_does_not_shield_the_beast(mount, armour):
    riders = company(9, armour="plate", mount=mount)
    assert blows(company(9), riders)[0].armour == armour
    assert blows(company(9), riders, RULES)[0].armour == 4
    (fighter,) = Lineup(CAMPAIGN, at_sea=False).fighters(force(1, [riders]))
    assert fighter.record.armour == "plate"  # which is what the dead lose
