"""Times whole processes, and watches their memory."""

import json
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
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
    cpu: float  # seconds, in all its processes
    memory: float  # the most megabytes resident in all its processes together
    stages: dict[str, float]  # only for this checkout
    pages: list[int]  # of each document
    size: int  # bytes, of all the documents
    grown: int  # bytes by which the database grew


def timed(*arguments: object, statuses: tuple[int, ...] = (0,)) -> tuple[float, str]:
    """The seconds that `python arguments` takes, and what it prints."""
    start = perf_counter()
    command = [sys.executable, *map(str, arguments)]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    if ran.returncode not in statuses or ran.stderr:
        sys.exit(f"{' '.join(command[:5])} failed: {ran.stderr}")
    return perf_counter() - start, ran.stdout


def run_copy(game: Path, orders: Path, program: Path | None = None) -> Run:
    """Runs the next turn of a copy of the game, with that release's program or this checkout."""
    with TemporaryDirectory() as scratch:
        copy = shutil.copytree(game, Path(scratch) / "game")
        env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        command = [program, "run"] if program else [sys.executable, "-m", "benchmarks.stages"]
        os.sync()  # or the run would wait for the copy to reach the disk
        with Path(scratch, "said").open("w+", encoding="utf-8") as said:
            start, spent = perf_counter(), _cpu_of_children()
            process = subprocess.Popen(
                [*map(str, command), copy, "--orders", orders], cwd=ROOT, env=env, stdout=said
            )
            with ThreadPoolExecutor(1) as watcher:
                memory = watcher.submit(_peak_memory, process)
                status, seconds = process.wait(), perf_counter() - start
            said.seek(0)
            lines = said.read().splitlines()
        if status or not lines[0].startswith("Ran turn"):
            sys.exit(f"{program or 'legends'} ran no turn: {lines}")
        pdfs = [*max((copy / "reports").iterdir()).glob("*.pdf")]
        return Run(
            seconds,
            _cpu_of_children() - spent,
            memory.result(),
            {} if program else json.loads(lines[-1]),
            [len(re.findall(rb"/Type /Page\b", pdf.read_bytes())) for pdf in pdfs],
            sum(pdf.stat().st_size for pdf in pdfs),
            (copy / "game.sqlite").stat().st_size - (game / "game.sqlite").stat().st_size,
        )


def floor(pages: list[int]) -> float:
    with TemporaryDirectory() as scratch:
        return timed("-m", "benchmarks.floor", scratch, *pages)[0]


def _cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _peak_memory(process: "subprocess.Popen[bytes]") -> float:
    peak = 0
    while process.returncode is None:
        with suppress(psutil.Error):
            head = psutil.Process(process.pid)
            family = [head, *head.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        sleep(0.1)
    return peak / MB
