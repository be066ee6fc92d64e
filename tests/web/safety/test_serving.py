"""`legends serve` as a process: killed, beside other commands, and behind a proxy."""

import re
import subprocess
import sys
import threading
from base64 import b64encode
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from itertools import count

import psutil

from legends.service.accounts.links import new_token
from legends.service.orders.submitting import stored_orders
from legends.web.app import game_app
from tests.cli.table import legends
from tests.web.browsers import PASSWORD, served
from tests.web.small import client

ME = {"Authorization": f"Basic {b64encode(f'1:{PASSWORD}'.encode()).decode()}"}


@contextmanager
def serving(game):
    command = [sys.executable, "-m", "legends", "serve", str(game.folder), "--port", "0"]
    with psutil.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process, re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
        finally:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def ask(address, method, path, body=None, headers=ME):
    with closing(HTTPConnection(address.removeprefix("http://"), timeout=60)) as line:
        line.request(method, path, body, headers)
        answer = line.getresponse()
        return answer.status, answer.read().decode(), answer.headers


def test_a_killed_server_has_lost_no_order_that_it_acknowledged(game):
    acknowledged, enough = [], threading.Event()

    def send():
        with suppress(OSError, HTTPException):
            for n in count():
                if ask(address, "PUT", "/api/orders", f"NAME 1001 Try{n}")[0] != 200:
                    break
                acknowledged.append(n)
                if n == 5:
                    enough.set()

    with serving(game) as (process, address):
        listening = [each for each in process.net_connections() if each.status == "LISTEN"]
        assert [each.laddr.ip for each in listening] == ["127.0.0.1"]
        (sender := threading.Thread(target=send)).start()
        assert enough.wait(120)
        process.kill()
        sender.join()
    last, (line,) = acknowledged[-1], stored_orders(game, 1).lines
    assert line.text in (f"NAME 1001 Try{last}", f"NAME 1001 Try{last + 1}")
    assert "Ran turn 1" in legends("run", game.folder, "--force")


def test_tick_and_the_gms_commands_work_while_it_serves(game):
    with serving(game) as (_, address):
        (game.folder / "game.toml").write_text("[club]\nready = true\n")
        for away in 2, 3:
            legends("player", "away", game.folder, away, 1)
        assert "You are ready" in ask(address, "PUT", "/api/orders", "NAME 1001 Early\nREADY")[1]
        assert "Ran turn 1" in legends("tick", game.folder)
        assert 'name="Early"' in ask(address, "GET", "/api/result")[1]
        legends("undo", game.folder)
        assert 'name="Early"' not in ask(address, "GET", "/api/result")[1]
        assert ask(address, "GET", "/api/orders")[1] == "NAME 1001 Early\n"
        legends("player", "password", game.folder, 1)
        assert ask(address, "GET", "/api/orders")[0] == 401


def test_the_last_to_be_ready_wakes_the_tick(app, game):
    (game.folder / "game.toml").write_text("[club]\nready = true\n")
    stirred = []
    for player in 1, 2, 3:
        client(app, player).post("/play/presence", json={"ready": True})
        stirred.append(app.extensions["site"].tick_now.is_set())
    assert stirred == [False, False, True]


def test_behind_a_proxy_the_cookie_is_secure_and_each_visitor_counts_apart(game):
    (game.folder / "game.toml").write_text('[web]\naddress = "https://Game.example.org/"\n')
    vars(game).pop("settings", None)
    app = game_app(game)
    passed = {"Host": "game.example.org", "Origin": "https://game.example.org"}
    passed |= {"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"}
    with served(app, has_proxy=True) as address:
        form = passed | {"Content-Type": "application/x-www-form-urlencoded"}
        status, _, headers = ask(address, "POST", "/link/use", f"token={new_token(game, 1)}", form)
        assert status == 303 and "Secure" in headers["Set-Cookie"]
        assert headers["Strict-Transport-Security"]
        for _ in range(200):
            if (status := ask(address, "GET", "/", None, passed)[0]) == 429:
                break
        other = passed | {"X-Forwarded-For": "192.0.2.1, 192.0.2.2"}
        assert (status, ask(address, "GET", "/", None, other)[0]) == (429, 200)
