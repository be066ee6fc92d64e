import pkgutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from importlib import import_module
from pathlib import Path
from threading import Barrier, BrokenBarrierError
from zipfile import ZipFile

import alembic.command
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import legends.store
from legends.service.game import open_game
from legends.store import schema
from legends.store.database import Database
from legends.store.tables import metadata
from tests.cli.mishaps import deaths
from tests.cli.table import Table, pdf_text

# A game as version 1.0.0 stored it, at the first revision of the tables. Never make it afresh:
# every later release must open it as it is.
OLD_GAME = Path(__file__).with_name("game-1.0.0.sql")


@pytest.fixture
def old(tmp_path):
    table = Table(tmp_path)
    table.file("game/game.toml", 'paper = "A4"\nkeep_backups = 5\nwait_seconds = 120\n')
    with closing(sqlite3.connect(table.game / "game.sqlite")) as db:
        db.executescript(OLD_GAME.read_text("utf-8"))
    return table


def revision(table):
    return table.sql("SELECT * FROM alembic_version")[0][0]


def test_the_migrations_make_exactly_the_tables(tmp_path):
    for module in pkgutil.walk_packages(legends.store.__path__, "legends.store."):
        import_module(module.name)
    with closing(Database(tmp_path / "game.sqlite")) as database:
        schema.upgrade(database)
        assert schema.age_of(database) == "current"
        with database.transaction(writing=False) as db:
            assert compare_metadata(MigrationContext.configure(db), metadata) == []
            for table in metadata.tables.values():  # Alembic does not compare primary keys
                keys = "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk"
                made = db.exec_driver_sql(keys, (table.name,)).scalars().all()
                assert made == [column.name for column in table.primary_key]


def test_an_older_game_is_backed_up_upgraded_and_plays_on(old):
    assert revision(old) == "0001"
    assert "1 of 3 players sent orders for turn 3" in old("status")
    assert revision(old) == schema.revisions()[-1]
    ZipFile(old.game / "backups/auto-before-upgrade-from-0001.zip").extractall(old.root / "b/game")
    assert revision(Table(old.root / "b")) == "0001"
    assert "Replayed 2 turns" in old("verify")
    old("report")
    gm = pdf_text(old.report(2, "gm.pdf"))
    assert "items food was 10, and is now 12" in gm
    assert b"<battle" in old.report(2, "player-3.xml").read_bytes()
    old("run", "--force")
    assert old.place(1002) == (3, 2)


def test_the_backup_before_an_upgrade_is_never_thinned_and_takes_no_others_place(old):
    old.set("keep_backups = 5", "keep_backups = 1")
    old("verify")
    backups = old.game / "backups"
    before = (backups / "auto-before-upgrade-from-0001.zip").read_bytes()
    old("report")
    assert "Ran turn 3" in old("run", "--force")
    kept = sorted(file.name for file in backups.iterdir())
    assert kept == ["auto-before-upgrade-from-0001.zip", "auto-latest.zip"]
    assert (backups / kept[0]).read_bytes() == before


def test_a_newer_game_is_refused_untouched(old):
    old.sql("UPDATE alembic_version SET version_num = '9999'")
    before = {file: file.read_bytes() for file in old.game.iterdir()}
    assert "newer version" in old("run", "--force", status=2)
    assert {file: file.read_bytes() for file in old.game.iterdir()} == before


def test_a_killed_upgrade_is_whole_or_not_at_all_and_finishes_on_the_next_opening(old):
    whole = old.copy(old.root / "whole")
    whole("export")
    found = set()
    for victim in deaths(old, ["export"]):
        assert victim.dump() in (old.dump(), whole.dump())
        found.add(revision(victim))
        victim("export")
        assert victim.dump() == whole.dump()
    assert found == {"0001", revision(whole)}


def test_games_that_threads_open_together_are_upgraded_one_at_a_time(old, monkeypatch):
    games, upgrade = [old, old.copy(old.root / "other")], alembic.command.upgrade
    meeting, met = Barrier(2), []

    def after_waiting_for_the_other(*words):
        with suppress(BrokenBarrierError):
            met.append(meeting.wait(timeout=2))
        upgrade(*words)

    def opened(table):
        with open_game(table.game) as game:
            return game.present().turn

    monkeypatch.setattr(alembic.command, "upgrade", after_waiting_for_the_other)
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(opened, games)) == [2, 2]
    assert not met and games[0].dump() == games[1].dump()


def test_alembic_is_imported_only_when_the_game_is_behind(old):
    def imports_alembic():
        command = [sys.executable, "-X", "importtime", "-m", "legends", "export", old.game]
        return b"alembic" in subprocess.run(command, capture_output=True, check=True).stderr

    assert [imports_alembic(), imports_alembic()] == [True, False]


def test_an_older_releases_edit_is_kept_through_an_undo_and_changes_no_map(tmp_path):
    table = Table(tmp_path)
    ZipFile(Path(__file__).parents[1] / "golden/1.1.0/sample.zip").extractall(table.game)
    table("player set", 1, "--name", "Ann")
    said = table("undo")
    assert "flight_points was 20, and is now 31" in said and "The map of" not in said
