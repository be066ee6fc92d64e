"""Moved deadlines, a stopped clock, and what everyone is told of a turn."""

from datetime import timedelta

import pytest

from legends.common.faults import LegendsError, UnfinishedError
from legends.service.admin.clock import move_deadline, pause_clock, resume_clock
from legends.service.club.presence import set_away
from legends.service.turns.undoing import undo
from tests.mail.office import ADDRESSES, FIRST_DEADLINE, FRIDAYS, GM, body, orders_mail, server


@pytest.fixture
def week(office, postman, authority):
    """Monday 24 March 2025, with orders due on Friday. The clocks change on Sunday."""
    office.configure(FRIDAYS, maildir=str(office.maildir), smtp=server(postman.port, authority))
    office.tick()
    office.wait(days=3)
    postman.mails.clear()
    return office


def all_send(office):
    for player in ADDRESSES:
        office.take(orders_mail(player, "WAIT"))


def told(postman, words):
    return sorted(each["To"] for each in postman.mails if words in each["Subject"])


@pytest.mark.parametrize(
    ("when", "due"),
    [
        ("2025-03-29 20:00", "Saturday 29 March 2025, 20:00 GMT"),
        ("2025-03-30T18:00:00Z", "Sunday 30 March 2025, 19:00 BST"),
        ("2025-03-30t9:30", "Sunday 30 March 2025, 09:30 BST"),
        ("2025-04-01", "Tuesday 1 April 2025, 18:00 BST"),
        ("Sun", "Sunday 30 March 2025, 18:00 BST"),
        ("monday", "Monday 31 March 2025, 18:00 BST"),
        ("Monday at 21:00", "Monday 24 March 2025, 21:00 GMT"),
        ("tomorrow", "Tuesday 25 March 2025, 18:00 GMT"),
        ("Wednesday 2nd April 2025, 12:00 UTC", "Wednesday 2 April 2025, 13:00 BST"),
        ("20:00", "Friday 28 March 2025, 20:00 GMT"),
        ("+3 days", "Monday 31 March 2025, 18:00 BST"),
        ("+6h", "Saturday 29 March 2025, 00:00 GMT"),
    ],
)
def test_a_moment_is_read_on_the_games_clock(office, when, due):
    office.configure(FRIDAYS)
    office.sent()
    office.wait(days=3)
    assert due in office.do(move_deadline, when, office.now)
    assert f"Deadline: {due}" in office.status()


def test_a_faulty_moment_is_refused_with_its_cure_and_changes_nothing(week):
    cures = dict.fromkeys(
        ["", "soon", "3/4", "25-03-30", "31 April", "Sunday 25:00", "1 ma"], "Write"
    )
    cures |= {"2025-03-20": "in the past", "9999-12-30": "a year away", "Monday 1 April": "Tuesday"}
    cures |= {"0001-01-01 00:00": "past|Write", "9999-12-31T23:59-23:00": "Write"}
    before = week.rows("SELECT * FROM deadlines"), week.rows("SELECT * FROM outbox")
    for when, cure in cures.items():
        with pytest.raises(LegendsError, match=cure):
            week.do(move_deadline, when, week.now)
    assert before == (
        week.rows("SELECT * FROM deadlines"),
        week.rows("SELECT * FROM outbox"),
    )


def test_one_deadline_moves_and_the_players_are_told_once(week, postman):
    all_send(week)
    week.do(move_deadline, "Sunday", week.now)
    assert "already" in week.do(move_deadline, "Sunday", week.now)
    week.now = FIRST_DEADLINE + timedelta(days=1)
    week.drop(orders_mail(1, "NAME 1001 Timely"))
    week.tick()
    assert (week.turn, told(postman, "a new deadline")) == (0, sorted(ADDRESSES.values()))
    week.wait(days=1)
    week.tick()
    assert week.orders(1, turn=1) == ["NAME 1001 Timely"]
    assert "Deadline: Friday 4 April 2025, 18:00 BST" in week.status()


def test_a_game_with_no_schedule_can_be_given_one_deadline(office):
    all_send(office)
    office.do(move_deadline, "2025-03-23 12:00", office.now)
    office.wait(days=2)
    office.tick()
    assert (office.turn, "Deadline: none" in office.status()) == (1, True)


