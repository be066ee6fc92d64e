"""`serve`, `open` and `demo --serve`, as processes."""

import re
import subprocess
import sys
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from urllib.request import ProxyHandler, build_opener

from legends.language.sections import Line
from legends.service.admin.clock import move_deadline
from legends.service.orders.submitting import Origin, submit

fetch = build_opener(ProxyHandler({})).open


@contextmanager
def running(*words):
    command = [sys.executable, "-m", "legends", *map(str, words), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process.stdout
        finally:
            process.kill()


def address_in(line):
    return re.search(r"http://127\.0\.0\.1:\S+", line)[0]


def test_open_serves_a_result_with_no_game(game):
    with running("open", game.reports_folder(2) / "player-3.xml", "--no-browser") as said:
        address = address_in(said.readline())
        assert "(player 3)" in fetch(address).read().decode()
        assert fetch(f"{address}report.pdf").read().startswith(b"%PDF")


def test_the_demo_is_served_again_with_a_link_for_everyone(game):
    with running("demo", game.folder, "--serve") as said:
        lines = [said.readline() for _ in range(2 + len(game.players()))]
        assert "GM" in lines[1]
        assert "Saltmarch" in lines[2] and "Avalon" in fetch(address_in(lines[2])).read().decode()


def test_a_server_that_ticks_runs_a_turn_that_is_due(game):
    clock = '[deadline]\nweekday = "Friday"\ntime = "18:00"\nzone = "UTC"\n'
    (game.folder / "game.toml").write_text(clock)
    vars(game).pop("settings", None)
    now = datetime.now(UTC)
    move_deadline(game, f"{now - timedelta(days=1):%Y-%m-%d %H:%M}", now - timedelta(days=2))
    orders = {player: [Line(1, "WAIT")] for player in game.players()}
    submit(game, Origin("all", "gm", ""), orders)
    with running("serve", game.folder, "--tick") as said:
        assert [said.readline() for _ in range(3)][-1].startswith("Ran turn 4")
    assert game.present().turn == 4
