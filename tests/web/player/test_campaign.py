"""The campaign's systems and the club's habits, in a real browser."""

import re
import shutil
from itertools import product
from pathlib import Path

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from legends.engine.forecast import forecast
from legends.engine.orders import ORDERS
from legends.language.sections import Line
from legends.service.admin.new_game import new_game
from legends.service.admin.new_world import scenario_world
from legends.service.club import presence
from legends.service.game import open_game
from legends.service.turns.running import run_turn
from legends.world.force import KINDS
from tests.web.player.hands import choose, declined, expect_orders, find, press


@pytest.fixture(scope="module")
def bell(tmp_path_factory):
    """The scenario with no peace. The host (1102) has settlers, and stands at its town (1101)."""
    folder = tmp_path_factory.mktemp("web") / "bell"
    world, rules = scenario_world(Path("drowned-bell"), 4, None, 1)
    world.forces[1101].items |= {"crowns": 2000, "lumber": 500, "iron": 100}
    world.forces[1102].items |= {"wagon": 20, "crowns": 1000, "lumber": 300}
    world.forces[1102].population = {"human": 300}
    new_game(folder, world, replace(rules, campaign=replace(rules.campaign, peace_turns=0)))
    (folder / "game.toml").write_text("[club]\nready = true\n")
    return folder


@pytest.fixture
def game(bell, tmp_path):
    with open_game(shutil.copytree(bell, tmp_path / "bell")) as game:
        yield game


def opened(page, title):
    press(page, "Any order…")
    page.locator("#side .entry b").get_by_text(title, exact=True).click()
    return page.get_by_role("form", name=title)


def add(page, form, line):
    expect(form.locator(".callout.good code, .callout.milestone code")).to_have_text(line)
    press(page, "Add to my orders")
    expect(form).to_have_count(0)


def test_every_order_of_the_campaign_is_given_from_its_form_and_carried_out(visit, game):
    page = visit(1)
    choose(page, 1102)
    form = opened(page, "Treaty")
    expect(form).to_contain_text("Player's number is still to be given.")
    press(page, "Add to my orders")
    expect(form.get_by_label("Player's number")).to_be_focused()
    page.keyboard.type("2")
    form.get_by_label("Terms").select_option("peace")
    add(page, form, "TREATY 2 peace")
    form = opened(page, "Buy")
    form.get_by_label("Item").select_option("wool")
    add(page, form, "BUY 1102 wool 1")
    form = opened(page, "Sell")
    form.get_by_label("Item").select_option("wool")
    add(page, form, "SELL 1102 wool 1")
    form = opened(page, "Besiege")
    towns = {str(force.id) for force in game.record().world.forces.values() if force.is_town}
    choices = form.get_by_role("combobox", name="Town")
    assert {each.get_attribute("value") for each in choices.locator("option").all()} <= towns
    choices.select_option("1201")
    add(page, form, "BESIEGE 1102 1201")
    for line in "FORTIFY 1101", "AUGMENT 1103 keen", "RAISE 1102 human 1", "GUARD 1102":
        add(page, opened(page, line.split()[0].capitalize()), line)
    add(page, opened(page, "Merge"), "MERGE 1102 1101")
    expect(page.locator("#side h2")).to_have_text("Your forces")
    expect(page.locator("#side")).not_to_contain_text("1102")
    press(page, "Undo")
    press(page, "← All forces")
    expect(page.locator("#side")).to_contain_text("on guard")
    press(page, "Send orders")
    expect(page.locator("#status")).to_contain_text("8 orders count")
    run_turn(game, force=True)
    assert [each.status for each in game.result(1).outcomes] == ["done"] * 8


def test_a_force_is_offered_only_the_orders_that_its_kind_can_take(visit):
    page = visit(1)
    marching = page.locator("#side").get_by_role("button", name=re.compile("Merge|Found|Besiege"))
    for force, count in (1102, 3), (1101, 0):
        choose(page, force)
        expect(marching).to_have_count(count)
    form = opened(page, "Merge")
    expect(form.get_by_role("combobox", name="Force that joins")).not_to_contain_text("1101")
    expect(form.get_by_role("combobox", name="Force that it joins")).to_contain_text("1101")


def test_an_order_is_kept_from_no_force_that_could_carry_it_out(game):
    result = game.result(1)
    lines = "MOVE 1102 N", "MERGE 1102 1101", "BESIEGE 1102 1201", "FOUND 1102"
    lines += ("ROUTE 1102 normal TO 1 1 BUY wine 1 TO 2 2 SELL wine 1",)
    narrow = {each.word: each.only_for for each in ORDERS if each.only_for}
    assert narrow.keys() == {line.split()[0] for line in lines}
    for line, kind in product(lines, KINDS):
        if kind not in narrow[line.split()[0]]:
            view = result.world.copy()
            view.forces[1102].kind = kind
            (outcome,) = forecast(view, [Line(1, line)], result.rules).outcomes
            assert outcome.status == "refused", (line, kind)


def test_a_form_asks_for_what_it_lacks(visit):
    page = visit(1)
    expect(opened(page, "Name")).to_contain_text("Name is still to be given.")


def test_a_line_that_is_refused_at_home_is_tried_after_the_march(visit):
    page = visit(1)
    page.locator("#text").fill("MOVE 1102 normal TO 5 4\n")
    choose(page, 1102)
    expect(page.locator("#side")).to_contain_text("After this turn: ")
    form = opened(page, "Found")
    expect(form.get_by_role("combobox", name="When")).to_have_value("after")
    add(page, form, "FOUND 1102")
    expect_orders(page, "MOVE 1102 normal TO 5 4", "WAIT", "FOUND 1102")
    find(page, "NEW1")
    expect(page.locator("#side")).to_contain_text("Town at 5,4")


def test_everything_is_given_by_a_standing_order(visit, game):
    page = visit(1)
    choose(page, 1102)
    form = opened(page, "Give")
    form.get_by_role("combobox", name="Receiver").select_option("1101")
    form.get_by_label("Everything but ships").check()
    expect(form.get_by_label("Item")).to_be_hidden()
    form.get_by_label("Repeat it in turns when I send nothing").check()
    add(page, form, "@T6 1102 1101 all")
    press(page, "Send orders")
    expect(page.locator("#status")).to_contain_text("1 order counts")
    run_turn(game, force=True)
    page.reload()
    expect(page.locator("#status")).to_contain_text("1 standing order will run")
    expect_orders(page, "@T6 1102 1101 all")


def test_a_player_goes_away_or_is_ready(visit, game):
    page = visit(1)
    page.get_by_text("Going away?").click()
    page.get_by_label("Turns for a stand-in to play").fill("2")
    press(page, "Set")
    expect(page.locator("#status")).to_contain_text("a stand-in plays")
    assert presence.member(game, 1).away_until == 2
    page.locator("#text").fill("WAIT\n")
    expect(page.locator("#status")).to_contain_text("Your draft is not sent (saved)")
    press(page, "Send orders")
    for is_ready in True, False:
        press(page, "Ready")
        button = page.get_by_role("button", name="Ready")
        expect(button).to_have_attribute("aria-pressed", str(is_ready).lower())
        assert (presence.member(game, 1).ready_for == 1) == is_ready
    page.locator("#text").fill("NAME 1102 Unsent\n")
    assert "draft is not sent" in declined(page, "Ready")


def test_nothing_can_be_typed_until_the_draft_has_come(visit):
    page = visit(1)
    expect(page.locator("#text")).to_be_editable()
    page.route("**/state", lambda route: route.abort())
    page.reload()
    expect(page.locator("#text")).not_to_be_editable()
