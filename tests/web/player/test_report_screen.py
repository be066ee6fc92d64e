"""The report in a real browser: what is folded, the charts, and the chronicle."""

from pathlib import Path

from msgspec import json
from playwright.sync_api import expect

from legends.engine.view import Views
from legends.formats.result.reader import load_result
from legends.service.game import open_game
from legends.web.app import game_app, offline_app
from legends.web.player.backend import FileBackend
from legends.web.views.report import on_a_page
from tests.reports.paper import legion, plains, play, start
from tests.reports.test_chronicle import office  # noqa: F401
from tests.web.browsers import PHONE, Visits, served
from tests.web.player.hands import press


def test_a_phone_folds_what_is_for_looking_up_and_keeps_it_as_it_was_left(visit):
    page = visit(1, viewport=PHONE)
    press(page, "Report", "link")
    expect(page.locator("[data-kind=attention] dd").first).to_be_visible()
    expect(page.get_by_role("img", name="Soldiers")).to_be_visible()
    card = page.locator("[data-force='1001']")
    expect(card).to_be_hidden()
    page.get_by_role("heading", name="Your forces").click()
    expect(card.locator(".facts")).to_be_hidden()
    card.locator("summary").click()
    card.get_by_role("button", name="Show on the map").click()
    expect(page.locator("#side h2")).to_contain_text("1001")
    page.go_back()
    expect(card.locator(".facts")).to_be_visible()
    page.goto(page.url.replace("#report", "#report/battle/0"))
    expect(page.get_by_role("button", name="Next round").first).to_be_visible()


def test_a_phone_gives_each_sum_of_the_score_the_whole_width(browser, office):  # noqa: F811
    with open_game(office.folder) as game:
        app = game_app(game)
        with served(app) as address, Visits(browser, app, address) as visit:
            page = visit(1, viewport=PHONE)
            press(page, "Report", "link")
            page.get_by_role("heading", name="Standings").click()
            row = page.locator("[data-kind=standings] tr", has_text="Conquest")
            assert row.locator("td").last.bounding_box()["width"] > PHONE["width"] * 0.7


def test_the_last_report_leads_to_the_chronicle(browser, office):  # noqa: F811
    office.run()
    with open_game(office.folder) as game:
        app = game_app(game)
        with served(app) as address, Visits(browser, app, address) as visit:
            page = visit(1, viewport=PHONE)
            press(page, "Report", "link")
            press(page, "Read the chronicle")
            expect(page.locator("[data-kind=charts] table")).to_be_visible()
            with page.expect_download() as saved:
                press(page, "Chronicle PDF", "link")
            assert Path(saved.value.path()).read_bytes().startswith(b"%PDF")


def test_a_game_that_is_over_asks_for_no_orders(browser, office):  # noqa: F811
    office.run()
    with open_game(office.folder) as game:
        app = game_app(game)
        with served(app) as address, Visits(browser, app, address) as visit:
            page = visit(1)
            expect(page.locator("#orders-title")).to_have_text("No more orders")
            expect(page.locator("#text")).not_to_be_editable()
            expect(page.locator("#problems")).to_be_empty()
            side = page.locator("#side")
            expect(side).to_contain_text("This is how things stood after turn 2")
            expect(side.get_by_role("button", name="Any order")).to_have_count(0)
            side.locator(".entry").first.click()
            expect(side.get_by_role("button")).to_have_text(["← All forces"])


def test_a_last_result_that_came_by_mail_says_where_the_chronicle_is(browser, office):  # noqa: F811
    office.run()
    file = office.folder / "reports/turn-0002/player-1.xml"
    app = offline_app(FileBackend(load_result(file), file))
    with served(app) as address, Visits(browser, app, address) as visit:
        page = visit()
        press(page, "Report", "link")
        expect(page.get_by_role("heading", name="Report of turn 2")).to_be_visible()
        assert "the file chronicle.pdf" in page.locator("#screen").inner_text()


def test_a_cure_names_the_button_and_an_order_stays_as_it_was_typed():
    fleet = legion(1, 1, 1).replace("legion", "fleet")
    world = plains(2, 1, fleet).replace("..", "~~")
    record = play(start(world), 'PLAYER 1\nMOVE 1 1 E\nNAME 1 "Go with T6"')
    words = json.encode(on_a_page(Views(record).result(1), None)).decode()
    assert "give it one with the Load button" in words
    assert "one with T6" not in words
    assert "Go with the" not in words
