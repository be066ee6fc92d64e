"""Times big turns as whole processes: `python -m benchmarks.turn [OPTIONS] [PART]...`."""

import compileall
import os
import platform
import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click

from benchmarks.big_game import FORCES, LINES, write_orders
from benchmarks.games import aged, opened, upgraded
from benchmarks.measure import MB, ROOT, Run, floor, run_copy, timed
from benchmarks.release import Release
from legends.service.game import open_game

PLAYERS, TRIES = 100, 5


class Bench(NamedTuple):
    shelf: Path  # keeps the games that have been set up
    older: Path | None  # another release's program
    scratch: Path


def size(bench: Bench) -> None:
    _side_by_side(bench, PLAYERS)


def tenfold(bench: Bench) -> None:
    _side_by_side(bench, 10 * PLAYERS)


def brief(bench: Bench) -> None:
    """Both sizes, in a few minutes."""
    for players, tries in (PLAYERS, 3), (10 * PLAYERS, 1):
        _side_by_side(bench._replace(scratch=bench.scratch / str(players)), players, tries)


def year(bench: Bench) -> None:
    start, games = opened(bench.shelf, PLAYERS, bench.older), {}
    for turn in 10, 100:
        start, folder = aged(bench.shelf, start, turn - 2), bench.scratch / str(turn)
        game, orders = upgraded(start, folder), folder / "orders"
        legends = Release(None, folder)
        legends("run", game, "--turn", turn - 2)  # only writes the reports that ageing left out
        # The turn before is run in full, to leave its backup. Its number is given, so that
        # nothing else can be done in its place.
        legends("run", game, "--turn", turn - 1, "--orders", start / "orders")
        with open_game(game) as played:
            write_orders(played.world(), orders, attacks=False)
        games[turn] = game, orders
    tries = [[run_copy(*each) for each in games.values()] for _ in range(TRIES)]
    per_page = []
    for (turn, (game, _)), runs in zip(games.items(), zip(*tries, strict=True), strict=True):
        print(f"turn {turn}; the database is {(game / 'game.sqlite').stat().st_size / MB:.0f} MB")
        run = _best("this checkout", runs)
        per_page.append(1e3 * run.seconds / sum(run.pages))
    early, late = per_page
    print(f"  {early:.2f} and {late:.2f} ms a page, with the backup: {late / early:.2f} x")


def least(bench: Bench) -> None:
    start = opened(bench.shelf, PLAYERS, bench.older)
    game = upgraded(start, bench.scratch)
    run = _best("this checkout", [run_copy(game, start / "orders") for _ in range(3)])
    seconds = min(floor(run.pages) for _ in range(3))
    print(f"  the floor is {seconds:.2f} s, so {run.seconds / seconds:.2f} x the floor")


def crowd(bench: Bench) -> None:
    runs = []
    for players in 25, 50:
        print(f"{players * FORCES:,} forces in one province")
        start = opened(bench.shelf, players, None, crowded=True)
        game = upgraded(start, bench.scratch / str(players))
        runs.append(_best("this checkout", [run_copy(game, start / "orders") for _ in range(3)]))
    half, whole = runs
    growth = ", ".join(f"{s} {whole.stages[s] / half.stages[s]:.1f}" for s in whole.stages)
    print(f"  twice the forces: pages x {sum(whole.pages) / sum(half.pages):.1f}; {growth}")


def check(bench: Bench) -> None:
    start = opened(bench.shelf, PLAYERS, bench.older)
    result = start / "game" / "reports" / "turn-0000" / "player-1.xml"
    command = "-m", "legends", "check", start / "orders" / "1.txt", "--result", result
    pairs = [
        (timed(*command, statuses=(0, 1))[0], timed("-c", "import sqlalchemy")[0]) for _ in range(9)
    ]
    ours, theirs = map(min, zip(*pairs, strict=True))
    print(f"check on {LINES} lines: {ours:.3f} s; importing SQLAlchemy {theirs:.3f} s")
    print(f"  {ours / theirs:.2f} x")


def _side_by_side(bench: Bench, players: int, tries: int = TRIES) -> None:
    print(f"{players:,} players, {players * FORCES:,} forces, {players * LINES:,} orders")
    start = opened(bench.shelf, players, bench.older)
    game, orders = upgraded(start, bench.scratch), start / "orders"
    ours, theirs = [], []
    for _ in range(tries):  # by turns, so that both meet the same machine
        ours.append(run_copy(game, orders))
        if bench.older:
            theirs.append(run_copy(start / "game", orders, bench.older))
    new = _best("this checkout", ours)
    if theirs:
        old = _best("the older release", theirs)
        print(
            f"  time {new.seconds / old.seconds:.2f} x, CPU {new.cpu / old.cpu:.2f} x, memory "
            f"{new.memory / old.memory:.2f} x, pages {sum(new.pages) / sum(old.pages):.2f} x, "
            f"bytes of PDF {new.size / old.size:.2f} x"
        )
        pairs = sorted(a.seconds / b.seconds for a, b in zip(ours, theirs, strict=True))
        print(f"  each run against the next: {', '.join(f'{each:.2f}' for each in pairs)}")


def _best(whose: str, runs: list[Run] | tuple[Run, ...]) -> Run:
    """The quickest run, with the most memory that any took."""
    run = min(runs, key=lambda each: each.seconds)._replace(memory=max(r.memory for r in runs))
    print(
        f"  {whose}: {run.seconds:.2f} s (slowest {max(each.seconds for each in runs):.2f}), CPU "
        f"{run.cpu:.2f} s, {run.memory:.0f} MB, {sum(run.pages):,} pages in "
        f"{run.size / MB:.1f} MB; the database grew {run.grown / MB:.1f} MB"
    )
    if run.stages:
        print("    " + ", ".join(f"{stage} {seconds:.2f}" for stage, seconds in run.stages.items()))
    return run


PARTS: dict[str, Callable[[Bench], None]] = {
    part.__name__: part for part in (size, tenfold, brief, year, least, crowd, check)
}
_PATH = click.Path(path_type=Path, resolve_path=True)


@click.command(help=__doc__)
@click.option("--older", type=_PATH, help="Another release's `legends`, to run by turns with this.")
@click.option("--games", type=_PATH, help="A folder that keeps the games from one run to the next.")
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(older: Path | None, games: Path | None, parts: tuple[str, ...]) -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    compileall.compile_dir(ROOT / "legends", quiet=1)  # as an installed release is
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    with TemporaryDirectory() as folder:
        scratch = Path(folder, "scratch")
        for name in parts or PARTS:
            scratch.mkdir()
            PARTS[name](Bench(games or Path(folder, "games"), older, scratch))
            shutil.rmtree(scratch)


if __name__ == "__main__":
    main()
