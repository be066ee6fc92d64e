"""A turn is drawn from memory while it is saved, by this process and by a worker."""

import gc
import shutil
import sys
import time

import psutil
import pytest

from legends.common.progress import Watch
from legends.service.game import open_game
from legends.service.turns import running
from legends.service.turns.running import run_turn
from legends.store import turns
from legends.store.packing import DamageError
from tests.cli.table import Table, legends


@pytest.fixture(autouse=True)
def with_a_worker(monkeypatch):
    monkeypatch.setattr("legends.service.turns.running.processes_for", lambda *_: 2)


def workers():
    living = (each for each in psutil.Process().children() if each.status() != "zombie")
    return [each for each in living if "legends.pdf.worker" in each.cmdline()]


def test_a_campaigns_reports_are_the_same_when_drawn_again_from_the_store(tmp_path):
    table = Table(tmp_path)
    legends("new", table.game, "--players", 4, "--factions", 2, "--seed", 3)
    table("autoplay", "--turns", 2)
    first = table.reports()
    for turn in 1, 2:
        shutil.rmtree(table.report(turn, ""))
        table("report", "--turn", turn)
    assert table.reports() == first


def test_no_report_is_written_of_a_turn_that_could_not_be_saved(table, monkeypatch):
    def fail(*_):
        raise DamageError("on purpose")

    monkeypatch.setattr(turns, "save_turn", fail)
    table("run", "--orders", table.orders(), status=2)
    assert table.turn == 0
    assert not table.report(1, "").exists()
    assert not workers()
    assert gc.isenabled()  # a server goes on after its turn


def test_a_worker_that_dies_costs_nothing(table, played_once, monkeypatch):
    def kill_and_play(*turn, play=running.resolve):
        (worker,) = workers()
        worker.kill()
        return play(*turn)

    monkeypatch.setattr(running, "resolve", kill_and_play)
    assert "is stored" in table("run", "--orders", table.orders(), status=3)
    assert "No new turn" in table("run")
    assert table.turn == 1
    assert table.reports() == played_once.reports()


def test_threads_take_turns_briskly_until_the_reports_are_written_and_no_longer(table):
    class Log(Watch, list):
        def step(self):
            self.append(sys.getswitchinterval())

    usual = sys.getswitchinterval()
    with open_game(table.game) as game:
        run_turn(game, force=True, watch=(log := Log()))
    assert max(log) < usual == sys.getswitchinterval()


def test_papers_are_hidden_until_the_turn_is_stored(table, monkeypatch):
    folder, seen = table.report(1, ""), []

    def look_and_save(*turn, save=turns.save_turn):
        for _ in range(600):
            if list(folder.rglob("*.xml")):
                break
            time.sleep(0.1)
        seen.extend(file.relative_to(folder) for file in folder.rglob("*.xml"))
        save(*turn)

    monkeypatch.setattr(turns, "save_turn", look_and_save)
    table("run", "--orders", table.orders())
    assert seen and all(file.parts[0].startswith(".") for file in seen)
    assert not list(folder.glob(".*"))


def test_papers_that_a_killed_run_left_hidden_are_cleared_away(table, played_once):
    (stale := table.report(1, ".drawing-0")).mkdir(parents=True)
    (stale / "player-1.pdf").write_text("of a turn that was never stored")
    table("run", "--orders", table.orders())
    assert not stale.exists()
    assert table.reports() == played_once.reports()


def test_a_folder_that_cannot_be_made_does_not_stop_the_turn(table, played_once):
    (blocking := table.report(1, "")).write_text("in the way")
    assert "is stored" in table("run", "--orders", table.orders(), status=3)
    blocking.unlink()
    assert "No new turn" in table("run")
    assert table.turn == 1
    assert table.reports() == played_once.reports()
