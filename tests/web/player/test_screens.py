"""The player's screens, in a real browser."""

from datetime import UTC, datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect

from legends.engine.orders import offered_orders
from legends.language.sections import Line
from legends.service.deadlines.coming import coming_deadline
from legends.service.orders.submitting import Origin, stored_orders, submit
from legends.service.turns.running import run_turn
from tests.web.browsers import DESKTOP, PHONE, serious_faults
from tests.web.player.hands import choose, click_beside, expect_orders, find, press


def stored(game):
    sent = stored_orders(game, 1)
    return sent and [line.text for line in sent.lines]


def test_the_map_is_searched_and_stepped_back_through(visit):
    page = visit(1)
    expect(page.locator(".spot .sign.battle")).to_have_count(2)
    find(page, "deepd")
    expect(page.locator("#side h2")).to_have_text("Province 5,3")
    find(page, "6,7")
    expect(page.locator("#side")).to_contain_text("Last seen in turn 1, 2 turns ago")
    for _ in range(3):
        press(page, "Earlier turn")
    expect(page.locator(".spot .sign.battle")).to_have_count(0)
    press(page, "← All forces")
    expect(page.locator("#side")).to_contain_text("after turn 0")
    expect(page.locator("#side")).not_to_contain_text("Little Tern")


def test_a_route_is_clicked_or_laid_and_then_sent(visit, game):
    page = visit(1)
    choose(page, 1001)
    expect(page.locator("path.rim").first).to_be_attached()
    click_beside(page, -1, -2)
    expect_orders(page, "MOVE 1001 normal TO 11 7")
    expect(page.locator(".step")).to_have_count(2)
    expect(page.locator(".goal")).to_have_text("arrives in turn 4")
    page.get_by_role("button", name="Stealth").click()
    expect_orders(page, "MOVE 1001 stealth TO 11 7")
    for name in "Cancel this move", "Step by step", "N", "N", "W", "Back":
        press(page, name)
    expect_orders(page, "MOVE 1001 stealth N N")
    expect(page.get_by_role("table", name="Steps")).to_contain_text("sea 1.0 × 5 = 5.0, 8.0 left")
    assert stored(game) is None
    press(page, "Send orders")
    expect(page.locator("#status")).to_contain_text("1 order counts")
    assert stored(game) == ["MOVE 1001 stealth N N"]


def test_a_new_force_is_loaded_until_it_cannot_move(visit):
    page = visit(1)
    choose(page, 1001)
    press(page, "Load…", "link")
    press(page, "Form a legion")
    page.get_by_role("button", name="Move galley, slot 1 to Legion NEW1").click()
    legion = page.get_by_role("region", name="Legion NEW1")
    expect(legion).to_contain_text("It cannot move")
    expect(legion).to_contain_text("wagon")
    press(page, "Undo")
    expect(legion).to_contain_text("Movement points")
    press(page, "Back to the map")
    choose(page, "NEW1")
    expect(page.get_by_role("group", name="Mode")).to_be_visible()


def test_a_ship_is_berthed_in_another_slot_and_taken_out_of_it(visit, game):
    page = visit(1)
    choose(page, 1001)
    press(page, "Load…", "link")
    fleet = page.get_by_role("region", name="Grey Gull")
    fleet.get_by_label("How many galley, slot 2").fill("1")
    fleet.get_by_label("Slot for galley, slot 2").select_option("0")
    fleet.get_by_label("How many galley, slot 1").fill("1")
    press(page, "Berth galley, slot 1")
    expect(fleet).to_contain_text("2 galley, slot 2")  # drawn again, with what was chosen
    press(page, "Berth galley, slot 2")
    expect(fleet).to_contain_text("It cannot move")
    press(page, "Berth galley")
    expect_orders(page, "T6 1001/1 2 galley 1", "T6 1001/2 0 galley 1", "T6 1001 1 galley 1")
    press(page, "Send orders")
    expect(page.locator("#status")).to_contain_text("3 orders count")
    run_turn(game, force=True)
    assert [each.status for each in game.result(1).outcomes] == ["done"] * 3


def test_a_phone_shows_every_tab_and_leads_from_the_map_to_a_fault(visit):
    page = visit(1, viewport=PHONE)
    expect(page.get_by_role("link", name="Rulebook")).to_be_in_viewport(ratio=1)
    press(page, "Orders", "link")
    page.locator("#text").fill("MOVE 1001 fly TO 11 7\n")
    press(page, "Map", "link")
    choose(page, 1001)
    expect(page.locator(".goal")).to_have_text("cannot set out")
    press(page, "1 fault", "link")
    expect(page.locator(".note.fault")).to_be_visible()


def test_every_order_has_a_form_that_writes_a_line_that_can_be_read(visit, game):
    page = visit(1)
    press(page, "Any order…")
    titles = page.locator("#side .entry b").all_inner_texts()
    assert len(titles) > 15
    assert page.locator("#side li").count() == len(offered_orders(game.result(1).rules))
    for title in titles:
        page.locator("#side .entry b").get_by_text(title, exact=True).click()
        form = page.get_by_role("form", name=title)
        for box in form.locator("input:not([type])").all():
            box.fill("2")
        expect(form.locator("code")).to_be_visible()
        expect(form.locator(".callout")).not_to_contain_text("The form is")
        press(page, "Cancel")
        press(page, "Any order…")
    page.locator("#side .entry b").get_by_text("Tactics", exact=True).click()
    page.get_by_label("Stance").last.select_option("ambush")
    expect(page.locator("#side")).to_contain_text("strikes by surprise")
    press(page, "Add to my orders")
    expect_orders(page, "TACTICS 1001 ambush")


