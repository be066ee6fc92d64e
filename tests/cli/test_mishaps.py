"""Power cuts and full disks. Each outcome is held against a run that was left alone."""

import errno
import os
import signal
from functools import cache

import pytest

from tests.cli.mishaps import attempt, cap_files, deaths


def standing_orders(table):
    return table.sql("SELECT turn, player, packed FROM submissions")


@cache
def exports(whole):
    return [whole("export", "--turn", turn) for turn in (0, 1)]


def finish_and_compare(victim, orders, whole):
    """Gives the turn that the game was found at."""
    found = exports(whole).index(victim("export"))
    victim("run", "--orders", orders, "--turn", 1)
    assert victim("export") == exports(whole)[1]
    assert victim.reports() == whole.reports()
    assert standing_orders(victim) == standing_orders(whole)
    victim("verify")
    return found


def test_a_run_killed_at_any_moment_is_finished_by_running_it_again(table, played_once):
    orders = table.orders()
    victims = deaths(table, ["run", "--orders", orders, "--turn", 1])
    found = [finish_and_compare(victim, orders, played_once) for victim in victims]
    assert found == sorted(found)
    assert found.count(0) > 15
    assert found.count(1) > 10


def test_a_process_that_dies_inside_a_commit_leaves_the_turn_before(table, played_once):
    table.set("keep_backups = 5", "keep_backups = 0")
    orders, whole, torn = table.orders(), (table.game / "game.sqlite").read_bytes(), 0
    for size in range(2000, len(whole), len(whole) // 7):
        victim = table.copy(table.root / str(size))
        status = attempt(victim, ["run", "--orders", orders], cap_files(size, fatal=True))
        torn += status == -signal.SIGXFSZ and (victim.game / "game.sqlite").read_bytes() != whole
        finish_and_compare(victim, orders, played_once)
    assert torn  # some died with the file half rewritten


@pytest.mark.parametrize("keep", [0, 5], ids=["in the commit", "in the backup"])
@pytest.mark.parametrize("size", [0, 30_000, 45_000])
def test_a_disk_that_fills_before_the_turn_is_stored_changes_nothing(
    table, played_once, keep, size
):
    table.set("keep_backups = 5", f"keep_backups = {keep}")
    orders = table.orders()
    assert attempt(table, ["run", "--orders", orders], cap_files(size, fatal=False)) == 2
    assert not list(table.game.glob("backups/*"))
    assert finish_and_compare(table, orders, played_once) == 0


def test_a_disk_that_fills_among_the_reports_asks_for_another_run(table, played_once, monkeypatch):
    orders, fsync = table.orders(), os.fsync

    def filling(handle):
        if len(list(table.report(1, "").glob(".drawing-*/player-*"))) >= 4:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        fsync(handle)

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", filling)
        assert "No space left" in table("run", "--orders", orders, status=3)
    assert "No new turn" in table("run", "--orders", orders)
    assert table.turn == 1
    assert table.reports() == played_once.reports()


def test_a_killed_submit_stores_all_its_files_or_none(table):
    counts = [len(standing_orders(each)) for each in deaths(table, ["submit", table.orders()])]
    assert set(counts) == {0, 3}


def test_a_killed_undo_never_leaves_the_old_reports_to_pass_for_new(played):
    whole = played.copy(played.root / "whole")
    whole("undo")
    whole("run")
    found = set()
    for victim in deaths(played, ["undo"], stride=2):
        found.add(turn := victim.turn)
        if turn == 1:
            victim("undo")
        victim("run")
        assert victim.reports() == whole.reports()
    assert found == {0, 1}
