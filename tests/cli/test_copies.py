"""Copies off the machine, and coming back from them."""

import shutil
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zipfile import ZipFile

import pytest
import tomli_w

from legends.common.faults import UnfinishedError
from legends.service.accounts.people import People, new_account
from legends.service.accounts.seats import holder, seat_of
from legends.service.admin.copies import backup_troubles, copy_away
from legends.service.folder import copy_places
from legends.service.folder.copy_places import CopyName, put_in_folder
from legends.service.folder.games_folder import GamesFolder
from legends.service.game import open_game
from tests.cli.table import Table, legends

COPYING = "import shutil, sys; shutil.copy(*sys.argv[1:])"
PRINTING = "import sys; sys.stdout.buffer.write(open(sys.argv[1], 'rb').read()[int(sys.argv[2]):])"


def set_backup(file, **table):
    file.write_text(tomli_w.dumps({"backup": table}), "utf-8")


@pytest.fixture
def away(table):
    (place := table.root / "away").mkdir()
    set_backup(table.game / "game.toml", folder=str(place), keep=2)
    return place


@pytest.fixture
def club(played_once, tmp_path):
    folder, place = tmp_path / "club", tmp_path / "away"
    for path in "avalon", "camelot", "archive/lyonesse":
        shutil.copytree(played_once.game, folder / path)
    place.mkdir()
    set_backup(folder / "club.toml", folder="../away")
    return folder, place


def names(place):
    return sorted(each.name.split(".", 2)[2] for each in place.iterdir())


def times(place):
    return {each.name: each.stat().st_mtime_ns for each in place.iterdir()}


def test_orders_sent_since_the_last_turn_outlive_the_disk(table, away):
    table.play()
    table("submit", table.orders({2: "NAME 1002 Outlived"}))
    reports = table.reports()
    shutil.rmtree(table.game)
    assert "after turn 1" in legends("restore", away, table.game)
    assert "Outlived" in table("orders", 2)
    assert table.reports() == reports


def test_nothing_is_copied_twice_and_a_copy_that_is_lost_is_made_again(table, away):
    copy_away(table.game)
    before = times(away)
    table("status")
    table("tick")
    copy_away(table.game)
    assert times(away) == before
    (copy,) = away.iterdir()
    assert copy.stat().st_mode & 0o077 == 0
    copy.unlink()
    copy_away(table.game)
    assert copy.exists()


def test_a_change_is_seen_while_a_server_holds_the_game_open(table, away):
    with open_game(table.game) as game, game.reading():
        game.present()  # a reader keeps the change out of the main file
        copy_away(table.game)
        table("submit", table.orders({1: "NAME 1001 Logged"}))
        legends("restore", away, table.root / "again")
    assert "Logged" in legends("orders", table.root / "again", 1)


def test_copying_holds_no_lock_of_the_game(table, away):
    submit = [sys.executable, "-m", "legends", "submit", ".", str(table.orders()), "{file}"]
    waits = "import subprocess, sys; subprocess.run(sys.argv[1:-1], check=True)"
    settings = {"wait_seconds": 0, "backup": {"command": [sys.executable, "-c", waits, *submit]}}
    (table.game / "game.toml").write_text(tomli_w.dumps(settings))
    copy_away(table.game)
    assert "3 of 3 players" in table("status")


def test_old_copies_are_thinned_to_the_last_few_and_every_tenth(tmp_path):
    (file := tmp_path / "copy").write_bytes(b"a game")
    (place := tmp_path / "away").mkdir()
    put_in_folder(file, CopyName("a[1].000001", "turn", 3), place, 3)
    for turn in [*range(26), 21]:  # the last after four undos
        put_in_folder(file, CopyName("a[1].abcdef", "turn", turn), place, 3)
    assert names(place) == [f"turn-{n:04}.zip" for n in (0, 3, 10, 20, 21, 23, 24, 25)]


def test_after_an_undo_the_newest_copy_is_not_that_of_the_latest_turn(table, away):
    table.play()
    table("undo")
    assert "after turn 0" in legends("restore", away, table.root / "again")


def test_a_restored_game_leaves_the_copies_that_it_came_from(table, away):
    table.play()
    before = times(away)
    twin = Table(table.root / "drill")
    legends("restore", away, twin.game)
    twin("submit", twin.orders())
    assert before.items() < times(away).items()


