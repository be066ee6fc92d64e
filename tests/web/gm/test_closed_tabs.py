"""The GM's forms after a lost answer, and after the tab has been closed."""

import pytest
from playwright.sync_api import expect

from legends.records import GM
from legends.service.club import messages
from tests.web.browsers import new_page
from tests.web.gm.paths import confirm, press, shows
from tests.web.small import small_game


@pytest.fixture
def game(tmp_path):
    with small_game(tmp_path / "game") as game:
        yield game


@pytest.fixture
def gm(visit):
    page = visit(GM)
    page.wait_for_url("**/gm/")
    return page


def reopened(page):
    address, other = page.url, new_page(page.context)
    page.close()
    other.goto(address)
    return other


def lose_an_answer(page, path):
    def lose(route):
        if route.request.method != "POST":
            return route.continue_()
        route.fetch()
        return route.abort()

    page.route(path, lose)


def test_a_hand_over_is_done_once_though_its_answer_was_lost_and_the_tab_closed(gm, game):
    gm.goto(f"{gm.url}player/2")
    gm.get_by_text("Hand the position to someone else").click()
    gm.get_by_label("The newcomer's address").fill("fay@example.org")
    lose_an_answer(gm, "**/player/2")
    confirm(gm, "Hand it over")
    shows(gm, "#told", "may not have been done")
    gm = reopened(gm)
    expect(gm.get_by_label("The newcomer's address")).to_have_value("fay@example.org")
    confirm(gm, "Hand it over")
    shows(gm, "#told", "done before")
    assert game.tenure(2) == 2


def test_words_and_their_reader_outlast_the_tab_until_they_are_sent(gm, game):
    gm.get_by_label("Your words").fill("For you alone")
    gm.locator('select[name="to"]').select_option("2")
    gm = reopened(gm)
    expect(gm.get_by_label("Your words")).to_have_value("For you alone")
    expect(gm.locator(".unsent")).to_have_count(1)
    press(gm, "Put it in their messages")
    expect(gm.get_by_label("Your words")).to_have_value("")
    expect(gm.locator(".unsent")).to_have_count(0)
    assert [len(messages.correspondence(game, player)) for player in (1, 2)] == [0, 1]


def test_what_was_typed_can_be_cleared_and_goes_on_signing_out(gm):
    gm.get_by_label("Your words").fill("Second thoughts")
    gm.get_by_label("New deadline").fill("Sunday 8pm")
    gm = reopened(gm)
    gm.locator("form", has=gm.get_by_label("Your words")).get_by_text("Clear it").click()
    expect(gm.get_by_label("Your words")).to_have_value("")
    expect(gm.get_by_label("New deadline")).to_have_value("Sunday 8pm")
    with gm.expect_navigation():
        gm.get_by_role("button", name="Sign out", exact=True).click()
    assert "Sunday" not in gm.evaluate("JSON.stringify(localStorage)")
