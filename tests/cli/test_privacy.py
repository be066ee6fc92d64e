"""Other users of the machine, and other holders of a world's file, learn nothing of a game."""

import os
import subprocess
import sys

import pytest

from tests.cli.table import WORLD, Table, legends

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")


@pytest.fixture(autouse=True)
def careless_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def open_to(folder, bits):
    return [path.name for path in [folder, *folder.rglob("*")] if path.stat().st_mode & bits]


@pytest.mark.parametrize("folder_exists", [False, True])
def test_all_that_a_game_writes_is_private(tmp_path, folder_exists):
    if folder_exists:
        (tmp_path / "game").mkdir()
    table = Table.new(tmp_path)
    assert open_to(table.game, 0o077) == []
    table.play()
    table("backup", tmp_path / "saved.zip")
    table("report", "--print", tmp_path / "all.pdf")
    legends("restore", tmp_path / "saved.zip", tmp_path / "again")
    for name in "game", "saved.zip", "all.pdf", "again":
        assert open_to(tmp_path / name, 0o077) == []


@pytest.mark.parametrize("link", ["fonts", "reports/fonts"])
@pytest.mark.parametrize("target", ["public", "public/font.ttf"])
def test_an_open_game_is_closed_by_the_next_command_and_no_link_is_followed(played, link, target):
    theirs = played.file("public/font.ttf", "")
    for path in played.game, *played.game.rglob("*"):
        path.chmod(0o755)
    (played.game / link).symlink_to(played.root / target)
    played("status")
    (played.game / link).unlink()
    assert open_to(played.game, 0o077) == []
    assert open_to(theirs.parent, 0o004) == ["public", "font.ttf"]


def test_a_game_that_its_group_may_write_to_stays_shared_with_that_group_alone(table):
    for path in table.game, *table.game.rglob("*"):
        path.chmod(0o2775 if path.is_dir() else 0o664)
    table.play()
    assert open_to(table.game, 0o007) == []
    assert all(path.stat().st_mode & 0o060 == 0o060 for path in table.game.rglob("*"))


def test_the_file_that_an_export_is_sent_to_is_private(table):
    with (table.root / "export.xml").open("wb") as file:
        subprocess.run(
            [sys.executable, "-m", "legends", "export", table.game], stdout=file, check=True
        )
    assert open_to(table.root / "export.xml", 0o077) == []


@pytest.mark.parametrize("option", ["--world", "--scenario"])
def test_a_seed_in_a_written_world_is_not_played(tmp_path, option):
    table = Table(tmp_path)
    file = table.file("tale/world.xml", WORLD)
    table("new", option, file if option == "--world" else file.parent)
    assert table.find("/world/@seed") != ["987654321"]


def test_an_export_that_is_handed_round_as_a_scenario_does_not_set_the_dice(played, tmp_path):
    file = played.file("tale/world.xml", played("export"))
    twin = Table(tmp_path / "twin")
    twin("new", "--scenario", file.parent)
    assert twin.find("/world/@seed") != played.find("/world/@seed")
