"""What a talkative club adds to a turn: `python -m benchmarks.club`."""

import os
import random
import shutil
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.games import opened
from benchmarks.measure import run_copy
from benchmarks.turn import PLAYERS
from legends.service.club import messages, press
from legends.service.game import open_game
from legends.service.notices.queue import Outbox

MESSAGES = 10
TRIES = 3  # of each, by turns; the best is kept
_WORDS = "our host will hold the ford until your fleet has passed and then we share that town"


def talk(folder: Path) -> None:
    """Each player sends ten messages of 60 words and an article of 200."""
    dice, words = random.Random(1), _WORDS.split()

    def prose(length: int) -> str:
        return " ".join(dice.choices(words, k=length))

    with open_game(folder) as game, game.atomically("benchmark"):
        outbox, players = Outbox(game, datetime.now(UTC)), list(game.players())
        for writer in players:
            for reader in dice.sample([each for each in players if each != writer], MESSAGES):
                messages.write(outbox, writer, str(reader), prose(60))
            press.contribute(outbox, writer, "press", prose(5), prose(200))


def club(folder: Path) -> None:
    start = opened(folder, PLAYERS, None)
    quiet, orders = start / "game", start / "orders"
    talk(loud := shutil.copytree(quiet, folder / "loud"))
    pairs = [(_cost(quiet, orders), _cost(loud, orders)) for _ in range(TRIES)]
    before, after = map(min, zip(*pairs, strict=True))
    print(f"{PLAYERS} players who each send {MESSAGES} messages and an article")
    for name, (processor, seconds, pages) in ("silent", before), ("talking", after):
        print(f"  {name}: {seconds:.2f} s, {processor:.2f} s of processor time, {pages:,} pages")
    ratios = f"{after[1] / before[1]:.2f} x the time and {after[0] / before[0]:.2f} x the work"
    print(f"  {ratios}, where the limit is 1.10 x")


def _cost(game: Path, orders: Path) -> tuple[float, float, int]:
    """Processor time comes first, since a busy machine disturbs it less than the clock."""
    start, run, end = os.times(), run_copy(game, orders), os.times()
    return sum(end[2:4]) - sum(start[2:4]), run.seconds, sum(run.pages)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        club(Path(scratch))