def test_a_command_is_given_a_few_names_by_turns_and_is_checked(table, away):
    def configure(lost_bytes):
        command = [sys.executable, "-c", COPYING, "{file}", str(away)]
        check = [sys.executable, "-c", PRINTING, f"{away}/{{name}}", str(lost_bytes)]
        set_backup(table.game / "game.toml", command=command, check_command=check, keep=2)

    configure(0)
    for _ in range(3):
        assert "Warning" not in table.play()
    assert names(away) == ["recent-0000.zip", "recent-0001.zip"]
    assert "after turn 3" in legends("restore", away, table.root / "again")
    configure(1)
    with pytest.raises(UnfinishedError, match="not what was sent"):
        copy_away(table.game)


@pytest.mark.parametrize(
    ("backup", "words"),
    [
        ({"folder": "../unplugged"}, "No such file"),
        ({"folder": "backups"}, "within the folder"),
        ({"command": ["no-such-program", "{file}"]}, "could not be started"),
        ({"command": [sys.executable, "-c", "exit('key-123')", "{file}"]}, "status 1"),
    ],
)
def test_a_failure_stops_no_turn_and_is_shown_until_it_is_mended(table, backup, words):
    set_backup(table.game / "game.toml", **backup)
    said = table.play()
    assert (table.turn, words in said, "key-123" in said) == (1, True, False)
    assert words in table("status")
    assert words in backup_troubles(table.game)[0]
    assert not (table.root / "unplugged").exists()
    set_backup(table.game / "game.toml", folder="..")
    copy_away(table.game)
    assert (words in table("status"), backup_troubles(table.game)) == (False, [])


def test_a_failure_ends_when_copies_are_no_longer_wanted(table):
    set_backup(table.game / "game.toml", folder="../unplugged")
    table.play()
    set_backup(table.game / "game.toml")
    copy_away(table.game)
    assert ("unplugged" in table("status"), backup_troubles(table.game)) == (False, [])


def test_a_disk_that_is_no_longer_mounted_is_not_taken_for_its_empty_folder(
    table, away, monkeypatch
):
    real = Path.stat
    with monkeypatch.context() as patch:  # as if it were on another disk
        patch.setattr(
            Path, "stat", lambda path, **how: real(Path("/dev") if path == away else path, **how)
        )
        copy_away(table.game)
    assert "is not mounted" in table.play()


def test_a_failing_backup_at_home_is_a_trouble_too(table):
    (table.game / "backups" / "auto-latest.zip").unlink(missing_ok=True)
    (blocked := table.game / "backups" / "auto-latest.zip").mkdir(parents=True)
    table("player password", 1)
    assert len(backup_troubles(table.game)) == 1
    blocked.rmdir()
    table("player password", 1)
    assert backup_troubles(table.game) == []


def test_neither_a_bad_write_nor_a_damaged_game_replaces_a_good_copy(table, away, monkeypatch):
    copy_away(table.game)
    before = times(away)
    with monkeypatch.context() as patch:
        patch.setattr(copy_places, "sync", lambda path: path.write_bytes(b"lost"))
        assert "not what was sent" in table("submit", table.orders())
    table.sql("DELETE FROM snapshots")
    with pytest.raises(UnfinishedError, match="damaged"):
        copy_away(table.game)
    assert times(away) == before


def test_a_damaged_copy_is_named_and_an_older_one_is_taken(table, away):
    copy_away(table.game)
    table.play()
    (newest,) = away.glob("*.turn-0001.zip")
    data = newest.read_bytes()
    for n, damaged in enumerate([data[:-99], data[:2000] + bytes(99) + data[2099:]]):
        newest.write_bytes(damaged)
        said = legends("restore", away, table.root / f"again-{n}")
        assert newest.name in said and "after turn 0" in said


@pytest.mark.parametrize(
    ("backup", "words"),
    [
        ({"folder": "a", "command": ["b", "{file}"]}, "not both"),
        ({"command": ["rclone", "copy"]}, "{file}"),
        ({"command": "rclone copy {file} a:"}, "square brackets"),
        ({"command": []}, "{file}"),
        ({"foldr": "a"}, "folder"),
        ({"folder": "~nobody-at-all/a"}, "no path"),
    ],
)
def test_faulty_settings_are_refused_with_their_line(table, backup, words):
    set_backup(table.game / "game.toml", **backup)
    said = table("status", status=2)
    assert words in said and "line" in said


