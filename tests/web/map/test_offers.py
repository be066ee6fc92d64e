"""The page offers only what can work, and keeps back nothing that can."""

import shutil
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from legends.engine.forecast import forecast
from legends.engine.lines.reading import read_order
from legends.engine.orders import offered_orders
from legends.language.sections import Line
from legends.present.blocks import Band
from legends.present.briefing import Briefing
from legends.present.sections.economy import markets_section
from legends.service.admin.new_game import new_game
from legends.service.admin.new_world import scenario_world
from legends.service.game import open_game
from legends.web.views.atlas import signs
from legends.web.views.outlook import outlook
from tests.engine.lines import some_line
from tests.web.player.hands import choose, expect_orders, press

TOWN, HOST, HERO, MAGE = "1101", "1102", "1103", "1104"
AWAY = "MOVE 1102 normal TO 7 4"


@pytest.fixture(scope="module")
def scenario(tmp_path_factory):
    """With no peace. The host has settlers and food, and stands at its town."""
    folder = tmp_path_factory.mktemp("offers") / "game"
    world, rules = scenario_world(Path("drowned-bell"), 4, None, 1)
    world.forces[1101].items |= {"crowns": 2000, "lumber": 500, "iron": 100}
    world.forces[1102].items |= {"wagon": 20, "crowns": 1000, "lumber": 300, "food": 1200}
    world.forces[1102].population = {"human": 300}
    new_game(folder, world, replace(rules, campaign=replace(rules.campaign, peace_turns=0)))
    return folder


@pytest.fixture
def game(scenario, tmp_path):
    with open_game(shutil.copytree(scenario, tmp_path / "game")) as game:
        yield game


@pytest.fixture
def result(game):
    """A copy to alter."""
    return replace(game.result(1), world=game.result(1).world.copy())


def offered(result, ref, *lines):
    offers = outlook(result, "\n".join(lines))["offers"]
    return {word for word, offer in offers.items() if ref in offer["to"]}


def test_a_town_is_offered_nothing_that_needs_a_march(result):
    marching = {"MOVE", "MERGE", "FOUND", "BESIEGE"}
    assert marching <= offered(result, HOST)
    assert not marching & offered(result, TOWN)


def test_a_force_that_is_formed_after_the_march_takes_no_move(result):
    assert "MOVE" in offered(result, "NEW1", "L1 1103 legion", AWAY)
    late = offered(result, "NEW1", AWAY, "L1 1103 legion")
    assert "MERGE" in late
    assert "MOVE" not in late


def test_a_character_is_offered_what_its_state_allows(result):
    assert {"FORM", "TRAIN", "LEARN"} <= offered(result, HERO)
    assert not {"HEAL", "CAST", "MEMORISE"} & offered(result, HERO)
    assert {"CAST", "MEMORISE"} & offered(result, MAGE) == {"MEMORISE"}  # a battle spell
    result.world.forces[1102].characters[1103].dead = True
    assert offered(result, HERO) == set()


def test_what_needs_a_town_is_offered_at_either_end_of_the_march(result):
    at_home = {"RAISE", "MERGE", "SELL", "BUY"}
    assert at_home <= offered(result, HOST, AWAY)
    result.world.forces[1102].place = (7, 4)
    assert not at_home & offered(result, HOST)
    assert "TRAIN" not in offered(result, HERO)
    assert at_home <= offered(result, HOST, "MOVE 1102 normal N")
    assert "TRAIN" in offered(result, HERO, "MOVE 1102 normal N")


def test_no_fight_with_a_rival_is_offered_in_the_opening_peace(result):
    rules = replace(result.rules, campaign=replace(result.rules.campaign, peace_turns=1))
    assert "BESIEGE" not in offered(replace(result, rules=rules), HOST)
    for each, hints in (result, [HOST]), (replace(result, rules=rules), []):
        assert list(outlook(each, "MOVE 1102 normal TO 15 3")["attacks"]) == hints


def test_a_besieged_town_is_a_closed_market(result):
    result.world.forces[1101].besieged = 1
    assert not {"BUY", "SELL", "FORTIFY"} & offered(result, TOWN)
    (section,) = markets_section(Briefing(result))
    rows = section.blocks[0].rows
    closed = rows[rows.index(Band("Closed to you")) + 1 :]
    assert "Highcombe (1101)" in [row[1] for row in closed]


