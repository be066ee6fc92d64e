import os
import signal
import zlib
from io import BytesIO
from zipfile import BadZipFile, ZipFile

import pymupdf_fonts
import pytest

from legends.service.game import open_game
from tests.cli.table import WORLD, Table, legends, pdf_text


def restored(file, root, status=0):
    table = Table(root)
    table.said = legends("restore", file, table.game, status=status)
    return table


def flipped(data):
    """The zip with one bit of its packed database changed, and one that matters.

    Many do not: they only make the packing copy the same run of zeros from another place.
    """
    for at in range(len(data) // 2, len(data)):
        changed = data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]
        try:
            ZipFile(BytesIO(changed)).read("game.sqlite")
        except (BadZipFile, zlib.error):
            return changed
    raise AssertionError("no bit matters")


def test_a_backup_restores_to_the_same_game_and_the_same_bytes_of_reports(played, tmp_path):
    played.set("keep_backups = 5", "keep_backups = 4")
    password = played("player password", 1).strip()
    played("submit", played.orders())
    played.file("game/set-aside/raw.eml", "PLAYER 1 hunter2")
    played("backup", file := tmp_path / "saved")
    assert sorted(ZipFile(file).namelist()) == ["game.sqlite", "game.toml"]
    twin = restored(file, tmp_path / "twin")
    assert (twin.reports(), twin.dump()) == (played.reports(), played.dump())
    assert "keep_backups = 4" in (twin.game / "game.toml").read_text("utf-8")
    assert twin.opens(1, password)
    assert (twin.game / "game.lock").exists()  # or a refused command would seem to add a file
    for each in played, twin:
        each("run")
    assert twin.reports() == played.reports()


def test_a_backup_taken_in_the_midst_of_a_change_holds_none_of_it(played, tmp_path):
    before = played.dump()
    with open_game(played.game) as game, game.writing("run") as db:
        db.exec_driver_sql("DELETE FROM items")
        played("backup", tmp_path / "saved")
    assert restored(tmp_path / "saved", tmp_path / "twin").dump() == before


def test_a_backup_is_taken_before_each_turn_and_a_set_number_kept(played, tmp_path):
    played.set("keep_backups = 5", "keep_backups = 2")
    played("backup", played.game / "backups/mine.zip")
    for _ in range(2):
        played("run", "--force")
    kept = sorted((played.game / "backups").iterdir())
    names = ["auto-before-turn-0003.zip", "auto-latest.zip", "mine.zip"]
    assert [file.name for file in kept] == names
    assert restored(kept[0], tmp_path / "twin")("export") == played("export", "--turn", 2)


def test_neither_command_overwrites_what_it_should_not(played, tmp_path):
    before = played.dump()
    played("backup", tmp_path / "saved")
    played("backup", tmp_path / "saved")
    assert "is no backup" in played("backup", played.game / "game.sqlite", status=2)
    assert "could not be written" in played("backup", tmp_path / "no/such/folder", status=2)
    assert "already holds a game" in restored(tmp_path / "saved", tmp_path, status=2).said
    assert played.dump() == before


