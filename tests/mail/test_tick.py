from datetime import timedelta

import pytest

from legends.common.faults import UnfinishedError
from legends.service.turns.undoing import undo
from tests.mail.office import ADDRESSES, FIRST_DEADLINE, FRIDAYS, GM, body, orders_mail, server

MINUTE = timedelta(minutes=1)


@pytest.fixture
def week(office, postman, authority):
    """A game whose first deadline is set, and whose players have been told it."""
    office.schedule = lambda **changes: office.configure(
        FRIDAYS | changes, maildir=str(office.maildir), smtp=server(postman.port, authority)
    )
    office.schedule()
    office.tick()
    assert all("Friday 28 March 2025, 18:00 GMT" in body(each) for each in postman.mails)
    assert len(postman.mails) == 3
    postman.mails.clear()
    return office


def test_with_nothing_due_a_tick_says_and_sends_nothing(week, postman):
    week.wait(days=3)
    week.tick()
    assert week.said == postman.mails == []
    assert week.status() == "Deadline: Friday 28 March 2025, 18:00 GMT (Europe/London)."


def test_only_those_who_have_not_sent_are_reminded_and_only_once(week, postman):
    week.drop(orders_mail(1, "WAIT"))
    week.now = FIRST_DEADLINE - timedelta(hours=23)
    week.tick()
    week.wait(hours=1)
    week.tick()
    reminded = [each["To"] for each in postman.mails if "no orders" in each["Subject"]]
    assert reminded == [ADDRESSES[2], ADDRESSES[3]]


def test_late_mail_misses_the_turn_however_late_the_tick(week, postman):
    week.drop(orders_mail(1, "NAME 1001 Timely"), FIRST_DEADLINE - MINUTE)
    week.drop(orders_mail(3, "NAME 1003 Timely"), FIRST_DEADLINE)
    week.drop(orders_mail(1, "TURN 1", "NAME 1001 Tardy"), FIRST_DEADLINE + MINUTE)
    week.drop(orders_mail(2, "NAME 1002 Tardy"), FIRST_DEADLINE + MINUTE)
    week.now = FIRST_DEADLINE + timedelta(hours=5)
    week.tick()
    assert week.rows("SELECT text FROM order_lines") == [
        ("NAME 1001 Timely",),
        ("NAME 1003 Timely",),
    ]
    assert (week.orders(1), week.orders(2)) == (None, ["NAME 1002 Tardy"])
    assert "already been run" in body(postman.to(ADDRESSES[1])[1])
    assert "only just been run" in body(postman.to(ADDRESSES[2])[0])


def test_no_turn_is_run_while_the_mailbox_cannot_be_read(week, postman):
    week.take(orders_mail(1, "WAIT"))
    week.drop(orders_mail(2, "WAIT"))
    away = week.maildir.rename(week.maildir.with_name("away"))
    week.now = FIRST_DEADLINE + MINUTE
    for _ in range(2):
        with pytest.raises(UnfinishedError, match="Could not read the Maildir"):
            week.tick()
    (alarm,) = postman.to(GM)
    assert (week.turn, "Could not read the Maildir" in body(alarm)) == (0, True)
    away.rename(week.maildir)
    week.tick()
    assert week.turn == 1
    assert week.said[-2].startswith("Ran turn 1,") and "from 2 players" in week.said[-2]


def test_the_gm_hears_of_a_mailbox_that_stays_unreadable_in_midweek(week, postman):
    week.maildir.rename(week.maildir.with_name("away"))
    for told in 0, 1, 1:
        with pytest.raises(UnfinishedError):
            week.tick()
        assert len(postman.to(GM)) == told
        week.wait(hours=1)


def test_a_turn_with_many_missing_is_held_until_their_late_orders_free_it(week, postman):
    for player in ADDRESSES:
        week.drop(orders_mail(player, "WAIT"))
    week.now = FIRST_DEADLINE
    week.tick()
    week.drop(orders_mail(1, "TURN 2", "WAIT"), week.now + MINUTE)
    week.wait(days=7)
    for _ in range(2):
        with pytest.raises(UnfinishedError, match="2 of the 3"):
            week.tick()
    _, alarm = postman.to(GM)  # after turn 1's digest
    assert "Fenwick (player 2) and Thorne (player 3)" in body(alarm)
    assert (week.turn, "holding the turn" in week.status()) == (1, True)
    week.drop(orders_mail(2, "WAIT"))
    week.tick()
    assert week.turn == 2
    assert week.orders(2, turn=2) == ["WAIT"]


def test_a_first_turn_is_held_too_and_the_gm_may_run_it_all_the_same(week, postman):
    week.drop(orders_mail(1, "WAIT"))
    week.now = FIRST_DEADLINE
    with pytest.raises(UnfinishedError, match="2 of the 3"):
        week.tick()
    assert "--force" in body(postman.to(GM)[0])
    week.run()
    week.tick()
    assert week.said == ["Sent 4 mails."]  # the reports, and the digest


def test_after_an_undo_no_tick_runs_a_turn_until_the_gm_has(week, postman):
    week.drop(orders_mail(1, "WAIT"))
    week.drop(orders_mail(2, "WAIT"))
    week.now = FIRST_DEADLINE
    week.tick()
    week.do(undo)
    week.wait(days=8)
    week.tick()
    assert (week.turn, week.said) == (0, ["Sent 3 mails."])
    assert postman.mails[-1]["Subject"].endswith("turn 1 is taken back")
    week.run()
    week.tick()
    assert "(revision 1)" in postman.mails[-1]["Subject"]
    assert "Deadline: Friday 11 April 2025" in week.status()


def test_a_moved_deadline_is_announced_and_never_falls_in_the_past(week, postman):
    week.drop(orders_mail(1, "WAIT"))
    week.wait(days=5)
    week.schedule(time="20:00")
    week.tick()
    assert "Friday 28 March 2025, 20:00" in body(postman.to(ADDRESSES[2])[-1])
    week.schedule(weekday="Tuesday")
    week.tick()
    assert week.turn == 0
    assert "Tuesday 1 April 2025, 18:00 BST" in body(postman.to(ADDRESSES[2])[-1])


def test_with_no_server_for_sending_the_week_still_runs_and_its_mail_waits(office):
    office.configure(FRIDAYS, maildir=str(office.maildir))
    office.tick()
    for player in 1, 2:
        office.drop(orders_mail(player, "WAIT"))
    office.now = FIRST_DEADLINE + MINUTE
    office.tick()
    assert office.turn == 1
    assert sum("turn 1: report" in each["Subject"] for each in office.sent()) == 3
