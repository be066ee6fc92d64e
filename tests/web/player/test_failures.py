"""Whatever fails is said, in plain words, and the page recovers by itself."""

import re
import threading
from urllib.parse import urljoin

from playwright.sync_api import expect

from legends.service.admin.players import automate
from legends.service.orders.submitting import stored_orders
from legends.web.serving import Server
from tests.mail.servers import free_port
from tests.web.browsers import Visits, at_rest
from tests.web.player.hands import choose, click_beside, expect_orders, press, write

CUT = "The server cannot be reached."
ORDER = "NAME 1001 Hush"


def answer(status, body, kind="text/plain"):
    return lambda route: route.fulfill(status=status, body=body, content_type=kind)


def test_a_send_with_the_network_cut_says_so_and_the_alert_goes_when_it_is_back(visit, game):
    page = visit(1)
    expect(page.locator("#text")).to_be_editable()
    page.context.set_offline(True)
    page.locator("#text").fill(ORDER)
    press(page, "Send orders")
    expect(page.locator("#status")).to_contain_text("NOT saved")
    expect(page.locator("#alerts")).to_contain_text(f"{CUT} Nothing was sent.")
    page.context.set_offline(False)
    expect(page.locator("#alerts")).not_to_contain_text(CUT)
    expect(page.locator("#status")).to_contain_text("(saved)")
    expect(page.locator(".note.done")).to_be_visible()
    assert stored_orders(game, 1) is None
    press(page, "Send orders")
    expect(page.locator("#alerts")).to_contain_text("1 line stored")
    expect(page.locator("#alerts .callout")).to_have_count(1)


def test_every_refusal_of_a_send_or_a_click_is_shown_and_a_proxys_page_is_not(visit):
    page = visit(1)
    write(page, ORDER)
    choose(page, 1001)
    alerts = page.locator("#alerts")
    for status in 400, 403, 503:
        page.route("**/send", answer(status, f"No sending, {status}."))
        press(page, "Send orders")
        expect(alerts).to_contain_text(f"No sending, {status}. Nothing was sent.")
        page.route("**/compose", answer(status, f"No moving, {status}."))
        click_beside(page, 0, -1)
        expect(alerts).to_contain_text(f"No moving, {status}.")
    page.route("**/*", answer(502, "<html><h1>Bad Gateway</h1></html>", "text/html"))
    page.locator("#text").fill("WAIT")
    expect(alerts).to_contain_text(CUT)
    expect(page.locator("body")).not_to_contain_text("Bad Gateway")


def test_orders_whose_answer_was_lost_are_not_called_unsent(visit, game):
    page = visit(1)
    write(page, ORDER)
    page.route("**/send", lambda route: (route.fetch(), route.abort()))
    press(page, "Send orders")
    expect(page.locator("#status")).to_contain_text("1 order counts")
    expect(page.locator("#alerts")).to_be_empty()
    assert [line.text for line in stored_orders(game, 1).lines] == [ORDER]


def test_a_tab_that_failed_can_be_tried_again(visit):
    page = visit(1)
    page.route("**/rulebook", answer(400, "Not now."))
    press(page, "Rulebook", "link")
    expect(page.locator("#screen")).to_contain_text("Not now.")
    page.unroute("**/rulebook")
    press(page, "Try again")
    expect(page.locator(".prose")).to_be_visible()


def test_a_page_outlives_a_stop_of_the_server_and_a_reload_loses_no_text(browser, app):
    first = Server(app, "127.0.0.1", free_port(), False)
    threading.Thread(target=first._server.run, daemon=True).start()
    with Visits(browser, app, first.address) as visit:
        page = visit(1)
        write(page, ORDER)
        first.close()
        page.route("**/draft", lambda route: route.abort())
        page.locator("#text").fill("WAIT\n")
        press(page, "Rulebook", "link")
        expect(page.locator("#screen")).to_contain_text(CUT)
        second = Server(app, "127.0.0.1", first.port, False)
        threading.Thread(target=second._server.run, daemon=True).start()
        try:
            expect(page.locator(".prose")).to_be_visible()
            page.on("dialog", lambda dialog: dialog.accept())
            page.reload()
            expect_orders(page, "WAIT")
            page.unroute("**/draft")
            # The page may have saved it as it was left, and then has no news of saving to show.
            expect(page.locator("#status")).not_to_contain_text(re.compile("NOT saved|saving"))
            assert page.request.get(urljoin(page.url, "state")).json()["draft"]["text"] == "WAIT\n"
        finally:
            second.close()


def test_a_turn_that_could_not_be_run_is_not_said_to_be_running(visit, game):
    automate(game, [str(number) for number in game.players() if number != 1])
    page = visit(1)
    expect(page.get_by_role("button", name="Run the turn")).to_be_visible()
    page.route("**/alone", answer(503, "Busy."))
    press(page, "Run the turn")
    expect(page.locator("#alerts")).to_have_text("Busy.Dismiss")
    page.unroute("**/alone")
    page.get_by_role("button", name="Run the turn").dblclick()
    expect(page.locator("#screen")).to_contain_text("Report of turn 4")
    expect(page.locator("#screen")).not_to_contain_text("Missed turn")
    assert (game.present().turn, game.player(1).missed) == (4, 0)


def test_a_double_click_forms_one_fleet(visit):
    page = visit(1)
    choose(page, 1001)
    press(page, "Load…", "link")
    page.get_by_role("button", name="Form a fleet").dblclick()
    expect(page.locator(".holds")).to_contain_text("NEW1")
    at_rest(page)
    assert page.locator("#text").input_value().count("fleet") == 1