def test_a_lost_folder_comes_back_with_every_game_and_account(club):
    folder, place = club
    people, ann = People(GamesFolder(folder)), new_account("Ann", "", "a long password")
    with open_game(folder / "avalon") as game, people.changing() as register:
        ann.seats["avalon"] = seat_of(game, 3)
        register.put(ann)
    shutil.copytree(folder / "avalon", folder / "gone")
    copy_away(folder)
    shutil.rmtree(folder / "gone")
    (folder / "camelot").rename(folder / "archive/camelot")
    legends("submit", folder / "avalon", Table(place.parent).orders({3: "NAME 1003 Saved"}))
    copy_away(folder)
    shutil.rmtree(folder)

    said = legends("restore", place, folder)
    assert said.count("had left the folder") == 1 and str(*place.glob("gone.*")) in said
    games = sorted(each.parent.relative_to(folder) for each in folder.rglob("game.sqlite"))
    assert list(map(str, games)) == ["archive/camelot", "archive/lyonesse", "avalon"]
    with open_game(folder / "avalon") as game:
        assert holder(people.admit("Ann", "a long password"), "avalon", game) == 3
    assert "Saved" in legends("orders", folder / "avalon", 3)
    assert "no fault" in legends("verify", folder / "archive/camelot")
    assert [each for each in [folder, *folder.rglob("*")] if each.stat().st_mode & 0o077] == []


def test_a_folders_own_files_and_scenarios_all_come_back_and_nothing_outside_them(club):
    folder, place = club
    own = "club/mail-password", "club/scenarios/vale/world.xml", "club/scenarios/vale/rules.toml"
    for name in own:
        Table(folder).file(name, name)
    copy_away(folder)
    with ZipFile(*place.glob("club.*"), "a") as archive:
        for name in "club/../../outside", "club/scenarios/../../../outside", "stray":
            archive.writestr(name, "not the folder's own")
    shutil.rmtree(folder)
    legends("restore", place, folder)
    assert tuple((folder / name).read_text("utf-8") for name in own) == own
    assert [each for each in folder.rglob("*") if each.stat().st_mode & 0o077] == []
    assert not folder.with_name("outside").exists() and not (folder / "stray").exists()


def test_one_games_fault_stops_neither_the_copying_nor_the_restoring_of_others(club):
    folder, place = club
    (folder / "avalon/game.sqlite").write_bytes(b"rubbish" * 999)
    with pytest.raises(UnfinishedError, match="avalon"):
        copy_away(folder)
    again = folder.with_name("again")
    assert "avalon was not restored" in legends("restore", place, again, status=3)
    assert "after turn 1" in legends("status", again / "camelot")
    assert "left as it is" in legends("restore", place, again, status=3)


def test_a_command_for_one_game_says_that_it_was_given_a_folder_of_them(club):
    assert str(club[0] / "avalon") in legends("verify", club[0], status=2)


def test_two_folders_may_share_a_place(club, table):
    folder, place = club
    set_backup(table.game / "game.toml", folder=str(place))
    copy_away(folder)
    copy_away(table.game, datetime.now(UTC) + timedelta(days=1))
    assert "club and game" in legends("restore", place, table.root / "which", status=2)
    assert "after turn 0" in legends("restore", place, table.root / "new" / "game")


def test_a_copy_cannot_name_a_place_outside_the_new_folder(tmp_path):
    label = '{"home": "club", "path": "../outside", "taken": "2027-01-01T00:00:00Z"}'
    with ZipFile(tmp_path / "a.abcdef.turn-0001.zip", "w") as archive:
        archive.writestr("copy.json", label)
    assert "holds no copies" in legends("restore", tmp_path, tmp_path / "club", status=2)


@pytest.mark.parametrize("has_settings", [True, False])
def test_accounts_come_back_where_only_the_games_name_a_place(club, has_settings):
    folder, place = club
    (folder / "club.toml").write_text("") if has_settings else (folder / "club.toml").unlink()
    for game in folder.rglob("game.toml"):
        set_backup(game, folder=str(place))
    people = People(GamesFolder(folder))
    with people.changing() as register:
        register.put(new_account("Ann", "", "a long password"))
    copy_away(folder)
    shutil.rmtree(folder)
    legends("restore", place, folder)
    assert people.admit("Ann", "a long password")
    assert len([*folder.rglob("game.sqlite")]) == 3 and (folder / "archive/lyonesse").is_dir()
