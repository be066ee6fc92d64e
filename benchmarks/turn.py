"""Times big turns: `python -m benchmarks.turn [size] [tenfold] [crowd] [check] [year]`."""

import os
import platform
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.big_game import FORCES, LINES, big_world, write_orders
from benchmarks.measure import MB, Run, floor, peak_memory, run_copy, timed
from legends.engine.record import TurnRecord
from legends.formats.rules_file import standard_rules
from legends.pdf.names import turn_files
from legends.service.game import open_game
from legends.service.keeping.founding import new_game
from legends.service.turns.running import run_turn

PLAYERS = 100
TRIES = 3  # the best is kept, for the turn and its floor alike


def set_up(folder: Path, players: int, *, crowded: bool = False) -> tuple[Path, Path]:
    world = big_world(players, crowded=crowded)
    new_game(folder / "game", world, standard_rules())
    write_orders(world, folder / "orders")
    if crowded:  # no one marches off
        for file in (folder / "orders").iterdir():
            file.write_text(file.read_text().replace("MOVE", "# MOVE"))
    return folder / "game", folder / "orders"


def best_run(game: Path, orders: Path, tries: int = TRIES) -> Run:
    run = min((run_copy(game, orders) for _ in range(tries)), key=lambda each: each.seconds)
    size = (
        f"{len(run.pages):,} PDFs, {sum(run.pages):,} pages, {run.written / MB:.1f} MB of reports"
    )
    print(f"  {run.seconds:.2f} s; {size}; the database grew {run.grown / MB:.1f} MB")
    print("  " + ", ".join(f"{stage} {seconds:.2f}" for stage, seconds in run.stages.items()))
    return run


def against_floor(folder: Path, players: int, tries: int) -> None:
    print(f"{players:,} players, {players * FORCES:,} forces, {players * LINES:,} orders")
    game, orders = set_up(folder, players)
    run = best_run(game, orders, tries)
    least = min(floor(run.pages) for _ in range(tries))
    print(f"  floor {least:.2f} s, so {run.seconds / least:.2f} x the floor")
    print(f"  peak memory {peak_memory(game, orders):.0f} MB")


def size(folder: Path) -> None:
    against_floor(folder, PLAYERS, TRIES)


def tenfold(folder: Path) -> None:
    against_floor(folder, 10 * PLAYERS, 1)


def crowd(folder: Path) -> None:
    runs = []
    for players in 25, 50:
        print(f"{players * FORCES:,} forces in one province")
        runs.append(best_run(*set_up(folder / str(players), players, crowded=True)))
    half, whole = runs
    growth = ", ".join(f"{s} {whole.stages[s] / half.stages[s]:.1f}" for s in whole.stages)
    print(f"  twice the forces: pages x {sum(whole.pages) / sum(half.pages):.1f}; {growth}")


def check(folder: Path) -> None:
    game, orders = set_up(folder, PLAYERS)
    result = game / "reports" / "turn-0000" / "player-1.xml"
    command = "-m", "legends", "check", orders / "1.txt", "--result", result
    pairs = [
        (timed(*command, statuses=(0, 1))[0], timed("-c", "import sqlalchemy")[0]) for _ in range(9)
    ]
    ours, theirs = map(min, zip(*pairs, strict=True))
    print(f"check on {LINES} lines: {ours:.3f} s; importing SQLAlchemy {theirs:.3f} s")
    print(f"  {ours / theirs:.2f} x")


def year(folder: Path) -> None:
    game, orders = set_up(folder, PLAYERS)
    per_page = []
    for turn in range(1, 101):
        with open_game(game) as opened:
            write_orders(opened.world(), orders, attacks=turn == 1)
        if turn in (10, 100):
            print(
                f"turn {turn}; the database is {(game / 'game.sqlite').stat().st_size / MB:.0f} MB"
            )
            run = best_run(game, orders)
            per_page.append((run.seconds - run.stages["Backing up"]) / sum(run.pages))
        _run_untimed(game, orders)
    early, late = per_page
    print(f"  {early * 1e3:.2f} and {late * 1e3:.2f} ms a page, backup apart: {late / early:.2f} x")


def _run_untimed(game: Path, orders: Path) -> None:
    """The turns between those that are timed need no backup, and only empty reports."""

    def touch(record: TurnRecord, folder: Path, **_: object) -> None:
        shutil.rmtree(folder.parent)
        folder.mkdir(parents=True)
        for name in turn_files(record.world.players):
            (folder / name).touch()

    with (
        patch("legends.pdf.write.write_reports", touch),
        patch("legends.service.turns.running.write_routine_archive"),
        open_game(game) as opened,
    ):
        run_turn(opened, orders=orders)


PARTS: dict[str, Callable[[Path], None]] = {
    part.__name__: part for part in (size, tenfold, crowd, check, year)
}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= PARTS.keys():
        sys.exit(__doc__)
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    for name in sys.argv[1:] or PARTS:
        with TemporaryDirectory() as scratch:
            PARTS[name](Path(scratch))
