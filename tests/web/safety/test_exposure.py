"""What `serve` keeps from the network and from a log."""

import subprocess
import sys
from datetime import UTC, datetime, timedelta
from time import sleep

import pytest

from legends.language.sections import Line
from legends.service.admin.clock import move_deadline
from legends.service.orders.submitting import Origin, submit
from legends.web.serving import Server
from tests.cli.table import legends
from tests.web.player.test_commands import running


@pytest.fixture
def unserved(monkeypatch):
    """The command goes on to its end, and nothing listens."""
    monkeypatch.setattr(Server, "__init__", lambda self, *_: setattr(self, "address", "http://x"))
    monkeypatch.setattr(Server, "run", lambda self: None)
    monkeypatch.setattr("legends.web.serving.keep_ticking", lambda *_: None)


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "*", "192.0.2.1", "games.example.org"])
def test_plain_http_beyond_this_machine_needs_a_flag(game, unserved, host):
    for served in game.folder, game.folder.parent:
        assert "--plain-http" in legends("serve", served, "--host", host, status=2)
    legends("serve", game.folder, "--host", host, "--plain-http")


@pytest.mark.parametrize(
    ("address", "status"),
    [("http://example.org", 2), ("https://example.org", 0), ("http://[::1]:8000/north", 0)],
)
def test_so_does_a_plain_address_behind_a_proxy(game, unserved, address, status):
    (game.folder / "game.toml").write_text(f'[web]\naddress = "{address}"')
    legends("serve", game.folder, "--host", "localhost", status=status)


def test_a_folder_prints_a_link_to_no_pipe_unless_asked(game, unserved):
    assert "#" not in legends("serve", game.folder.parent)
    assert "#" in legends("serve", game.folder.parent, "--links")
    assert "#" in legends("link", game.folder.parent, "gm")
    assert f"http://x/{game.folder.name}/link#" in legends("link", game.folder, 1)
    assert "#" not in legends("serve", game.folder, "--no-links")


def test_no_link_is_written_to_a_log_file(game, tmp_path):
    log = tmp_path / "log"
    command = [sys.executable, "-m", "legends", "serve", str(game.folder), "--port", "0"]
    with log.open("w") as file, subprocess.Popen(command, stdout=file) as process:
        while log.read_text().count("\n") < 2 and process.poll() is None:
            sleep(0.05)
        process.kill()
    assert "#" not in log.read_text() and f"legends link {game.folder} gm" in log.read_text()


def test_a_folders_server_keeps_the_clock_and_logs_no_link(game):
    now = datetime.now(UTC)
    move_deadline(game, f"{now - timedelta(days=1):%Y-%m-%d %H:%M}", now - timedelta(days=2))
    submit(game, Origin("all", "gm", ""), {each: [Line(1, "WAIT")] for each in game.players()})
    with running("serve", game.folder.parent, "--tick") as said:
        lines = [said.readline() for _ in range(3)]
    assert lines[2].startswith(f"{game.folder.name}: Ran turn") and "#" not in "".join(lines)


def test_an_empty_folder_is_served_so_that_its_games_can_come_by_the_browser(tmp_path, unserved):
    (club := tmp_path / "new club").mkdir()
    (club / ".DS_Store").touch()
    assert "/club/link#" in legends("serve", club, "--links")
    assert "/club/link#" in legends("link", club, "gm")
