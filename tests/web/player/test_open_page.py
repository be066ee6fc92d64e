"""A page that is left open while turns are run and undone, and while mail arrives."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from legends.mail.inbox.intake import take
from legends.service.deadlines.coming import schedule_of
from legends.service.orders.submitting import stored_orders
from legends.service.turns.running import run_turn
from legends.service.turns.undoing import undo
from legends.store import deadlines
from tests.mail.office import orders_mail
from tests.web.browsers import PASSWORD, PHONE, serious_faults
from tests.web.player.hands import choose, click_beside, expect_orders, press, write

ORDER, MOVE = "NAME 1001 Hush", "MOVE 1001 normal N"


def look_again(page):
    page.evaluate("dispatchEvent(new Event('focus'))")


def stored(game, turn=None):
    return [line.text for line in stored_orders(game, 1, turn).lines]


def test_text_typed_after_the_turn_was_run_is_carried_over(visit, game):
    page = visit(1)
    write(page, ORDER)
    run_turn(game, force=True)
    page.locator("#text").press_sequentially(f"{MOVE}\n", delay=80)
    expect(page.locator("#alerts")).to_contain_text("Turn 4 has been run.")
    expect(page.locator("#status")).to_contain_text("Turn 5: Nothing sent")
    expect(page.locator("#turns")).to_contain_text("4")
    expect(page.locator("#status")).to_contain_text("(saved)")
    page.reload()
    expect_orders(page, ORDER, MOVE)


def test_orders_that_were_run_are_not_carried_over_and_a_late_click_writes_nothing(visit, game):
    page = visit(1)
    write(page, ORDER, "@NAME 1002 Still")
    press(page, "Send orders")
    expect(page.locator("#status")).to_contain_text("2 orders count")
    choose(page, 1001)
    expect(page.locator(".modes").first).to_be_visible()
    run_turn(game, force=True)
    click_beside(page, 0, -1)
    expect(page.locator("#alerts")).to_contain_text("Turn 4 has been run.")
    expect_orders(page, "@NAME 1002 Still")
    expect(page.locator("#side")).to_contain_text("Hush")


def test_a_draft_that_was_finished_and_sent_elsewhere_is_not_carried_over(visit, game):
    left_open, phone = visit(1), visit(1)
    write(left_open, ORDER)
    expect(left_open.locator("#status")).to_contain_text("(saved)")
    left_open.context.set_offline(True)
    phone.reload()
    write(phone, ORDER, MOVE)
    press(phone, "Send orders")
    expect(phone.locator("#status")).to_contain_text("2 orders count")
    run_turn(game, force=True)
    left_open.context.set_offline(False)
    expect(left_open.locator("#alerts")).to_contain_text("Turn 4 has been run.")
    assert "carried over" not in left_open.locator("#alerts").inner_text()
    expect(left_open.locator("#text")).to_have_value("")


def test_a_saved_draft_that_was_never_sent_is_carried_over(visit, game):
    page = visit(1)
    write(page, ORDER)
    expect(page.locator("#status")).to_contain_text("(saved)")
    run_turn(game, force=True)
    look_again(page)
    expect(page.locator("#alerts")).to_contain_text("carried over")
    expect_orders(page, ORDER)


def test_a_draft_outlasts_an_undo_and_is_sent_for_the_turn_it_was_written_for(visit, game):
    page = visit(1)
    write(page, ORDER)
    before = stored(game, 3)
    undo(game)
    page.locator("#text").press_sequentially("WAIT\n")
    expect(page.locator("#alerts")).to_contain_text("The GM took back turn 3.")
    press(page, "Send orders")
    expect(page.locator("#status")).to_contain_text("Turn 4: 2 orders count")
    assert (stored(game, 3), stored(game, 4)) == (before, [ORDER, "WAIT"])
    run_turn(game, force=True)
    look_again(page)
    expect(page.locator("#alerts")).to_contain_text("has run it again")
    expect(page.locator("#alerts")).not_to_contain_text("will be run again")
    expect_orders(page, ORDER, "WAIT")
    press(page, "Report", "link")
    expect(page.locator("#screen")).to_contain_text("Revision 1")


def test_a_draft_that_a_turn_was_run_without_is_offered_at_the_next_visit(visit, game):
    page = visit(1)
    write(page, ORDER)
    page.close()
    run_turn(game, force=True)
    page = visit(1)
    press(page, "Take it as my draft")
    expect_orders(page, ORDER)


def test_mailed_orders_appear_and_can_be_compared_and_gone_back_to(visit, game):
    page = visit(1, viewport=PHONE)
    press(page, "Orders", "link")
    write(page, ORDER, "WAIT")
    now = datetime.now(UTC)
    take(game, orders_mail(1, "TURN 4", MOVE, "WAIT", password=PASSWORD), now, now)
    look_again(page)
    expect(page.locator("#alerts")).to_contain_text("Other orders of yours were mailed")
    press(page, "Keep this draft")
    press(page, "2 orders count", "link")
    expect(page.get_by_role("list", name="Orders")).to_contain_text("(1001) will sail from")
    expect(page.locator(".compared.counting code")).to_have_text([MOVE])
    expect(page.locator(".compared.draft code")).to_have_text([ORDER])
    assert serious_faults(page) == []
    press(page, "Go back to the orders that count")
    expect(page.locator("#status")).to_contain_text("Your draft is the same")
    expect_orders(page, MOVE, "WAIT")


def test_a_held_turn_asks_for_the_orders_that_would_free_it(visit, game):
    due = datetime.now(UTC) - timedelta(hours=1)
    with game.writing("tick") as db:
        deadlines.save_deadline(
            db, deadlines.Deadline(game.turn().snapshot, schedule_of(game.settings.deadline), due)
        )
        deadlines.hold(db, game.turn().snapshot, "No one has sent orders.")
    page = visit(1)
    expect(page.locator("#status")).to_contain_text("held for lack of orders. Send yours")
    write(page, ORDER)
    press(page, "Send orders")
    expect(page.locator("#status")).to_contain_text("1 order counts")


def test_lines_after_the_march_stay_there_when_the_move_is_chosen_anew(visit):
    page = visit(1)
    write(page, MOVE, ORDER)
    choose(page, 1001)
    press(page, "Cancel this move")
    expect_orders(page, "WAIT", ORDER)
    click_beside(page, 0, -1)
    expect_orders(page, "MOVE 1001 normal TO 12 8", "WAIT", ORDER)


def test_an_absence_can_end_on_a_date(visit):
    page = visit(1)
    page.get_by_text("Going away?").click()
    page.get_by_label("Or my last day away").fill(f"{datetime.now(UTC) + timedelta(days=9):%F}")
    press(page, "Set")
    expect(page.locator("#status")).to_contain_text("a stand-in plays")
    expect(page.locator("#side")).to_contain_text("Away until")
