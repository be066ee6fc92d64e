"""Nothing that another player does adds more than a few pages to a report."""

import re

import pytest

from legends.common.bundled import bundled
from tests.reports.paper import pages, papers, plains, play, start

MANY = range(10_001, 11_001)
MAGE = '<skill name="magic" level="60"/><spell number="charm-of-movement" memorised="true"/>'


def hero(number, inside=""):
    return f'<character id="{number}" race="human" level="9">{inside}</character>'


def force(number, inside, owner=2, x=2, y=2):
    return f'<force id="{number}" kind="legion" owner="{owner}" x="{x}" y="{y}">{inside}</force>'


def report(forces, lines, turns=1, rules=""):
    people = '<faction id="1"/><player id="2" faction="1"/><player id="3"/>'
    world = plains(30, 30, people, force(1, hero(5), owner=1), *forces)
    record = start(world.replace('<player id="1"/>', '<player id="1" faction="1"/>'), rules)
    record = play(record, "\n".join(["PLAYER 1", "WAIT", *lines]))
    for _ in range(turns - 1):
        record = play(record, "PLAYER 1\nWAIT")
    return pages(papers(record).pdf)


CROWN, PURSE = '<item kind="crowns" count="1"/>', '<item kind="crowns" count="3000"/>'
HOST = force(2, "".join(hero(n, MAGE) for n in MANY))
SWARM = [force(n, CROWN, x=1 + n % 9, y=1 + n % 7) for n in MANY]
CESSIONS = ["PLAYER 2", *(f"CEDE {n} 1" for n in MANY)]
FLOODS = {
    "gifts": (
        [force(2, PURSE)],
        ["PLAYER 2", *["T6 2 1 crowns 1"] * 3000],
        "received 3,000 crowns from Player 2, before the march. It came in 3,000 gifts.",
    ),
    "guests": ([HOST], ["PLAYER 2", *(f"T11 2 1 {n}" for n in MANY)], "990 more characters"),
    "to and fro": (
        [force(2, hero(6))],
        ["PLAYER 2", *["T11 2 1 6", "T11 1 2 6"] * 500],
        "(500 times)",
    ),
    "charms": (
        [HOST],
        ["PLAYER 2", *(f"CAST {n} charm-of-movement 1" for n in MANY[:200])],
        "(200 times)",
    ),
    "cessions": (SWARM, CESSIONS, "985 more forces, summed"),
    "a ceded crowd": ([HOST], ["PLAYER 2", "CEDE 2 1"], "921 more characters"),
    "an ally's swarm": (SWARM, [], "more of Player 2"),
    "a rival's swarm": ([force(n, hero(n + 5000), owner=3) for n in MANY], [], "960 more"),
}


@pytest.mark.parametrize("flood", FLOODS)
def test_a_flood_is_summed(flood):
    forces, lines, words = FLOODS[flood]
    flooded = report(forces, lines)
    assert words in " ".join(flooded)
    assert len(flooded) <= len(report([], [])) + 6


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_ceded_soldiers_stay_summed_as_they_go_hungry(turns):
    soldier = '<slot number="1"><soldiers race="human" count="1" mount="horse"/></slot>'
    swarm = [force(n, soldier, x=1 + n % 19, y=1 + n % 13) for n in MANY]
    rules = bundled("templates/campaign.toml").read_text("utf-8")
    assert len(report(swarm, CESSIONS, turns, rules)) <= len(report([], [], 1, rules)) + 8


@pytest.mark.parametrize("forces", [[HOST], [force(n, hero(n + 5000, MAGE)) for n in MANY]])
def test_ceded_characters_stay_summed_in_later_turns_but_for_those_in_use(forces):
    lines = ["PLAYER 2", *(f"CEDE {n} 1" for n in (2, *MANY))]
    assert len(report(forces, lines, turns=2)) <= len(report([], [])) + 4


def realm(count, owner):
    people = '<population race="human" count="{}"/>'
    towns = [
        force(MANY[n], people.format(900 - n), owner, 1 + n % 30, 4 + n // 30) for n in range(count)
    ]
    return [each.replace("legion", "location") for each in towns]


def test_ceded_towns_stay_summed_in_later_turns():
    rules = bundled("templates/campaign.toml").read_text("utf-8")
    some, many = (report(realm(count, 2), CESSIONS[: count + 1], 2, rules) for count in (100, 600))
    assert "540 more forces, summed" in " ".join(many)
    assert len(many) <= len(some) + 1


@pytest.mark.parametrize("turns", [1, 2])
def test_few_of_many_ceded_towns_have_a_card(turns):
    rules = bundled("templates/campaign.toml").read_text("utf-8")
    whole = " ".join(report(realm(50, 2), CESSIONS[:51], turns, rules))
    assert 12 <= whole.count("Levy ") <= 16
    assert whole.count("so the town is open") == 1
    if turns == 2:
        assert re.search(
            r"10050 at 20,5 0 90 \d+ humans; \d+ crowns.*? \d+ humans, \d+ crowns", whole
        )


def test_a_large_realm_tells_of_each_town_and_a_larger_of_each_in_use():
    assert "summed" not in " ".join(report(realm(60, 1), []))
    assert "2 more forces, summed" in " ".join(report(realm(62, 1), []))
    assert "1 more force, summed" in " ".join(report(realm(62, 1), [f'NAME {MANY[61]} "Ulf"']))


def test_a_character_that_an_order_names_has_its_row():
    mine = force(2, "".join(hero(n) for n in MANY), owner=1)
    assert "(10999) Human" not in " ".join(report([mine], []))
    assert "Ulf (10999) Human" in " ".join(report([mine], ['NAME 10999 "Ulf"']))


def test_an_attack_by_hundreds_of_forces_costs_a_few_pages():
    band = '<slot number="1"><soldiers race="orc" count="3" weapon="spear"/></slot>'
    host = force(2, band.replace('"3"', '"900"'), owner=1)
    attackers = [force(n, band + hero(n + 5000), owner=3) for n in MANY[:300]]
    found = report([host, *attackers], ["PLAYER 3", *(f"ATTACK {n}" for n in MANY[:300])])
    assert "in the result XML" in " ".join(found)
    assert "Your part" in " ".join(found)
    assert len(found) <= len(report([host], [])) + 4


def test_attacks_in_many_provinces_cost_a_few_pages_but_ones_own_are_all_told():
    def camps(first, owner):
        band = '<slot number="1"><soldiers race="orc" count="20" weapon="spear"/></slot>'
        return [force(first + n, band, owner, 1 + n % 8 * 3, 5 + n // 8 * 3) for n in range(30)]

    forces = [*camps(100, 1), *camps(200, 3)]
    found = report(forces, ["PLAYER 3", *(f"ATTACK {200 + n}" for n in range(30))])
    assert "tells of 25 more." in " ".join(found)
    assert len(set(re.findall(r"At (\d+,\d+), ", " ".join(found)))) == 30
    assert len(found) <= len(report(forces, [])) + 6
    begun = report(forces, [f"ATTACK {100 + n}" for n in range(8)])
    assert " ".join(begun).count("The turning point") == 8


def test_gifts_to_many_holders_add_up():
    mine = [force(n, hero(n + 5000), owner=1) for n in MANY[:80]]
    gifts = ["PLAYER 2", *(f"T6 2 {n} crowns 7" for n in MANY[:80])]
    words = "And 20 more of this kind, from Player 2, which brought 140 crowns in all."
    assert words in " ".join(report([*mine, force(2, PURSE)], gifts))