def test_the_keyboard_alone_completes_mends_and_moves(visit):
    page = visit(1)
    expect(page.locator("#side .entry").first).to_be_visible()
    page.locator("#text").focus()
    for begun in "mov", "grey", "for":
        page.keyboard.type(begun)
        page.keyboard.press("Tab")
    page.keyboard.type("N UP")
    expect(page.locator("#text")).to_have_value("MOVE 1001 forced N UP")
    expect(page.locator(".note.fault")).to_contain_text('"UP" is not a direction')
    page.keyboard.press("Tab")
    page.get_by_role("button", name="Line 1").press("Enter")
    expect(page.locator("#side h2")).to_have_text("Grey Gull (1001)")
    page.get_by_role("button", name="Next idle force").press("Enter")
    expect(page.locator("#readout")).to_contain_text("Patient Margery")
    page.locator("#map").focus()
    for key in "ArrowRight", "Enter":
        page.keyboard.press(key)
    expect_orders(page, "MOVE 1001 forced N UP", "MOVE 1002 normal TO 12 5")
    page.keyboard.press("Control+z")
    expect(page.locator("#text")).to_have_value("MOVE 1001 forced N UP")


def test_neither_a_second_tab_nor_a_mail_is_overwritten_in_silence(visit, game):
    one, other = visit(1), visit(1)
    expect(other.locator("#status")).to_contain_text("Nothing sent")
    one.locator("#text").fill("NAME 1001 First\n")
    expect(one.locator("#status")).to_contain_text("(saved)")
    other.locator("#text").fill("NAME 1001 Second\n")
    expect(other.locator("#status")).to_contain_text("NOT saved")
    press(other, "Keep this draft")
    expect(other.locator("#status")).to_contain_text("(saved)")
    one.reload()
    expect_orders(one, "NAME 1001 Second")

    submit(game, Origin("a mail", "mail", ""), {1: [Line(1, "NAME 1001 Mailed")]})
    press(one, "Send orders")
    expect(one.locator("#alerts")).to_contain_text("Other orders of yours were mailed")
    assert stored(game) == ["NAME 1001 Mailed"]
    press(one, "Take them as my draft")
    expect(one.locator("#status")).to_contain_text("Your draft is the same")


def test_a_draft_is_never_run_and_the_deadline_is_on_the_readers_clock(visit, game):
    clock = '[deadline]\nweekday = "Friday"\ntime = "18:00"\nzone = "UTC"\n'
    (game.folder / "game.toml").write_text(clock)
    page = visit(1, timezone_id="Asia/Kolkata")
    expect(page.locator("#status")).to_contain_text("23:30")
    assert coming_deadline(game, datetime.now(UTC)).due.hour == 18
    page.locator("#text").fill("NAME 1001 Unsent\n")
    expect(page.locator("#status")).to_contain_text("(saved)")
    run_turn(game, force=True)
    assert game.world().forces[1001].name == "Grey Gull"
    press(page, "Send orders")
    expect(page.locator("#alerts")).to_contain_text("Turn 4 has been run")
    assert stored(game) is None


def test_the_report_is_read_replayed_and_downloaded(visit):
    page = visit(1)
    press(page, "Report", "link")
    expect(page.locator("[data-kind=attention]")).to_contain_text("Defeat")
    battle = page.locator("[data-kind=battle]").first
    for _ in range(3):
        battle.get_by_role("button", name="Next round").click()
    expect(battle.get_by_role("log")).to_contain_text("Round 3")
    expect(battle.get_by_role("log")).to_contain_text("AV ")
    with page.expect_download() as saved:
        press(page, "PDF", "link")
    assert Path(saved.value.path()).read_bytes().startswith(b"%PDF")
    press(page, "Rulebook", "link")
    expect(page.locator(".prose table").first).to_be_visible()


@pytest.mark.parametrize(("size", "scheme"), [(DESKTOP, "dark"), (PHONE, "light")])
def test_axe_finds_no_serious_fault_and_nothing_is_too_wide(visit, size, scheme):
    page = visit(1, viewport=size, color_scheme=scheme)

    def look(locator):
        expect(page.locator(locator).first).to_be_visible()
        assert serious_faults(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") == size["width"]

    choose(page, 1001)
    look(".modes")
    press(page, "Tactics")
    look("form .callout")
    press(page, "Cancel")
    press(page, "Load…", "link")
    look(".holds")
    page.goto(page.url.replace("#load/1001", "#orders"))
    page.locator("#text").fill("MOVE 1001 normal N\nMOVE 1")
    look(".note.fault")
    page.goto(page.url.replace("#orders", "#map"))
    press(page, "Earlier turn")  # whose report is the shorter, as axe is slow
    press(page, "Report", "link")
    look("[data-kind=forces]")
