"""Piped mail is dated by its arrival, and counts even while the server must put it off."""

import os
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from pathlib import Path

import pytest
from click.testing import CliRunner

from legends.cli import legends as cli
from tests.mail.office import ADDRESSES, FIRST_DEADLINE, FRIDAYS, PASSWORDS, orders_mail

EAST, WEST = "MOVE 1001 1 E", "MOVE 1001 1 W"
HOUR = timedelta(hours=1)


def received(*moments):
    return "".join(f"Received: from a (b; c)\n\tby mx; {format_datetime(m)}\n" for m in moments)


def give(office, *words, raw=None):
    return CliRunner().invoke(cli, [*words, str(office.folder)], input=raw)


def pipe(office, raw, flags=("--for-server",)):
    return give(office, "mail", "take", *flags, raw=raw).exit_code


def put_off(office, raw):
    settings = office.folder / "game.toml"
    good = settings.read_text()
    settings.write_text("paper = ")
    assert pipe(office, raw) == 75
    settings.write_text(good)


@pytest.mark.parametrize("flags", [["--for-server"], []])
def test_the_servers_own_stamp_dates_a_mail_and_none_that_the_sender_wrote(office, flags):
    now = datetime.now(UTC)
    assert pipe(office, orders_mail(1, WEST, headers=received(now - HOUR)), flags) == 0
    assert pipe(office, orders_mail(1, EAST, headers=received(now - 2 * HOUR, now)), flags) == 0
    assert office.orders() == [WEST]


@pytest.mark.parametrize(
    "stamp", ["", "soon", "1 Jan 2999 00:00 +0000", "31 Dec 9999 23:59:59 -2300", "32 May 2025 1:0"]
)
def test_a_stamp_that_cannot_be_true_counts_as_now(office, stamp):
    assert pipe(office, orders_mail(1, EAST, headers=f"Received: by mx; {stamp}\n")) == 0
    assert office.orders() == [EAST]
    assert pipe(office, orders_mail(1, WEST)) == 0
    assert office.orders() == [WEST]


def test_a_mail_that_is_put_off_keeps_its_place_with_no_stamp_and_leaves_no_copy(office):
    first = orders_mail(1, EAST)
    put_off(office, b"From a@example.org Monday\n" + first)
    (kept,) = (office.folder / "incoming").iterdir()
    os.utime(kept, (kept.stat().st_mtime - 5,) * 2)
    assert pipe(office, orders_mail(1, "ADD", WEST)) == 0
    assert pipe(office, b"From a@example.org Tuesday\n" + first) == 0
    assert office.orders() == [EAST, WEST]
    assert office.files_holding(PASSWORDS[1]) == []


def test_tick_takes_what_was_put_off_before_it_runs_the_turn(office):
    office.configure(FRIDAYS)
    office.tick()
    for player in ADDRESSES:
        put_off(office, orders_mail(player, "WAIT", headers=received(FIRST_DEADLINE - HOUR)))
    put_off(office, orders_mail(1, EAST, headers=received(FIRST_DEADLINE + HOUR)))
    office.now = FIRST_DEADLINE + 2 * HOUR
    office.tick()
    assert (office.orders(1, turn=1), office.orders(1, turn=2)) == (["WAIT"], [EAST])


def test_a_turn_that_is_run_by_hand_takes_the_mail_first(office):
    office.configure(maildir=str(office.maildir))
    office.drop(orders_mail(1, EAST))
    put_off(office, orders_mail(2, "WAIT"))
    (office.maildir / "cur").rmdir()
    refused = give(office, "run")
    assert ("--force" in str(refused.exception) + refused.output, office.turn) == (True, 0)
    (office.maildir / "cur").mkdir()
    assert give(office, "run").exit_code == 0
    assert (office.orders(1, turn=1), office.orders(2, turn=1)) == ([EAST], ["WAIT"])


def test_a_folder_that_may_not_be_entered_is_not_taken_for_gone(office, monkeypatch):
    usual = Path.stat

    def denied(path, **options):
        if path.parent == office.folder:
            raise PermissionError
        return usual(path, **options)

    monkeypatch.setattr(Path, "stat", denied)
    monkeypatch.setattr(Path, "exists", lambda path: False)  # as from Python 3.14
    assert pipe(office, orders_mail(1, EAST)) == 75


def test_mails_of_one_second_are_taken_as_they_came_and_status_shows_them_meanwhile(office):
    stamp, kept = received(datetime.now(UTC) - HOUR), set()
    for number in range(6):
        put_off(office, orders_mail(1, "ADD", f"NAME 1001 Guard {number}", headers=stamp))
        (path,) = set((office.folder / "incoming").iterdir()) - kept
        os.utime(path, (path.stat().st_mtime - 60 + number,) * 2)
        kept.add(path)
    assert "6 piped mails" in office.status()
    assert pipe(office, orders_mail(2, "WAIT")) == 0
    assert office.orders() == [f"NAME 1001 Guard {number}" for number in range(6)]
    assert "piped" not in office.status()
