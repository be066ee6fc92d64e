"""What is sent, saved or run is what the player on that page meant."""

import pytest
from playwright.sync_api import expect

from legends.service.admin.players import automate
from legends.service.drafts.saving import draft_file, load_draft
from legends.service.orders.submitting import stored_orders
from tests.web.browsers import link_for, new_page
from tests.web.player.hands import declined, expect_orders, press


@pytest.fixture
def alone(visit, game):
    automate(game, [str(number) for number in game.players() if number != 1])
    return visit(1)


def test_a_page_does_nothing_for_another_who_signs_in_from_a_second_tab(visit, app, address, game):
    page = visit(1)
    page.locator("#text").fill("NAME 1001 Hush\n")
    expect(page.locator("#status")).to_contain_text("(saved)")
    tab = new_page(page.context)
    tab.goto(address + link_for(app, 2))
    tab.get_by_role("button", name="Sign in").click()
    expect(tab.locator("#text")).to_be_editable()
    press(page, "Send orders")
    expect(page.locator("#alerts")).to_contain_text("now signed in as player 2")
    page.locator("#text").fill("NAME 1001 Hushed\n")
    expect(page.locator("#status")).to_contain_text("NOT saved")
    assert stored_orders(game, 2) is load_draft(draft_file(game, 2, 4)) is None


def test_orders_kept_for_a_later_turn_are_said_not_to_count(visit):
    page = visit(1)
    page.locator("#text").fill("TURN 5\nWAIT\n")
    press(page, "Send orders")
    expect(page.locator("#alerts .alarm")).to_contain_text("will NOT run in turn 4")


def test_a_turn_is_not_run_past_a_fault_or_a_missing_forecast_unasked(alone, game):
    alone.locator("#text").fill("MOOVE 1001 N\n")
    assert "1 fault" in declined(alone, "Run the turn")
    alone.locator("#text").fill("WAIT\n")
    press(alone, "Send orders")
    expect(alone.locator("#status")).to_contain_text("1 order counts")
    alone.route("**/forecast", lambda route: route.abort())
    alone.locator("#text").fill("NAME 1001 Late\n")
    assert "no forecast yet" in declined(alone, "Run the turn")
    assert game.present().turn == 3


def test_standing_orders_that_were_deleted_are_not_run(alone, game):
    alone.locator("#text").fill("@NAME 1001 Standing\n")
    press(alone, "Run the turn")
    expect(alone.locator("#screen")).to_contain_text("Report of turn 4")
    expect_orders(alone, "@NAME 1001 Standing")
    alone.locator("#text").fill("")
    alone.once("dialog", lambda dialog: dialog.accept())
    press(alone, "Run the turn")
    expect(alone.locator("#screen")).to_contain_text("Report of turn 5")
    assert game.result(1).outcomes == []
