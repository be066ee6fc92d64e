"""The server of a 100-player game, on loopback: `python -m benchmarks.serving`."""

import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import psutil

from benchmarks.big_game import big_world, write_orders
from benchmarks.measure import MB, ROOT
from legends.engine.forecast import forecast
from legends.formats.rules_file import standard_rules
from legends.service.accounts.links import new_token
from legends.service.admin.new_game import new_game
from legends.service.drafts.typed import read_for
from legends.service.game import Game, open_game

PLAYERS, TRIES = 100, 40
EDITORS, EDITS = 20, 10
PAUSE = 2.0  # seconds between one player's edits, on average


class Tab:
    """A player's page, which asks what the real one asks."""

    def __init__(self, host: str, token: str, text: str) -> None:
        self.line, self.text, self.version = HTTPConnection(host, timeout=60), text, 0
        self.headers, self.amount = {"Origin": f"http://{host}"}, 0
        self.headers["Content-Type"] = "application/x-www-form-urlencoded"
        while (answer := self._answer("POST", "/link/use", f"token={token}"))[0] == 429:
            sleep(0.5)  # all come from one address
        self.headers["Cookie"] = answer[1].partition(";")[0]

    def ask(self, method: str, path: str, **body: object) -> float:
        """The seconds that it takes. Any refusal ends the benchmark."""
        start = perf_counter()
        status, _ = self._answer(method, f"/play/{path}", json.dumps(body) if body else None)
        if status != 200:
            sys.exit(f"{method} {path} was answered {status}.")
        return perf_counter() - start

    def forecast(self) -> float:
        """Of a text that the server has not seen: one of its amounts is new."""
        self.amount += 1
        self.text = re.sub(r"food \d+", f"food {self.amount}", self.text, count=1)
        return self.ask("POST", "forecast", text=self.text)

    def edit(self, player: int) -> list[float]:
        dice, times = Random(player), []
        for _ in range(EDITS):
            sleep(dice.uniform(0, 2 * PAUSE))
            times.append(self.forecast())
            self.ask(
                "POST", "forces", text=self.text, forces=[str(player * 100 + 10)], mode="normal"
            )
            self.ask("PUT", "draft", text=self.text, turn=1, version=self.version, seen=None)
            self.version += 1
        return times

    def _answer(self, method: str, path: str, body: str | None = None) -> tuple[int, str]:
        self.line.request(method, path, body and body.encode(), self.headers)
        with closing(self.line.getresponse()) as answer:
            answer.read()
            return answer.status, answer.headers.get("Set-Cookie", "")


@contextmanager
def serving(folder: Path) -> Iterator[tuple[psutil.Popen, str]]:
    command = [sys.executable, "-m", "legends", "serve", str(folder), "--port", "0"]
    with psutil.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process, re.findall(r"127\.0\.0\.1:\d+", process.stdout.readline())[0]
        finally:
            process.kill()


def timer(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def measure(game: Game, orders: Path) -> None:
    result = game.result(1)
    with serving(game.folder) as (process, host):
        tabs = {}
        for player in game.players():
            text = (orders / f"{player}.txt").read_text()
            tab = tabs[player] = Tab(host, new_token(game, player), text)
            for path in "game", "state", "map", "map/0/0", "report":
                tab.ask("GET", path)
        first = tabs[1]
        first.line.close()  # it may have been idle for too long
        lines = read_for(first.text, result.world).lines
        pairs = [
            (timer(lambda: forecast(result.world, lines, result.rules)), first.forecast())
            for _ in range(TRIES)
        ]
        engine, lone = map(median, zip(*pairs, strict=True))
        print(f"{len(tabs)} players, each with {len(lines)} orders")
        print(f"  a forecast: {engine * 1e3:.1f} ms in the engine, {lone * 1e3:.1f} ms over HTTP")
        print(f"  {lone / engine:.2f} x, where the limit is 3 x")
        editors, before = list(tabs)[-EDITORS:], sum(process.cpu_times()[:2])
        with ThreadPoolExecutor(EDITORS) as pool:
            times = [t for each in pool.map(lambda n: tabs[n].edit(n), editors) for t in each]
        slow = quantiles(times, n=20)[-1]
        cost = (sum(process.cpu_times()[:2]) - before) / len(times)
        print(f"  {EDITORS} editing: {len(times)} edits, none failed, {cost * 1e3:.0f} ms CPU each")
        print(f"  the 95th percentile is {slow * 1e3:.0f} ms: {slow / lone:.1f} x, limit 10 x")
        print(f"  the server holds {process.memory_info().rss / MB:.0f} MB, limit 300")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        folder, orders, world = Path(scratch, "game"), Path(scratch, "orders"), big_world(PLAYERS)
        new_game(folder, world, standard_rules())
        write_orders(world, orders)
        with open_game(folder) as game:
            measure(game, orders)
