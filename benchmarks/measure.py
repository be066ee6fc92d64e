"""Times whole processes, and watches their memory."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from typing import NamedTuple

import psutil

ROOT = Path(__file__).parent.parent
MB = 2**20


class Run(NamedTuple):
    seconds: float
    stages: dict[str, float]
    pages: list[int]  # of each document
    written: int  # bytes of reports
    grown: int  # bytes by which the database grew


def timed(*arguments: object, statuses: tuple[int, ...] = (0,)) -> tuple[float, str]:
    """The seconds that `python arguments` takes, and what it prints."""
    start = perf_counter()
    command = [sys.executable, *map(str, arguments)]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    if ran.returncode not in statuses or ran.stderr:
        sys.exit(f"{' '.join(command[:5])} failed: {ran.stderr}")
    return perf_counter() - start, ran.stdout


def run_copy(game: Path, orders: Path) -> Run:
    """Runs the next turn of a copy of the game."""
    with TemporaryDirectory() as scratch:
        copy = _copy(game, scratch)
        seconds, printed = timed("-m", "benchmarks.stages", copy, "--orders", orders)
        stages = json.loads(printed.splitlines()[-1])
        files = sorted(max((copy / "reports").iterdir()).iterdir())
        pdfs = [file.read_bytes() for file in files if file.suffix == ".pdf"]
        pages = [len(re.findall(rb"/Type /Page\b", pdf)) for pdf in pdfs]
        grown = (copy / "game.sqlite").stat().st_size - (game / "game.sqlite").stat().st_size
        return Run(seconds, stages, pages, sum(file.stat().st_size for file in files), grown)


def floor(pages: list[int]) -> float:
    with TemporaryDirectory() as scratch:
        return timed("-m", "benchmarks.floor", scratch, *pages)[0]


def peak_memory(game: Path, orders: Path) -> float:
    """Megabytes resident in all processes together. A run of its own, as watching costs time."""
    with TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "legends", "run", _copy(game, scratch), "--orders", orders]
        process, peak = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL), 0
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            sleep(0.02)
        if process.wait():
            sys.exit("legends run failed")
        return peak / MB


def _copy(game: Path, scratch: str) -> Path:
    return shutil.copytree(game, Path(scratch) / "game", ignore=shutil.ignore_patterns("backups"))
