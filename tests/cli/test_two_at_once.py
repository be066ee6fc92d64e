import os
import time

import pytest

from legends.common.faults import LegendsError
from legends.service.game import open_game
from legends.service.turns.running import run_turn
from legends.service.turns.undoing import undo
from tests.cli.mishaps import finish, start


def test_the_second_is_told_who_holds_the_game_and_may_still_read_it(table):
    table.set("wait_seconds = 120", "wait_seconds = 0")
    with open_game(table.game) as game, game.lock("tick"):
        said = table("run", "--force", status=2)
        assert f"held by `legends tick` (process {os.getpid()}" in said
        table("submit", table.orders(), status=2)
        for command in "status", "export", "verify":
            table(command)
    table("run", "--force")


def test_a_run_that_waited_for_another_does_not_run_the_next_turn(table):
    def meanwhile(words):
        run_turn(first, force=True)
        held.__exit__(None, None, None)

    with open_game(table.game) as first, open_game(table.game, on_wait=meanwhile) as second:
        (held := first.lock("run")).__enter__()
        assert run_turn(second, force=True).did == "nothing"
    assert table.turn == 1


def test_processes_that_race_run_one_turn_and_lose_no_submission(table, tmp_path):
    def on_the_signal():
        while not (tmp_path / "go").exists():
            time.sleep(0.005)

    files = [table.file(f"{n}.txt", f"PLAYER {n % 3 + 1}\nNAME 5 Take{n}") for n in range(5)]
    commands = [["run", "--force", "--turn", 1]] * 3 + [["submit", file] for file in files]
    racers = [start(table, words, on_the_signal) for words in commands]
    (tmp_path / "go").touch()
    assert [finish(pid) for pid in racers] == [0] * 8
    assert table.sql("SELECT turn FROM turns") == [(0,), (1,)]
    assert table.sql("SELECT count(*) FROM submissions") == [(5,)]
    # Whatever was stored for turn 1 was stored in time to be run.
    latest = table.sql("SELECT max(id) FROM submissions WHERE turn = 1 GROUP BY player")
    assert table.sql("SELECT submission FROM turn_submissions ORDER BY player") == latest
    table("verify")


def test_an_undo_that_waited_for_a_turn_does_not_take_that_turn_back(played):
    def meanwhile(words):
        run_turn(first, force=True)
        held.__exit__(None, None, None)

    with open_game(played.game) as first, open_game(played.game, on_wait=meanwhile) as second:
        (held := first.lock("tick")).__enter__()
        with pytest.raises(LegendsError, match="the last is now turn 2"):
            undo(second)
    assert played.turn == 2
