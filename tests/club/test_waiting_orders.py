"""No turn starts ahead of orders that came in time. Each test holds the lock, so nothing races."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime

import pytest

from legends.common.faults import LegendsError
from legends.mail.ticking import tick
from legends.service.club.presence import set_ready
from legends.service.folder.waiting_orders import are_waiting, waiting
from legends.service.game import open_game
from legends.service.orders import readiness
from legends.service.orders.handing_in import hand_in
from legends.service.turns.running import run_turn
from legends.web.app import game_app
from tests.mail.office import FRIDAYS, PASSWORDS, orders_mail

NAME = "NAME 1001 InTime"
STILL = "still being stored"


def until_waiting(office):
    for _ in range(6000):
        if are_waiting(office.folder, datetime.now(UTC)):
            return
        time.sleep(0.01)
    raise AssertionError("The door never marked its orders.")


@contextmanager
def impatient(office):
    """The game, as opened by a command that waits for nothing."""
    settings = office.folder / "game.toml"
    usual = settings.read_text("utf-8")
    settings.write_text("wait_seconds = 0\n" + usual, "utf-8")
    with open_game(office.folder) as game:
        assert game.settings.wait_seconds == 0
        settings.write_text(usual, "utf-8")
        yield game


def by_public_route(game):
    game_app(game).test_client().put("/api/orders", data=NAME, auth=("1", PASSWORDS[1]))


def by_submit(game):
    file = game.folder.with_name("1.txt")
    file.write_text(f"PLAYER 1\n{NAME}")
    hand_in(game, [file])


def by_pipe(game):
    command = [sys.executable, "-m", "legends", "mail", "take", game.folder, "--for-server"]
    subprocess.run(command, input=orders_mail(1, NAME), check=True)


@pytest.mark.parametrize("door", [by_public_route, by_submit, by_pipe])
def test_a_run_that_has_the_lock_gives_way_to_orders_that_wait_for_it(office, door):
    office.configure()
    with impatient(office) as game, ThreadPoolExecutor() as pool:
        with game.lock("test"):
            sending = pool.submit(office.do, door)
            until_waiting(office)
            with pytest.raises(LegendsError, match=STILL):
                run_turn(game, force=True)
        office.do(run_turn, force=True)
        sending.result()
    assert (office.turn, office.orders(turn=1)) == (1, [NAME])
    assert list(office.folder.glob("waiting-*")) == []


def test_tick_runs_a_turn_that_is_due_only_once_they_are_stored(office):
    office.configure(FRIDAYS)
    office.tick()
    for player in 1, 2, 3:
        office.take(orders_mail(player, "WAIT"))
    office.wait(days=7)
    with impatient(office) as game:
        with waiting(office.folder), pytest.raises(LegendsError, match=STILL):
            tick(game, office.now, print)
        assert office.turn == 0
        tick(game, office.now, print)
    assert office.turn == 1


def test_one_who_takes_back_ready_meanwhile_stops_an_early_turn(office, monkeypatch):
    office.configure()
    with (office.folder / "game.toml").open("a") as settings:
        settings.write("\n[club]\nready = true\n")
    for player in 1, 2, 3:
        office.do(set_ready, player)
    request = waiting(office.folder)
    request.__enter__()

    def finish_the_request(*_):
        office.do(set_ready, 1, ready=False)
        request.__exit__(None, None, None)
        return True

    monkeypatch.setattr(readiness, "wait_for", finish_the_request)
    office.tick()
    assert (office.turn, list(office.folder.glob("waiting-*"))) == (0, [])


def test_a_killed_waiter_holds_up_nothing(office):
    office.configure()
    file = office.folder.with_name("1.txt")
    file.write_text(f"PLAYER 1\n{NAME}")
    with impatient(office) as game, game.lock("test"):
        with subprocess.Popen([sys.executable, "-m", "legends", "submit", game.folder, file]) as it:
            until_waiting(office)
            it.kill()
        assert list(office.folder.glob("waiting-*"))
        assert run_turn(game, force=True).did == "ran"
    assert list(office.folder.glob("waiting-*")) == []


def test_what_comes_later_is_not_waited_for(office):
    before = datetime.now(UTC)
    with waiting(office.folder) as arrived:
        assert are_waiting(office.folder, arrived) and not are_waiting(office.folder, before)