@pytest.mark.parametrize("harm", ["cut short", "flipped", "text", "other zip", "no database"])
def test_a_bad_backup_makes_no_game(played, tmp_path, harm):
    played("backup", file := tmp_path / "saved")
    data = file.read_bytes()
    if harm in ("other zip", "no database"):
        with ZipFile(file, "w") as archive:
            archive.writestr("../escaped", "x")
            for name in ("game.toml", "game.sqlite") if harm == "no database" else ():
                archive.writestr(name, "# nothing")
    else:
        harmed = {"cut short": data[: len(data) // 2], "flipped": flipped(data), "text": b"hi"}
        file.write_bytes(harmed[harm])
    assert "damaged" in restored(file, tmp_path / "twin", status=2).said
    assert not list((tmp_path / "twin").iterdir())


@pytest.mark.parametrize(
    "mark, at, bit",
    [(b"PK\5\6", 19, 1), (b"PK\1\2", 10, 4), (b"PK\1\2", 0, 1), (b"PK\1\2", 6, 128)],
    ids=["where the index is", "how it is packed", "the index itself", "the version needed"],
)
def test_a_backup_with_a_damaged_index_is_called_damaged(played, tmp_path, mark, at, bit):
    played("backup", file := tmp_path / "saved")
    data = bytearray(file.read_bytes())
    data[data.rindex(mark) + at] ^= bit
    file.write_bytes(data)
    assert "damaged" in restored(file, tmp_path / "twin", status=2).said
    assert not list((tmp_path / "twin").iterdir())


def test_a_zip_that_cannot_be_read_is_not_overwritten(played, tmp_path):
    played("backup", file := tmp_path / "saved")
    file.write_bytes(data := file.read_bytes().replace(b"PK\1\2", b"PK\0\0"))
    assert "is no backup" in played("backup", file, status=2)
    assert file.read_bytes() == data


def test_a_backup_holds_the_font_that_its_reports_were_printed_with(table, tmp_path):
    font = table.file("game/thai.ttf", pymupdf_fonts.myfont("figo"))
    table.set('# fallback_font = "fonts/NotoSansJP.ttf"', 'fallback_font = "thai.ttf"')
    table.play({1: "NAME 1001 กข"})
    assert "กข" in pdf_text(table.report(1, "player-1.pdf"))
    table("backup", tmp_path / "saved")
    font.unlink()
    assert restored(tmp_path / "saved", tmp_path / "twin").reports() == table.reports()


def test_two_backups_to_one_file_at_once_leave_a_whole_one(played, tmp_path, monkeypatch):
    def copy_and_be_overtaken(database, path):
        monkeypatch.undo()
        database.copy_to(path)
        played("backup", file)

    monkeypatch.setattr("legends.store.database.Database.copy_to", copy_and_be_overtaken)
    played("backup", file := tmp_path / "saved.zip")
    assert restored(file, tmp_path / "twin").dump() == played.dump()


def test_the_latest_backup_follows_each_turn_edit_and_change_of_players(table):
    steps = [
        table.play,
        lambda: table.edit("Grey Band", "Ash Band"),
        lambda: table("player add", "Gus"),
        lambda: table("undo"),
    ]
    for number, step in enumerate(steps):
        step()
        twin = restored(table.game / "backups/auto-latest.zip", table.root / str(number))
        assert twin("export") == table("export")
        assert "unfinished" not in twin("status")


def test_a_change_stands_and_the_gm_is_warned_if_it_cannot_be_backed_up(table, caplog):
    table.file("game/backups", "a file in the folder's place")
    table("player add", "Gus")
    assert "not backed up" in caplog.text
    assert table.find("//player[@id=4]/@name") == ["Gus"]


@pytest.mark.skipif(os.name != "posix", reason="it forks")
@pytest.mark.parametrize("command", ["new", "restore", "backup"])
def test_what_a_killed_command_leaves_is_in_sight_and_then_cleared(played, command):
    played("backup", file := played.root / "saved")
    (place := played.root / "place").mkdir()
    words = {
        "new": ["new", place / "it", "--world", played.file("w.xml", WORLD)],
        "restore": ["restore", file, place / "it"],
        "backup": ["backup", played.game, place / "it"],
    }[command]
    if (child := os.fork()) == 0:
        os.fsync = lambda handle: os.kill(os.getpid(), signal.SIGKILL)
        try:
            legends(*words)
        finally:
            os._exit(1)
    assert os.waitpid(child, 0)[1] == signal.SIGKILL
    assert {path.name[:18] for path in place.iterdir()} == {"legends-unfinished"}
    legends(*words)
    assert [path.name for path in place.iterdir()] == ["it"]


def test_the_latest_backup_serves_before_the_next_turn_unless_anything_has_changed(played):
    def shares_after(change):
        change()
        latest = (played.game / "backups/auto-latest.zip").read_bytes()
        played.play()
        return (
            latest == (played.game / f"backups/auto-before-turn-{played.turn:04}.zip").read_bytes()
        )

    assert shares_after(lambda: played("status"))
    assert not shares_after(lambda: played("submit", played.orders()))
    assert not shares_after(lambda: played.set("keep_backups = 5", "keep_backups = 6"))


def test_the_game_is_free_while_the_latest_backup_is_written(table, monkeypatch):
    held = []

    def look(*_):
        held.extend(file.name for file in table.game.glob("*.holder"))

    monkeypatch.setattr("legends.service.folder.archive.write_archive", look)
    table.edit("Grey Band", "Ash Band")
    table("player add", "Gus")
    assert held == ["backups.lock.holder"] * 2
