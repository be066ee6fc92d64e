"""One server and one tick for many games: `python -m benchmarks.folder [GAMES [PLAYERS]]`.

PLAYERS is the size of the game whose turn is run while a player of another asks for forecasts.
"""

import json
import shutil
import sys
from contextlib import closing
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import sleep

import psutil

from benchmarks.big_game import big_world, write_orders
from benchmarks.measure import MB, timed
from benchmarks.serving import serving, timer
from legends.formats.rules_file import standard_rules
from legends.records import GM
from legends.service.accounts.links import new_token
from legends.service.accounts.people import People, new_account
from legends.service.accounts.seats import seat_of
from legends.service.admin.new_game import new_game
from legends.service.folder.games_folder import GamesFolder
from legends.service.game import open_game

TRIES, PASSWORD = 15, "heron-ash-17"
FRIDAYS = '[deadline]\nweekday = "Friday"\ntime = "18:00"\nzone = "UTC"\n'
MAIL = '[mail]\naddress = "games@example.org"\nmaildir = "post"\n'


class Visitor:
    def __init__(self, host: str) -> None:
        self.host, self.headers = host, {"Origin": f"http://{host}"}

    def ask(self, method: str, path: str, body: str | None = None) -> None:
        """Any refusal ends the benchmark."""
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        with closing(HTTPConnection(self.host, timeout=120)) as line:
            line.request(method, path, body and body.encode(), self.headers | kind)
            answer = line.getresponse()
            answer.read()
        if answer.status not in (200, 303):
            sys.exit(f"{method} {path} was answered {answer.status}.")
        if cookie := answer.headers["Set-Cookie"]:
            self.headers["Cookie"] = cookie.partition(";")[0]

    def time(self, method: str, path: str, body: str | None = None) -> float:
        return median(timer(lambda: self.ask(method, path, body)) for _ in range(TRIES))


def signed_in(host: str, game: Path, who: int) -> Visitor:
    with open_game(game) as opened:
        token = new_token(opened, who)
    visitor = Visitor(host)
    visitor.ask("POST", f"/{game.name}/link/use", f"token={token}")
    return visitor


def make_games(folder: Path, wanted: int) -> list[Path]:
    first = folder / "game-1"
    timed("-m", "legends", "new", first, "--players", 12, "--seed", 1)
    timed("-m", "legends", "autoplay", first, "--turns", 2)
    (first / "game.toml").write_text(FRIDAYS)
    (folder / "club.toml").write_text(MAIL)
    for part in "new", "cur":
        (folder / "post" / part).mkdir(parents=True)
    unused = shutil.ignore_patterns("backups", "autoplay")
    copies = (folder / f"game-{n}" for n in range(2, wanted + 1))
    return [first, *(shutil.copytree(first, each, ignore=unused) for each in copies)]


def measure_ticks(folder: Path, games: list[Path]) -> None:
    def tick(path: Path) -> float:
        return timed("-m", "legends", "tick", path)[0]

    first = tick(folder)
    many = median(tick(folder) for _ in range(3))
    one = median(tick(games[0]) for _ in range(3))
    print(f"  a tick with nothing due: {many:.2f} s, and {one:.2f} s for one game")
    print(f"  {many / one:.2f} x, limit 3 x. The first, which opens every game, took {first:.1f} s")


def measure_memory(process: psutil.Process, host: str, games: list[Path]) -> None:
    for game in games:
        for player in range(1, 13):
            visitor = signed_in(host, game, player)
            for path in "", "game", "state", "map", "report":
                visitor.ask("GET", f"/{game.name}/play/{path}")
    held = process.memory_info().rss / MB
    print(f"  with every player's pages read, the server holds {held:.0f} MB, limit 400")


def measure_home(folder: GamesFolder, host: str, games: list[Path]) -> None:
    def time_for(name: str, seats: list[Path]) -> float:
        account = new_account(name, "", PASSWORD)
        for path in seats:
            with open_game(path) as game:
                account.seats[path.name] = seat_of(game, 1) or sys.exit("Player 1 has no seat.")
        with People(folder).changing() as register:
            register.put(account)
        visitor = Visitor(host)
        visitor.ask("POST", "/club/sign-in", f"name={name}&password={PASSWORD}")
        sleep(3)  # a game that has only just changed is read afresh each time
        return visitor.time("GET", "/")

    page = signed_in(host, games[0], 1).time("GET", f"/{games[0].name}/play/")
    print(f"  a game's own page takes {page * 1e3:.1f} ms")
    for seats in games[:1], games[:5], games:
        home = time_for(f"In{len(seats)}", seats)
        print(f"  a home page of {len(seats)}: {home * 1e3:.1f} ms, {home / page:.1f} x, limit 2 x")


def measure_forecast(host: str, game: Path, big: Path, players: int) -> None:
    world, orders = big_world(players), big.parent.with_name("orders")
    new_game(big, world, standard_rules())
    write_orders(world, orders)
    timed("-m", "legends", "submit", big, orders)
    player, gm, marks = signed_in(host, game, 1), signed_in(host, big, GM), count()
    text = (game / "autoplay" / "turn-0002" / "player-1.txt").read_text("utf-8")

    def forecast() -> float:
        sleep(0.1)  # within the player's share of the server
        body = json.dumps({"text": f"{text}\n# {next(marks)}"})
        return timer(lambda: player.ask("POST", f"/{game.name}/play/forecast", body))

    lone, times = median(forecast() for _ in range(TRIES)), []
    gm.ask("POST", f"/{big.name}/gm/run", "turn=1&force=on")
    with open_game(big) as running:
        while not (running.turn().turn and running.turn().reported):
            times.append(forecast())
    print(f"  a forecast: {lone * 1e3:.0f} ms alone. In a turn of {players}, none failed:")
    middle, worst = median(times) / lone, max(times) / lone
    print(f"  the median of {len(times)} is {middle:.1f} x, limit 5 x; the worst, {worst:.1f} x")


def main(games_wanted: int = 50, players: int = 100) -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "games")
        games = make_games(folder, games_wanted)
        print(f"{len(games)} games of 12 players")
        measure_ticks(folder, games)
        with serving(folder) as (process, host):
            measure_memory(process, host, games)
            measure_home(GamesFolder(folder), host, games)
            measure_forecast(host, games[0], folder / "big", players)
    print(f"The load was {psutil.getloadavg()[0]:.1f}, on {psutil.cpu_count()} cores.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
