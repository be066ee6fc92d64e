"""Whole battles: they are fair, they end, and they go as one would expect."""

from random import Random

import pytest
from msgspec import msgpack

from legends.battle.log.record import Battle
from legends.common.faults import InputError
from legends.formats.rules_file import read_rules
from legends.world.character import STANCES
from tests.battle.arena import RULES, battles, company, count, hero, log_of, wins
from tests.battle.reviewer import review
from tests.engine.play import schema


def anyone(random):
    def maybe(kind):
        return random.choice([None, *(n for n, item in RULES.items.items() if item.kind == kind)])

    race, stance = random.choice(list(RULES.races)), random.choice([None, *STANCES])
    kit = {"weapon": maybe("weapon"), "armour": maybe("armour"), "stance": stance}
    kit |= {"mount": maybe("mount") if random.random() < 0.3 else None}
    kit["retreat"] = random.choice([None, 0, 30, 100])
    if random.random() < 0.5:
        return company(random.choice([1, 7, 60, 999_999_999]), race, ship=maybe("ship"), **kit)
    return hero(
        race,
        risk=random.random() < 0.5,
        level=random.randint(1, 6),
        slot=random.randint(0, 9),
        skills={"magic": random.choice([0, 60])},
        spells=random.sample(list(RULES.spells), 3),
        specials=list(RULES.battle.specials),
        augment=random.choice([None, *RULES.battle.augments]),
        **kit,
    )


@pytest.mark.parametrize("terrain", RULES.terrain)
def test_any_battle_ends_adds_up_fits_the_schema_and_can_be_stored(terrain):
    random = Random(terrain)
    for _ in range(30):
        one, two = ([anyone(random) for _ in range(random.randint(1, 7))] for _ in "12")
        features = {name: random.random() < 0.3 for name in ("road", "river", "coast", "town")}
        (battle,) = battles(one, two, 1, terrain, **features)
        assert len(battle.rounds) <= RULES.battle.rounds
        assert sorted(side.result for side in battle.sides) in (["beaten", "won"], ["drawn"] * 2)
        review(log := log_of(battle))
        schema("battle").assertValid(log)
        assert msgpack.decode(msgpack.encode(battle), type=Battle) == battle


def test_the_review_can_fail():
    log = log_of(battles([company(9)], [company(9)], 1)[0])
    log.find("round/strike").set("av", "99")
    with pytest.raises(AssertionError):
        review(log)


@pytest.mark.parametrize(
    ("stronger", "weaker", "least"),
    [
        (company(150), company(100), 90),
        (company(100, armour="mail"), company(100), 80),
        (company(100, weapon="spear"), company(100, weapon=None), 95),
        (company(100, mount="horse"), company(100), 60),
    ],
)
def test_the_bigger_or_better_equipped_usually_win(stronger, weaker, least):
    assert wins(battles([weaker], [stronger], 100), 2) >= least


@pytest.mark.parametrize("terrain", [name for name in RULES.terrain if name != "sea"])
def test_twice_the_garrison_takes_a_town_on_any_ground(terrain):
    garrison = [company(25, weapon="spear"), company(25, weapon="bow")]
    fought = battles([company(100)], garrison, 20, terrain, town=True, river=True, coast=True)
    assert wins(fought, 1) >= 18


def test_a_town_helps_its_defenders():
    assert wins(battles([company(100)], [company(100)], 200, town=True), 2) >= 115


@pytest.mark.parametrize(
    ("staller", "until_nightfall"),
    [
        (company(5, "ghost", None, stance="hold", retreat=100), True),
        (company(5, "elf", None, stance="climb", retreat=100), False),
        (company(5, "fairy", None, stance="keep-distance", retreat=100), True),
        (company(5, stance="ambush", retreat=100), False),
    ],
)
def test_no_one_stalls_by_hiding_or_being_impossible_to_hit(staller, until_nightfall):
    fought = battles([company(100, stance="hold")], [staller], 10, "forest")
    assert wins(fought, 1) == 10
    assert any(battle.timed_out for battle in fought) == until_nightfall


def test_retreat_sets_how_much_a_company_will_lose():
    def dead(retreat):
        fought = battles([company(100, stance="charge", retreat=retreat)], [company(120)], 30)
        return sum(battle.fighters[0].killed for battle in fought) / 30

    assert dead(0) + 10 < dead(50) < dead(100)


def test_one_told_to_flee_gives_up_the_field_and_lives():
    fought = battles([company(100, stance="flee")], [company(10)], 10)
    assert (wins(fought, 2), count(fought, "fighter/lost")) == (10, 0)


def test_the_work_does_not_grow_with_head_count():
    def entries(heads):
        return count(battles([company(heads)] * 4, [company(heads)] * 4, 10), "round/*")

    assert entries(1_000_000) < 1.3 * entries(100)


def test_those_who_find_no_room_wait_and_come_on_later():
    rules = read_rules("[battle]\ncrowd = 4")
    fought = battles([company(20)] * 6, [company(20)] * 6, 5, rules=rules)
    assert count(fought, "scene[count(mark) > 4]") == 0
    assert count(fought, "//note[@change='enters']") >= 10


def test_a_race_items_and_terrain_that_a_gm_adds_fight_on_the_common_figures():
    rules = read_rules("""
        terrain.moor = { letter = "o", cost = 1.2 }
        races.harpy = { number = 290, weight = 90, carry = 50, speed = 20, flies = true }
        items.axe = { number = 90, kind = "weapon", weight = 5 }
        items.hide = { number = 91, kind = "armour", weight = 5 }
        items.elk = { number = 92, kind = "mount", weight = 500, carry = 300, speed = 24 }
        battle.races.harpy.strength = 9
    """)
    sides = [company(30, "harpy", "axe", "hide")], [company(30, mount="elk")]
    harpies, riders = battles(*sides, 1, "moor", rules)[0].fighters
    assert (harpies.move_type, riders.move_type) == ("flight", "fast")
    assert (harpies.attack["strength"], harpies.defence["hide"]) == (9, 2)
    assert harpies.killed + riders.killed > 0


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("battle.races.hooman.mov = 3", "Did you mean human?"),
        ("battle.races.orc.strenth = 3", "Did you mean strength?"),
        ("battle.weapons.sword.least = 20", "most must be 20 or more"),
        ("battle.specials.cleave.augment = 'kene'", "Did you mean keen?"),
        ("battle.move_costs.slow.rough = 0", "above 0"),
        ("battle.rolls.factors = [2, 0.5]", "with 1"),
        ("battle.fields.plains.lawa = 3", "Did you mean lava?"),
    ],
)
def test_a_faulty_battle_table_is_refused_with_its_line_and_cure(line, words):
    with pytest.raises(InputError) as error:
        read_rules(f"\n{line}", "house.toml")
    assert str(error.value).startswith("house.toml, line 2: battle.")
    assert words in str(error.value)
