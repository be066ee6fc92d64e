"""The GM's page while the network is cut, the server stops, and turns are run from elsewhere."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from legends.records import GM
from legends.service.accounts.sessions import sign_out_everywhere
from legends.service.admin.players import PlayerDetails, enrol
from legends.service.club import gm_inbox, messages
from legends.service.club import press as paper
from legends.service.drafts.sending import send_text
from legends.service.notices.queue import Outbox
from legends.service.turns.running import run_turn
from tests.web.browsers import PHONE, Visits, served
from tests.web.gm.paths import confirm, press, shows
from tests.web.small import small_game


@pytest.fixture
def game(tmp_path):
    with small_game(tmp_path / "game") as game:
        yield game


@pytest.fixture
def gm(visit):
    return visit(GM, viewport=PHONE, permissions=["clipboard-read", "clipboard-write"])


def looks_again(page):
    page.evaluate("dispatchEvent(new Event('focus'))")


def holds(page, label, text):
    expect(page.get_by_label(label)).to_have_value(text)


def test_the_note_is_kept_until_it_is_printed(gm, game):
    gm.get_by_label("A note for every").fill("Good luck ")
    gm.get_by_label("New deadline").fill("Sunday 8")
    press(gm, "Try it first")
    shows(gm, "#turn", "nothing was stored")
    confirm(gm, "Run turn 1")
    shows(gm, "#turn", 'tick "Run even if')
    gm.get_by_label("Run even if").check()
    gm.reload()
    confirm(gm, "Run turn 1")
    shows(gm, "#turn", "Ran turn 1")
    assert game.record().header.note == "Good luck"
    holds(gm, "A note for every", "")
    expect(gm.get_by_label("Run even if")).not_to_be_checked()
    holds(gm, "New deadline", "Sunday 8")


def test_a_turn_run_from_elsewhere_renews_the_panel_and_spares_what_is_being_typed(gm, game):
    press(gm, "Try it first")
    shows(gm, "#turn", "Tried turn 1")
    gm.get_by_label("A note for every").fill("Half writen")
    for _ in "en":
        gm.keyboard.press("ArrowLeft")
    run_turn(game, force=True)
    looks_again(gm)
    shows(gm, "#turn", "Run turn 2")
    expect(gm.locator("#turn")).not_to_contain_text("Tried")
    gm.keyboard.type("t")
    holds(gm, "A note for every", "Half written")
    send_text(game, 1, "WAIT", datetime.now(UTC))
    looks_again(gm)
    shows(gm, "#glance", "1 of 3")
    press(gm, "Run turn 2")
    shows(gm, "#question", "1 of 3")


def test_a_cut_network_is_told_of_and_loses_no_word(gm, game):
    gm.get_by_label("Your words").fill("Hear ye")
    gm.context.set_offline(True)
    press(gm, "Put it in their messages")
    shows(gm, "#told", "cannot be reached")
    shows(gm, "#trouble", "out of date")
    gm.context.set_offline(False)
    expect(gm.locator("#trouble")).to_be_empty()
    press(gm, "Put it in their messages")
    shows(gm, "#told", "every player")
    assert [each.text for each in messages.correspondence(game, 1)] == ["Hear ye"]
    holds(gm, "Your words", "")
    gm.reload()
    holds(gm, "Your words", "")


def test_a_run_is_followed_across_a_cut(gm, game):
    gm.get_by_label("Run even if").check()
    with game.lock("edit"):
        confirm(gm, "Run turn 1")
        shows(gm, "#progress", "Running turn 1")
        gm.context.set_offline(True)
        shows(gm, "#progress", "no word")
    gm.context.set_offline(False)
    shows(gm, "#turn", "Ran turn 1")
    expect(gm.locator("#trouble")).to_be_empty()


def test_a_stopped_server_is_told_of(browser, app):
    with served(app) as address:
        visits = Visits(browser, app, address)
        gm = visits(GM)
    with visits:
        confirm(gm, "Run turn 1")
        shows(gm, "#told", "cannot be reached")
        expect(gm.locator("[aria-busy]")).to_have_count(0)


def test_being_signed_out_is_told_of_and_loses_no_word(gm, game):
    gm.get_by_label("Your words").fill("Hear ye")
    sign_out_everywhere(game, GM)
    looks_again(gm)
    shows(gm, "#trouble", "legends link GAME gm")
    holds(gm, "Your words", "Hear ye")


def test_an_answer_to_what_no_longer_waits_is_handed_back(gm, game):
    messages.write(Outbox(game, datetime.now(UTC)), 1, "gm", "A question")
    looks_again(gm)
    gm.get_by_label("Your answer").fill("A long answer")
    gm_inbox.set_done(game, gm_inbox.waiting(game)[0].id)
    looks_again(gm)
    shows(gm, "#stray", "A long answer")


def test_a_slow_double_click_is_not_taken_by_the_button_that_comes_next(gm, game):
    paper.contribute(Outbox(game, datetime.now(UTC)), 1, "rumour", "", "Slander")
    looks_again(gm)
    press(gm, "Withhold")
    gm.get_by_role("button", name="Print it").dispatch_event("click", {"detail": 2})
    press(gm, "Make a link for me")
    shows(gm, "#told", "signs the GM in")
    assert gm_inbox.of_turn(game)[0].withheld


def test_a_link_and_a_password_are_copied_and_outlast_a_failure(gm, visit, address):
    def copied():
        press(gm, "Copy")
        shows(gm, "#told", "Copied")
        return gm.evaluate("navigator.clipboard.readText()")

    press(gm, "Make a link for me")
    phone = visit()
    phone.goto(copied())
    press(phone, "Sign in as the GM")
    shows(phone, "#glance", "turn 1")
    gm.goto(f"{address}/gm/player/2")
    gm.route("**/gm/player/2", lambda r: r.abort() if r.request.method == "GET" else r.fallback())
    confirm(gm, "Make a new password")
    shows(gm, "#trouble", "cannot be reached")
    assert copied() == gm.locator("#told code").inner_text() != ""


def test_a_long_account_of_an_undo_fits_a_phone_and_is_dismissed(gm, game):
    run_turn(game, force=True)
    enrol(game, [PlayerDetails(None, f"Latecomer {n}") for n in range(40)])
    looks_again(gm)
    confirm(gm, "Undo turn 1")
    shows(gm, "#told", "Took back turn 1")
    expect(gm.locator("#told").get_by_text("Latecomer 39")).to_be_hidden()
    gm.locator("#told summary").first.click()
    assert gm.locator("#told").bounding_box()["height"] < PHONE["height"] / 2
    press(gm, "Dismiss")
    expect(gm.locator("#told")).to_be_empty()