def test_a_stopped_clock_runs_no_turn_and_gives_back_the_time_that_was_left(week, postman):
    week.take(orders_mail(1, "WAIT"))
    for _ in range(2):
        week.do(pause_clock, week.now)
    week.wait(days=9, hours=12)
    week.drop(orders_mail(2, "WAIT"))
    week.tick()
    assert (week.turn, week.orders(2), told(postman, "no orders")) == (0, ["WAIT"], [])
    assert told(postman, "clock is stopped") == sorted(ADDRESSES.values())
    assert "--resume" in week.status()
    assert "Monday 7 April 2025, 18:00 BST" in week.do(resume_clock, week.now)
    assert "not stopped" in week.do(resume_clock, week.now)
    week.wait(days=5)
    week.tick()
    assert week.turn == 1


def test_a_turn_run_by_hand_leaves_the_clock_stopped(week, postman):
    week.do(pause_clock, week.now)
    week.run()
    week.wait(days=20)
    week.tick()
    assert "2025" not in body(postman.to(ADDRESSES[1])[-1])
    assert "Friday 18 April 2025" in week.do(resume_clock, week.now)
    week.do(undo)
    with pytest.raises(LegendsError, match="taken back"):
        week.do(move_deadline, "Sunday", week.now)


def test_players_hear_once_of_a_late_turn_and_again_only_if_they_can_free_it(week, postman):
    week.take(orders_mail(1, "WAIT"))
    away = week.maildir.rename(week.maildir.with_name("away"))
    week.now = FIRST_DEADLINE
    for count in range(4):
        if count == 2:
            away.rename(week.maildir)
        with pytest.raises(UnfinishedError):
            week.tick()
    assert told(postman, "is late") == sorted(ADDRESSES.values())
    assert told(postman, "is held") == [ADDRESSES[2], ADDRESSES[3]]
    late, held = map(body, postman.to(ADDRESSES[2]))
    assert "still count" in late
    assert "send them now" in held
    assert not any(secret in late + held for secret in ("Maildir", "Thorne", "--force"))


def test_word_of_a_delay_is_withdrawn_once_the_turn_has_run(office):
    office.configure(FRIDAYS)
    office.tick()
    office.now = FIRST_DEADLINE
    with pytest.raises(UnfinishedError):
        office.tick()
    office.run()
    assert not any("is held" in each["Subject"] for each in office.sent())


def test_the_gm_gets_one_digest_a_turn_with_the_command_for_each_thing(week, postman):
    postman.refusals = {ADDRESSES[2]: "550 5.1.1 no such user"}
    for senders in [1, 3], [1, 2], [1]:
        for player in senders:
            week.take(orders_mail(player, "WAIT"))
        week.run()
        week.tick()
        week.tick()
    subjects = [each["Subject"] for each in postman.to(GM)]
    assert subjects == [f"Avalon, turn {turn}: the GM's digest" for turn in (1, 2, 3)]
    digest = body(postman.to(GM)[-1])
    for words in (
        "1 of 3 players sent orders",
        "Saltmarch (player 1): 1 line (mail)",
        "Fenwick (player 2): 1 turn running, and 2 of 3 in all",
        "Thorne (player 3): 2 turns running, and 2 of 3 in all",
        f"legends player replace {week.folder} 3",
        f'turn 3: report for Fenwick" to {ADDRESSES[2]}: 550 5.1.1',
        f"legends mail send {week.folder} --again",
    ):
        assert words in digest


def test_the_digest_tells_what_waits_and_who_had_a_stand_in(week, postman):
    week.take(orders_mail(1, "WAIT", "MESSAGE gm", "Is the ford open?", "END MESSAGE"))
    week.do(set_away, 2, 2)
    week.now = FIRST_DEADLINE - timedelta(hours=2)
    week.tick()
    assert told(postman, "no orders") == [ADDRESSES[3]]
    week.now = FIRST_DEADLINE
    week.tick()
    digest = body(postman.to(GM)[-1])
    assert "Fenwick (player 2): 1 turn running, and 1 of 1 in all; away" in digest
    assert "Is the ford open?" in digest
    assert f"legends club answer {week.folder} " in digest


def test_a_turn_runs_once_all_are_ready_unless_the_clock_is_stopped(week):
    with (week.folder / "game.toml").open("a") as settings:
        settings.write("\n[club]\nready = true\n")
    for player in ADDRESSES:
        week.tick()
        week.take(orders_mail(player, "READY"))
    week.do(pause_clock, week.now)
    week.tick()
    assert week.turn == 0
    week.do(resume_clock, week.now)
    week.tick()
    week.tick()
    assert week.turn == 1
