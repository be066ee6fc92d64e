"""An open query on the database holds up no command, and a full disk stops no reading."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.cli.table import Table, legends


@pytest.mark.parametrize("restored", [False, True])
def test_a_turn_is_run_backed_up_and_copied_under_an_open_query(table, monkeypatch, restored):
    monkeypatch.setattr("legends.store.database._PATIENCE", 0)
    if restored:
        table("backup", file := table.root / "first.zip")
        table = Table(table.root / "restored")
        legends("restore", file, table.game)
    with closing(sqlite3.connect(f"file:{table.game}/game.sqlite?mode=ro", uri=True)) as reader:
        rows = reader.execute("SELECT id FROM forces")
        rows.fetchone()
        table.play()
        table("backup", table.root / "saved.zip")
        copy = table.copy(table.root / "copy")
    legends("restore", table.root / "saved.zip", table.root / "twin/game")
    assert [each.turn for each in (table, copy, Table(table.root / "twin"))] == [1, 1, 1]


def test_the_database_file_alone_holds_the_game_while_a_server_has_it_open(table):
    with closing(sqlite3.connect(table.game / "game.sqlite")) as server:
        server.execute("SELECT * FROM turns").fetchall()
        table.play()
        shutil.copytree(
            table.game, table.root / "copy/game", ignore=shutil.ignore_patterns("*-wal", "*-shm")
        )
    assert Table(table.root / "copy").turn == 1


def test_a_game_is_read_on_a_full_disk_and_takes_changes_once_there_is_room(played):
    program = """
import resource, sys
from pathlib import Path
from legends.service.game import open_game
from legends.service.turns.undoing import undo
from legends.service.turns.verifying import verify

room = resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (0, room[1]))
with open_game(Path(sys.argv[1])) as game:
    assert verify(game) == (1, [], [])
    resource.setrlimit(resource.RLIMIT_FSIZE, room)
    undo(game)
"""
    subprocess.run([sys.executable, "-c", program, played.game], check=True, capture_output=True)
    assert played.turn == 0
