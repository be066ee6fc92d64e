"""Plays generated games to their end with autoplay, and checks each of them.

python -m benchmarks.campaign                  three 12-player games, by the real commands
python -m benchmarks.campaign --quick 1 2 3 4  by the engine alone: no store, reports or verify
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.trial import GameTally, play
from legends.engine.record import TurnRecord
from legends.service.game import open_game
from legends.worldgen.generate import campaign_rules, generate_world

TURNS = 60
DEEDS = ("marches", "flights", "voyages", "transfers", "battles")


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


def by_engine(players: int, factions: int, seed: int) -> Iterator[TurnRecord]:
    rules = campaign_rules(players, factions)
    return play(generate_world("Trial", players, factions, seed, rules), rules, TURNS)


def row(cells: Iterable[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("seeds", nargs="*", type=int, default=[1, 2, 3])
    parser.add_argument("--players", type=int, default=12)
    parser.add_argument("--factions", type=int, default=0)
    parser.add_argument("--quick", action="store_true", help="use the engine alone")
    options = parser.parse_args()
    run = by_engine if options.quick else by_commands
    row(["seed", "turns", "won by", *DEEDS, "lines", "refused", "books", "seconds"])
    verdicts: Counter[bool] = Counter()
    for seed in options.seeds:
        began, tally = time.perf_counter(), GameTally()
        for record in run(options.players, options.factions, seed):
            tally.add(record)
        books = f"out in turns {tally.unbalanced}" if tally.unbalanced else "balance"
        counts = [tally.counts[deed] for deed in (*DEEDS, "lines", "refused")]
        ending = "share" if tally.won_by_share else "score"
        row([seed, tally.turns, ending, *counts, books, round(time.perf_counter() - began)])
        verdicts[tally.won_by_share and not tally.unbalanced and all(counts[: len(DEEDS)])] += 1
    print(f"{verdicts[True]} of {verdicts.total()} games passed.")
    return 1 if verdicts[False] else 0


if __name__ == "__main__":
    sys.exit(main())
