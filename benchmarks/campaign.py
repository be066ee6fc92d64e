"""Plays generated games to their end by the real commands, and checks each of them.

python -m benchmarks.campaign [--players N] [--factions K] [SEED...]
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.trial import GameTally
from legends.engine.record import TurnRecord
from legends.service.game import open_game

TURNS = 60
DEEDS = ("marches", "flights", "voyages", "battles")


def legends(*words: object) -> None:
    command = [sys.executable, "-m", "legends", *map(str, words)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def by_commands(players: int, factions: int, seed: int) -> Iterator[TurnRecord]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "Trial"
        sides = ["--factions", factions] if factions else []
        legends("new", folder, "--players", players, "--seed", seed, *sides)
        legends("autoplay", folder, "--turns", TURNS)
        legends("verify", folder)
        with open_game(folder) as game:
            for turn in range(1, game.present().turn + 1):
                yield game.record(turn)


def row(cells: Iterable[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("seeds", nargs="*", type=int, default=[1, 2, 3])
    parser.add_argument("--players", type=int, default=12)
    parser.add_argument("--factions", type=int, default=0)
    options = parser.parse_args()
    row(["seed", "turns", *DEEDS, "lines", "refused", "books", "seconds"])
    verdicts: Counter[bool] = Counter()
    for seed in options.seeds:
        began, tally = time.perf_counter(), GameTally()
        for record in by_commands(options.players, options.factions, seed):
            tally.add(record)
        books = f"out in turns {tally.unbalanced}" if tally.unbalanced else "balance"
        counts = [tally.counts[deed] for deed in (*DEEDS, "lines", "refused")]
        row([seed, tally.turns, *counts, books, round(time.perf_counter() - began)])
        verdicts[not tally.unbalanced and all(counts[: len(DEEDS)])] += 1
    print(f"{verdicts[True]} of {verdicts.total()} games passed.")
    return 1 if verdicts[False] else 0


if __name__ == "__main__":
    sys.exit(main())
