"""Reach, hazards, reserves and secrecy in battle: cases that are easily got wrong."""

import pytest

from legends.battle.actions.conduct import take_go
from legends.battle.actions.paths import walk
from legends.battle.fight import fight
from legends.battle.fighter import Army
from legends.battle.landscape import Setting
from legends.battle.lineup import Lineup
from legends.battle.log.deeds import Harm, Strike
from legends.formats.rules_file import read_rules
from tests.battle.arena import RULES, battles, board, company, force, hero, logged, logs_of
from tests.battle.test_turn import legion, world_of
from tests.engine.play import play, result_xml


@pytest.mark.parametrize(("picture", "race"), [("......", "unicorn"), ("..T...", "human")])
def test_no_blow_lands_on_one_who_teleports_or_climbs_away(picture, race):
    members = (1, company(10), 1, 1), (2, hero(race, level=3), 2, 1)
    combat, soldiers, _ = board(picture, *members, rolls=[12, 1, 5, 12, 5, 12, 5])
    if race == "unicorn":  # so that it has no object to block with
        assert not combat.field.object_near(1)
    take_go(combat, soldiers)
    assert {blow.blows - blow.cancelled for blow in logged(combat, Strike)} == {0}


def test_a_dodge_out_of_reach_cancels_the_whole_volley_and_the_rest_turn_on_another():
    rules = read_rules("[battle]\npress = 9")
    members = (1, company(9), 2, 1), (2, hero("unicorn"), 3, 1), (2, hero(armour="plate"), 1, 1)
    combat, soldiers, unicorn, other = board("......", *members, rolls=[12, 1], rules=rules)
    take_go(combat, soldiers)
    first, *rest = logged(combat, Strike)
    assert (first.target, first.blows, first.cancelled) == (unicorn.id, 3, 3)
    assert {blow.target for blow in rest} == {other.id}
    assert sum(blow.blows for blow in rest) == 6


@pytest.mark.parametrize("weapon", ["sword", "spear", "bow"])
@pytest.mark.parametrize("terrain", ["plains", "forest", "mountains"])
def test_the_reviewer_finds_no_blow_out_of_reach(weapon, terrain):
    dodgers = [hero("unicorn", "charge", risk=True, level=4), hero("elf", "hold", level=4)]
    assert logs_of(battles([company(10, weapon=weapon)], dodgers, 8, terrain)).xpath("//strike")


@pytest.mark.parametrize(
    ("letter", "who", "hurt"),
    [
        ("L", company(5, mount="pegasus"), False),
        ("L", company(5, "dak"), False),
        ("L", company(5, "wisp"), False),
        ("L", company(5, "ghost"), False),
        ("R", company(5, mount="wardrake"), False),
        ("L", company(5, mount="horse"), True),
        ("L", company(5, mount="sky-chariot"), True),
        ("W", company(5, mount="pegasus"), True),
        ("K", company(5, mount="pegasus"), True),
    ],
)
def test_who_passes_over_a_hazard(letter, who, hurt):
    combat, fighter, _ = board(f".{letter}...", (1, who, 1, 1), (2, hero(), 5, 1))
    walk(combat, fighter, [1, 2])
    assert bool(logged(combat, Harm)) == hurt == (fighter.record.left < fighter.full)


def crowded(few, many, seed):
    armies = []
    for number, count in (1, few), (2, many):
        host = force(number, [hero(stance="take-cover") for _ in range(count)])
        armies.append(Army("", Lineup(RULES, at_sea=False).fighters(host), {3 - number}))
    battle = fight(Setting("plains"), armies, RULES, str(seed))
    return [(side.result, side.held) for side in battle.sides], battle.rounds


def test_reserves_who_never_take_the_field_decide_nothing():
    assert crowded(40, 60, 1) == crowded(40, 40, 1)


def test_reserves_do_not_stiffen_those_on_the_field():
    rules = read_rules("[battle]\ncrowd = 4\nretreat = 100\nrout = 10\nrounds = 5")

    def until_one_runs(reserves):
        (battle,) = battles([company(90)] * 2, [company(30)] * (2 + reserves), 1, rules=rules)
        runs = [any(getattr(d, "change", "") == "retreats" for d in r) for r in battle.rounds]
        return runs.index(True)

    assert until_one_runs(0) == until_one_runs(6)


def test_of_an_unseen_commander_a_foe_learns_only_what_he_adds():
    rules = read_rules("[battle]\nrounds = 6\nfields.plains.rough = 100\ndigging.spot_range = 0")

    def sent(name="Ash", race="human", level=6, more=""):
        commander = f"""<character id="6" name="{name}" race="{race}" level="{level}" slot="9">
            <tactics stance="ambush"/>{more}</character>"""
        world = world_of(legion(1001, 1), legion(1002, 2, 40, commander))
        return result_xml(play(world, "PLAYER 1\nATTACK 1001", rules=rules), 1)

    assert b'name="command" value="3"' in sent() and b"Ash" not in sent()
    secrets = '<skill name="sword" level="70"/><item kind="crowns" count="9"/>'
    assert sent() == sent("Birch", "orc", 9, secrets)
    assert sent() != sent(level=2)


@pytest.mark.parametrize("skill", ["bow", "magic", "spot", "thief"])
def test_a_skill_that_was_not_used_stays_secret(skill):
    def sent(level, name=skill):
        fighter = f"""<character id="6" race="human" level="3" weapon="sword">
            <skill name="{name}" level="{level}"/></character>"""
        world = world_of(legion(1001, 1), legion(1002, 2, 40, fighter))
        return result_xml(play(world, "PLAYER 1\nATTACK 1001"), 1)

    assert sent(61) == sent(77)
    assert b'name="skill" value="77"' in sent(77, "sword")
