"""A result played with no game at hand, and the three ways to get its orders out."""

from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from legends.formats.result.reader import load_result
from legends.web.app import offline_app
from legends.web.player.backend import FileBackend
from tests.web.player.hands import choose, click_beside, expect_orders, press

HEAD = ['GAME "Avalon"', "PLAYER 1", "TURN 4"]
NAMING = 'NAME 1001 "Zoë & Co? 100%+"'
# Keeps the link from whatever mail program this machine has.
CATCH = """HTMLAnchorElement.prototype.click = function () { window.followed = this.href; }"""


@pytest.fixture
def app(game):
    file = game.reports_folder(3) / "player-1.xml"
    result = load_result(file)
    header = replace(result.header, orders_to="game+avalon@example.org")
    return offline_app(FileBackend(replace(result, header=header), file))


@pytest.fixture
def page(visit):
    return visit(permissions=["clipboard-read", "clipboard-write"])


def copied(page):
    return page.evaluate("navigator.clipboard.readText()").splitlines()


def mailed(page):
    page.evaluate(f"() => {{ {CATCH} }}")
    press(page, "Mail")
    link = urlsplit(page.wait_for_function("() => window.followed").json_value())
    assert (link.scheme, link.path) == ("mailto", "game%2Bavalon@example.org")
    return parse_qs(link.query)


def test_orders_are_clicked_and_saved(page):
    choose(page, 1001)
    click_beside(page, 0, -1)
    expect_orders(page, "MOVE 1001 normal TO 12 8")
    with page.expect_download() as saved:
        press(page, "Save as a file")
    lines = Path(saved.value.path()).read_text().splitlines()
    assert lines == [*HEAD, "MOVE 1001 normal TO 12 8", "END"]


def test_orders_are_copied_or_handed_to_the_mail_program(page):
    page.locator("#text").fill(NAMING)
    press(page, "Copy")
    expect(page.locator("#alerts")).to_contain_text("The orders are copied. Put your password")
    assert copied(page) == [*HEAD, NAMING, "END"]
    body = "\r\n".join([*HEAD, NAMING, "END", ""])
    assert mailed(page) == {"subject": ["Avalon: orders for turn 4"], "body": [body]}


def test_orders_too_long_for_a_link_are_copied_whole(page):
    page.locator("#text").fill(f"{NAMING}\n" * 60)
    assert "body" not in mailed(page)
    expect(page.locator("#alerts")).to_contain_text("paste them in")
    assert copied(page) == [*HEAD, *[NAMING] * 60, "END"]


def test_another_turns_orders_are_not_passed_off_as_this_ones(page):
    page.locator("#text").fill("TURN 3\nWAIT\n")
    press(page, "Copy")
    expect(page.locator("#alerts")).to_contain_text("turn 3")
