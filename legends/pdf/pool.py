"""Draws players' reports, in this process and in workers.

A worker is handed a few allies' results at a time, and writes their files into this run's own
hidden folder. Only this process moves them out, so one that outlives a killed run can do no harm.
"""

import atexit
import gc
import multiprocessing
import os
import secrets
import shutil
import signal
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from itertools import groupby, islice
from pathlib import Path
from threading import Lock, Thread
from typing import cast

from msgspec import Struct, msgpack
from msgspec.structs import replace

from legends.common.disk import sync
from legends.common.faults import UnfinishedError
from legends.common.threads import aside
from legends.engine.record import Result, TurnRecord
from legends.engine.view import Views
from legends.pdf.player_files import Digests, write_papers
from legends.world.force import Force
from legends.world.map import Atlas
from legends.world.rules.rule_set import Rules
from legends.world.world import Side, World

_AHEAD = 2  # payloads waiting for each worker: enough to keep it busy, and little memory
_MOST_ALLIES = 6  # in one payload
_STAGING = ".drawing-"
_MOST_PROCESSES = 8  # one process cannot make results for more than about so many
_FORCES_A_PROCESS = 400  # starting a worker takes about as long as drawing so many forces
_FORCES_A_REPORT = 8  # and a report's fixed pages as long as so many

_rules = lru_cache(maxsize=1)(msgpack.Decoder(Rules).decode)


def processes_for(world: World, players: Collection[int]) -> int:
    """As many as there is work for, up to one a core. This process is one of them."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    work = sum(f.owner in players for f in world.forces.values()) + _FORCES_A_REPORT * len(players)
    return min(cores or 1, _MOST_PROCESSES, len(players), work // _FORCES_A_PROCESS)


class Pool(ExitStack):
    """Draws one turn. Its workers start at once, so make it before there is anything to draw."""

    def __init__(self, processes: int) -> None:
        super().__init__()
        self._workers, self._executor = processes - 1, None
        self._players: deque[int] = deque()  # those whose reports are not begun
        self._taking = Lock()
        self._feeding: Future[object] | None = None
        self._drawn: deque[Digests] = deque()  # and not yet counted
        if self._workers > 0:
            with suppress(OSError):  # with no room for workers, this process draws it all
                self._executor = self.enter_context(_started(self._workers))

    def begin(self, record: TurnRecord, players: Collection[int], folder: Path) -> None:
        """Sets the workers drawing. Nothing is seen in the folder until `finish`."""
        self._folder, self._staging = folder, self.enter_context(_staging(folder))
        # Allies' reports have much in common, so one process draws them one after another.
        self._views, self._side = Views(record), record.world.side
        self._players = deque(sorted(players, key=self._side))
        if executor := self._executor:
            self.callback(executor.shutdown, cancel_futures=True)  # before their folder goes
            self._feeding = self.enter_context(aside(lambda: self._feed(executor, record.rules)))
            self.callback(self._drop_the_rest)

    def finish(self, progress: Callable[[], None]) -> Digests:
        """Draws too, and then puts all in place. `progress` is called once for each player."""
        digests: Digests = {}

        def count() -> None:
            while self._drawn:
                digests.update(self._drawn.popleft())
                progress()

        try:
            while result := self._take_one():
                self._drawn.append(write_papers(result, self._staging))
                count()
            if self._feeding:
                self._feeding.result()
        except BrokenExecutor:
            words = "a process that was drawing reports died, perhaps for want of memory."
            raise UnfinishedError(f"{words} Run the command again.") from None
        count()
        for name in digests:
            sync(self._staging / name)
            (self._staging / name).replace(self._folder / name)
        return digests

    def _feed(self, executor: ProcessPoolExecutor, rules: Rules) -> None:
        waiting: deque[Future[list[Digests]]] = deque()
        packed_rules = msgpack.encode(rules)
        try:
            while (results := self._take_allies()) or waiting:
                if results:
                    work = pack(results), packed_rules, self._staging
                    waiting.append(executor.submit(_write_packed, *work))
                if not results or len(waiting) >= self._workers * _AHEAD:
                    self._drawn += waiting.popleft().result()
        finally:
            self._drop_the_rest()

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
            most = min(_MOST_ALLIES, 1 + len(self._players) // (self._workers * _AHEAD))
            _, allies = next(groupby(islice(self._players, most), self._side), (None, ()))
            return [self._views.result(self._players.popleft()) for _ in list(allies)]

    def _drop_the_rest(self) -> None:
        with self._taking:
            self._players.clear()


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


@contextmanager
def _started(workers: int) -> Iterator[ProcessPoolExecutor]:
    # Spawned, as on Windows and macOS: a forked worker would inherit the game's lock and database.
    executor = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        for _ in range(workers):
            executor.submit(_get_ready)
        yield executor
    finally:
        executor.shutdown(cancel_futures=True)


def _write_packed(payload: bytes, rules: bytes, staging: Path) -> list[Digests]:
    return [write_papers(result, staging) for result in unpack(payload, rules)]


def _get_ready() -> None:
    import legends.formats.result.writer
    import legends.pdf.report
    import legends.present.player_report
    import legends.present.text.order_form  # noqa: F401
    from legends.pdf.kit.sheet import Sheet
    from legends.pdf.kit.style import Styled

    sheet = Sheet(["Ready"])  # which loads each font and cuts it
    for face in "regular", "bold", "mono":
        sheet.paragraph(Styled("Ready", face))
    sheet.finish()
    gc.freeze()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the command to handle
    Thread(target=_leave_with_parent, daemon=True).start()
    gc.set_threshold(50_000)  # drawing makes many objects and few cycles
    atexit.register(os._exit, 0)  # the command waits for it, and it has nothing to put away


def _leave_with_parent() -> None:
    """A pool's workers would otherwise wait for ever on a command that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


class _Bare(Result):
    """Without the rules, the atlas, and the forces that are shared."""

    rules: None  # type: ignore[assignment]


class _Payload(Struct):
    atlases: dict[Side, Atlas]
    shared: dict[int, Force]
    results: list[tuple[_Bare, list[int]]]  # each with the ids of all its forces


def pack(results: Sequence[Result]) -> bytes:
    """They must be of one side and one turn. The rules are left out."""
    payload = _Payload(results[0].world.atlases, {}, [])
    for result in results:
        view = result.world
        own = {
            number: force
            for number, force in view.forces.items()
            if force.owner == result.player or payload.shared.setdefault(number, force) is not force
        }
        bare = replace(result, world=replace(view, forces=own, atlases={}), rules=None)
        payload.results.append((cast(_Bare, bare), [*view.forces]))
    return msgpack.encode(payload)


def unpack(packed: bytes, rules: bytes) -> Iterator[Result]:
    payload = msgpack.decode(packed, type=_Payload)
    for bare, ids in payload.results:
        view, forces = bare.world, payload.shared | bare.world.forces
        view.atlases, view.forces = payload.atlases, {number: forces[number] for number in ids}
        yield replace(bare, rules=_rules(rules))