def test_the_map_tells_the_walls_of_a_town_in_sight_or_remembered(result):
    walls = {each["ref"]: each.get("walls") for each in signs(Briefing(result).scene)["things"]}
    assert "walls" in walls[TOWN]
    assert "seen" not in walls[TOWN]
    assert "walls" in walls["1201"]
    assert walls["1201"].endswith("(as seen in turn 0)")


@pytest.mark.parametrize("place", [(7, 3), (7, 4)])
def test_no_line_that_would_be_carried_out_is_held_back(result, place):
    result.world.forces[1102].place = place
    dice, offers, held_back = Random(1), outlook(result, "")["offers"], 0
    for order in offered_orders(result.rules):
        # The scenario has no map spell to write a CAST with.
        for _ in range(12 if order.word in offers.keys() - {"CAST"} else 0):
            line = some_line(dice, result.world, 1, order, result.rules)
            subject = getattr(read_order(line, result.rules).order, order.parameters[0].field, 0)
            does_nothing = " 0" in line or line.lower().endswith((" none", f"memorise {subject}"))
            if str(subject) not in offers[order.word]["to"] and not does_nothing:
                held_back += 1
                (outcome,) = forecast(result.world, [Line(1, line)], result.rules).outcomes
                assert outcome.status == "refused", line
    assert held_back > 50


def test_a_click_does_not_move_a_force_that_is_formed_after_the_march(visit):
    page = visit(1)
    page.locator("#text").fill(f"{AWAY}\nL1 1103 legion\n")
    expect(page.locator("#side")).to_contain_text("NEW1")
    choose(page, "NEW1")
    page.locator("#map").focus()
    for key in "ArrowDown", "Enter":
        page.keyboard.press(key)
    expect(page.locator("#side h2")).to_have_text("Province 7,5")
    expect_orders(page, AWAY, "L1 1103 legion")
    choose(page, "NEW1")
    press(page, "Load…", "link")
    expect(page.get_by_role("combobox", name="When")).to_have_value("after")


def test_the_list_of_orders_says_what_the_others_need(visit):
    page = visit(1)
    press(page, "Any order…")
    expect(page.locator("#side li", has_text="Heal needs")).to_contain_text("an injury")
    expect(page.locator("#side .entry b").get_by_text("Heal", exact=True)).to_have_count(0)


def test_a_character_hired_in_this_turn_leads_nothing(visit):
    page = visit(1)
    page.locator("#text").fill("HIRE 1101 human Novice\nT11 1102 1101 1103\n")
    choose(page, TOWN)
    press(page, "Load…", "link")
    expect(page.get_by_label("led by").locator("option")).to_have_count(1)
    expect(page.get_by_label("led by")).to_have_value(HERO)


def test_a_forces_supply_is_its_own_and_follows_the_draft(visit):
    page = visit(1)
    choose(page, HOST)
    supply = page.locator("#side .supply")
    expect(supply).to_contain_text("Highcombe (1101)")
    page.locator("#text").fill(f"{AWAY}\n")
    expect(supply).to_contain_text("at 7,4")
    expect(supply).not_to_contain_text("(1101)")
    expect(supply.locator("dd").last).not_to_have_text("no end")
    page.locator("#text").fill(f"T9 1102 1101 human all\n{AWAY}\n")
    expect(supply).to_contain_text("(1102) 60")
    expect(page.locator("#side").get_by_text("Turns left")).to_have_count(1)


def test_a_force_bound_for_a_foe_is_told_that_this_is_no_attack(visit):
    page = visit(1)
    choose(page, HOST)
    page.get_by_label("Goal by name").select_option(label="Yewhall (1201) at 15,3")
    expect_orders(page, "MOVE 1102 normal TO 15 3")
    press(page, "Attack…")
    press(page, "Add to my orders")
    expect(page.locator("#side h2")).to_contain_text(HOST)
    expect(page.locator("#side")).not_to_contain_text("Going there is no attack")
