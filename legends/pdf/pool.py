"""Draws players' reports, in this process and in workers.

A worker is handed a few allies' results at a time, and writes their files into this run's own
hidden folder. Only this process moves them out, so one that outlives a killed run can do no harm.
"""

import os
import secrets
import shutil
from collections import deque
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from threading import Lock

from msgspec import msgpack

from legends.common.disk import sync_all
from legends.common.threads import aside
from legends.engine.record import Result, TurnRecord
from legends.engine.view import Views
from legends.pdf.payload import pack
from legends.pdf.player_files import Digests, write_papers
from legends.pdf.worker import Worker
from legends.world.world import World

_AHEAD = 2  # threads for each worker, so that one has a payload ready while the other waits
_MOST_ALLIES = 6  # in one payload
_STAGING = ".drawing-"
_MOST_PROCESSES = 8  # one process cannot make results for more than about so many
_FORCES_A_PROCESS = 400  # starting a worker takes about as long as drawing so many forces
_FORCES_A_REPORT = 8  # and a report's fixed pages as long as so many


def processes_for(world: World, players: Collection[int]) -> int:
    """As many as there is work for, up to one a core. This process is one of them."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    work = sum(f.owner in players for f in world.forces.values()) + _FORCES_A_REPORT * len(players)
    return min(cores or 1, _MOST_PROCESSES, len(players), work // _FORCES_A_PROCESS)


class Pool(ExitStack):
    """Draws one turn. Its workers start at once, so make it before there is anything to draw."""

    def __init__(self, processes: int) -> None:
        super().__init__()
        self._players: deque[int] = deque()  # those whose reports are not begun
        self._taking = Lock()
        self._feeding: list[Future[object]] = []
        self._drawn: deque[Digests] = deque()  # and not yet counted
        self._workers: list[Worker] = []
        with suppress(OSError):  # with no room for workers, this process draws it all
            for _ in range(processes - 1):
                self._workers.append(self.enter_context(closing(Worker())))

    def begin(self, record: TurnRecord, players: Collection[int], folder: Path) -> None:
        """Sets the workers drawing. Nothing is seen in the folder until `finish`."""
        self._folder, self._staging = folder, self.enter_context(_staging(folder))
        # Allies' reports have much in common, so one process draws them one after another.
        self._views, self._side = Views(record), record.world.side
        self._players = deque(sorted(players, key=self._side))
        rules = msgpack.encode(record.rules)
        for worker in self._workers * _AHEAD:
            self._feeding.append(self.enter_context(aside(partial(self._feed, worker, rules))))
        for worker in self._workers:
            self.callback(worker.stop)  # which ends those threads, before the folder goes

    def finish(self, progress: Callable[[], None]) -> Digests:
        """Draws too, and then puts all in place. `progress` is called once for each player."""
        digests: Digests = {}

        def count() -> None:
            while self._drawn:
                digests.update(self._drawn.popleft())
                progress()

        while result := self._take_one():
            self._drawn.append(write_papers(result, self._staging))
            count()
        for each in self._feeding:
            each.result()
        count()
        # Only now, since syncing each as it is written would hold up the drawing.
        sync_all([self._staging / name for name in digests])
        for name in digests:
            (self._staging / name).replace(self._folder / name)
        return digests

    def _feed(self, worker: Worker, rules: bytes) -> None:
        try:
            while results := self._take_allies():
                self._drawn.extend(worker.draw(pack(results), rules, self._staging))
        finally:
            with self._taking:
                self._players.clear()  # after a failure, no more are begun

    def _take_one(self) -> Result | None:
        """From the end that the workers come to last."""
        with self._taking:
            if not self._players:
                return None
            take = self._players.pop if self._feeding else self._players.popleft
            return self._views.result(take())

    def _take_allies(self) -> list[Result]:
        """Fewer towards the end, so that all processes finish together."""
        with self._taking:
            share = len(self._players) // ((len(self._workers) + 1) * _AHEAD)
            most = min(_MOST_ALLIES, 1 + share)
            _, allies = next(groupby(islice(self._players, most), self._side), (None, ()))
            return [self._views.result(self._players.popleft()) for _ in list(allies)]


@contextmanager
def _staging(folder: Path) -> Iterator[Path]:
    """It leaves nothing behind, not even a folder that has stayed empty."""
    for stale in folder.glob(f"{_STAGING}*"):  # of a run that was killed
        shutil.rmtree(stale, ignore_errors=True)
    is_new = not folder.exists()
    staging = folder / f"{_STAGING}{secrets.token_hex(4)}"
    staging.mkdir(parents=True)
    try:
        yield staging
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        with suppress(OSError):
            if is_new:
                folder.rmdir()
