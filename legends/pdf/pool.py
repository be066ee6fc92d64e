"""Draws players' reports, in this process and in workers.

A worker is handed a few allies' results at a time and gives back bytes. It never holds the world
and never touches a file, so one that outlives a killed run can do no harm.
"""

import atexit
import gc
import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import groupby, islice
from threading import Lock, Thread

from msgspec import msgpack

from legends.common.faults import UnfinishedError
from legends.common.threads import aside
from legends.engine.record import Result, TurnRecord
from legends.engine.view import Views
from legends.pdf.parcels import pack, unpack
from legends.pdf.tray import Papers, Tray
from legends.world.rules.rule_set import Rules
from legends.world.world import World

_AHEAD = 2  # parcels waiting for each worker: enough to keep it busy, and little memory
_PARCEL = 6  # the most allies in one
_MOST_PROCESSES = 8  # one process cannot make results for more than about so many
_FORCES_A_PROCESS = 400  # starting a worker takes about as long as drawing so many forces
_FORCES_A_REPORT = 8  # and a report's fixed pages as long as so many


def draw_papers(result: Result) -> Papers:
    # Slow to import, and the workers are set going first.
    from legends.formats.result.writer import write_result
    from legends.pdf.report import report_pdf
    from legends.present.briefing import Briefing
    from legends.present.player_report import player_report
    from legends.present.text.order_form import order_form

    briefing = Briefing(result)
    form = order_form(briefing).encode()
    pdf = report_pdf(player_report(briefing), briefing.scene, result.header)
    return Papers(result.player, pdf, write_result(result), form)


def processes_for(world: World, players: Collection[int]) -> int:
    """As many as there is work for: this one, which often waits for the disk, and one a core."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    work = sum(f.owner in players for f in world.forces.values()) + _FORCES_A_REPORT * len(players)
    wanted = cores + 1 if cores and cores > 1 else 1
    return min(wanted, _MOST_PROCESSES, len(players), work // _FORCES_A_PROCESS)


class Pool(ExitStack):
    """Draws one turn. Its workers start at once, so make it before there is anything to draw."""

    def __init__(self, processes: int) -> None:
        super().__init__()
        self._workers, self._executor = processes - 1, None
        self._players: deque[int] = deque()  # those whose reports are not begun
        self._taking = Lock()
        self._feeding: Future[object] | None = None
        self._tray = self.enter_context(Tray())  # workers' papers, which may wait for the save
        if self._workers > 0:
            with suppress(OSError):  # with no room for workers, this process draws it all
                self._executor = self.enter_context(_started(self._workers))

    def begin(self, record: TurnRecord, players: Collection[int]) -> None:
        """Sets the workers drawing. Their papers wait until `finish`."""
        # Allies' reports have much in common, so one process draws them one after another.
        self._views, self._side = Views(record), record.world.side
        self._players = deque(sorted(players, key=self._side))
        if executor := self._executor:
            self._feeding = self.enter_context(aside(lambda: self._feed(executor, record.rules)))
            self.callback(self._drop_the_rest)

    def finish(self, keep: Callable[[Papers], None], first: Callable[[], None]) -> None:
        """Does `first`, and then draws too, and has all papers kept.

        This thread keeps them: another would have to wrest the interpreter from it at every call.
        """
        try:
            first()
            while True:
                while self._tray:
                    keep(self._tray.take())
                if not (result := self._take_one()):
                    break
                keep(draw_papers(result))
            if self._feeding:
                self._feeding.result()
        except BrokenExecutor:
            words = "a process that was drawing reports died, perhaps for want of memory."
            raise UnfinishedError(f"{words} Run the command again.") from None
        while self._tray:
            keep(self._tray.take())

    def _feed(self, executor: ProcessPoolExecutor, rules: Rules) -> None:
        waiting: deque[Future[list[Papers]]] = deque()
        packed_rules = msgpack.encode(rules)
        try:
            while (results := self._take_allies()) or waiting:
                if results:
                    waiting.append(executor.submit(_draw_packed, pack(results), packed_rules))
                if not results or len(waiting) >= self._workers * _AHEAD:
                    for papers in waiting.popleft().result():
                        self._tray.put(papers)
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
            most = min(_PARCEL, 1 + len(self._players) // (self._workers * _AHEAD))
            _, allies = next(groupby(islice(self._players, most), self._side), (None, ()))
            return [self._views.result(self._players.popleft()) for _ in list(allies)]

    def _drop_the_rest(self) -> None:
        with self._taking:
            self._players.clear()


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


def _draw_packed(parcel: bytes, rules: bytes) -> list[Papers]:
    return [*map(draw_papers, unpack(parcel, rules))]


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
