"""The GM's pages, the messages and the newspaper, in Chromium."""

from datetime import UTC, datetime

import pytest

from legends.records import GM
from legends.service.admin import joining
from legends.service.admin.players import automate
from legends.service.club import messages
from legends.service.club import press as paper
from legends.service.drafts.sending import send_text
from legends.service.notices.queue import Outbox
from tests.web.browsers import DESKTOP, PHONE, serious_faults
from tests.web.gm.paths import play_a_week, press, shows


@pytest.fixture
def talk(game):
    outbox = Outbox(game, datetime.now(UTC))
    messages.write(outbox, 2, "1 gm", "Shall we share the town? " + "W" * 200)
    paper.contribute(outbox, 1, "press", "A warning", "Keep off our ford.")
    joining.ask_to_join(outbox, "Latecomer", "late@example.org")
    send_text(game, 1, "MOOVE 1\nWAIT\n", outbox.now)


def test_a_week_is_played(visit, game):
    play_a_week(visit, game)


def test_one_who_plays_alone_runs_the_turn(visit, game):
    automate(game, [str(number) for number in game.players() if number != 1])
    page = visit(1)
    shows(page, "#side", "1001")
    page.locator("#text").fill("NAME 1001   Vanguard # mine\n")
    press(page, "Run the turn")
    shows(page, "#screen", "Report of turn 4")
    assert game.world().forces[1001].name == "Vanguard"


def tab_to(page, words):
    for _ in range(80):
        page.keyboard.press("Tab")
        if (
            words
            in page.evaluate(
                "(document.activeElement.labels?.[0] ?? document.activeElement).textContent"
            )[:40]
        ):
            return
    pytest.fail(f"The Tab key never comes to {words}")


def test_the_keyboard_is_enough(visit, game, talk):
    gm = visit(GM)
    shows(gm, "#waiting", "Latecomer")
    tab_to(gm, "Decline")
    gm.keyboard.press("Enter")
    tab_to(gm, "Yes, do it")
    gm.keyboard.press("Enter")
    gm.get_by_role("button", name="Decline").wait_for(state="detached")
    assert gm.evaluate("document.activeElement.id") == "waiting"
    player = visit(1)
    shows(player, "#tabs", "Messages")
    for words, then in ("Messages", ".letter"), ("Reply", "textarea:focus"):
        tab_to(player, words)
        player.keyboard.press("Enter")
        player.locator(then).wait_for()
    player.keyboard.type("Yes.")
    tab_to(player, "Send the message")
    player.keyboard.press("Enter")
    shows(player, ".letter.mine", "to Eldergrove")
    assert messages.correspondence(game, 2)[-1].text == "Yes."


@pytest.mark.parametrize(("size", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_no_screen_has_a_serious_fault_or_is_too_wide(visit, address, talk, size, scheme):
    screens = {
        None: {"/": "form"},
        GM: {"/gm/": "#turn", "/gm/player/1": "pre", "/gm/world/": "#found button"},
        1: {"/play/#messages": ".letter", "/play/#newspaper": ".herald"},
    }
    for who, paths in screens.items():
        page = visit(who, viewport=size, color_scheme=scheme)
        page.wait_for_url(address + next(iter(paths)).partition("#")[0])
        for path, drawn in paths.items():
            page.goto(address + path)
            page.locator(drawn).first.wait_for()
            assert serious_faults(page) == [], path
            boxes = "[...document.querySelectorAll('html, #screen')]"
            assert page.evaluate(f"{boxes}.every(e => e.scrollWidth <= e.clientWidth)"), path
