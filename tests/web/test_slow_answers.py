"""Nothing that a person does is lost because a script or an answer comes at a bad moment."""

from contextlib import contextmanager
from threading import Event

import pytest
from playwright.sync_api import expect

from legends.records import GM
from legends.service.admin.new_world import scenario_world
from legends.service.design.editor import FolderEditor
from legends.service.orders.submitting import stored_orders
from legends.web.app import design_app
from tests.web.browsers import BUSY, PATIENCE, Visits, at_rest, served
from tests.web.design.test_editor_screens import begin
from tests.web.small import small_game

NO_LONG_TIMERS = """() => {
    const usual = setTimeout;
    window.setTimeout = (react, delay) => (delay > 1000 ? 0 : usual(react, delay));
}"""


@pytest.fixture
def game(tmp_path):
    with small_game(tmp_path / "game") as game:
        yield game


@contextmanager
def held(app, page, path):
    """The server answers no such request until the end. It gives what waits for one to come."""
    usual, asked, freed = app.wsgi_app, Event(), Event()

    def slow(environ, start):
        if environ["PATH_INFO"].endswith(path):
            asked.set()
            freed.wait()
        return usual(environ, start)

    page.remove_locator_handler(page.locator(BUSY))
    app.wsgi_app = slow
    try:
        yield lambda: asked.wait(PATIENCE / 1000)
    finally:
        freed.set()


def test_an_answer_that_comes_while_a_button_is_down_does_not_take_its_click(visit, app, game):
    page = visit(1)
    page.evaluate(NO_LONG_TIMERS)  # so that the press counts as a short one on any machine
    with held(app, page, "/draft") as is_asked:
        page.locator("#text").fill("WAIT\n")
        expect(page.locator(".note.done")).to_be_visible()
        assert is_asked()
        page.get_by_role("button", name="Send orders").hover()
        page.mouse.down()
    at_rest(page)
    page.mouse.up()
    expect(page.locator("#status")).to_contain_text("1 order counts")
    assert [line.text for line in stored_orders(game, 1).lines] == ["WAIT"]


def test_no_form_is_offered_before_the_script_that_sends_it(visit, app):
    page = visit(GM)
    with held(app, page, "/week.js") as is_asked:
        page.reload(wait_until="commit")
        assert is_asked()
        expect(page.get_by_label("Your words")).to_be_attached()
        expect(page.get_by_label("Your words")).to_be_hidden()
    expect(page.get_by_label("Your words")).to_be_visible()


def test_a_text_that_is_saved_while_its_screen_is_fetched_is_shown(visit):
    page = visit(1)
    page.get_by_role("link", name="Newspaper").click()
    before = page.request.get(page.url.partition("#")[0] + "newspaper")
    page.get_by_label("Your text").fill("The ford is unguarded.")
    page.get_by_role("link", name="Map").click()
    at_rest(page)
    page.route("**/newspaper?*", lambda route: route.fulfill(response=before))
    page.get_by_role("link", name="Newspaper").click()
    expect(page.get_by_label("Your text")).to_have_value("The ford is unguarded.")


def test_the_editor_saves_again_while_it_still_checks_what_it_saved(browser, tmp_path):
    app = design_app(FolderEditor(tmp_path))
    with served(app) as address, Visits(browser, app, address) as visit:
        author = begin(visit(), across=8, down=6)
        corner = author.pixel((1, 1))
        with held(app, author.page, "/check") as is_asked:
            author.save()
            assert is_asked()
            author.page.mouse.click(*corner)
            expect(author.page.locator("#kept")).to_have_text("Not saved yet")
            author.save()
    assert scenario_world(tmp_path, None, None, 1)[0].map.rows[0][0] == "f"
