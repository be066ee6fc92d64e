"""Draws players' reports in worker processes.

A worker is handed one result at a time and gives back bytes. It never holds the world and never
touches a file, so one that outlives a killed run can do no harm.
"""

import gc
import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from threading import Event, Thread
from typing import NamedTuple

from msgspec import msgpack

from legends.common.faults import UnfinishedError
from legends.engine.record import Result
from legends.formats.result_xml import write_result
from legends.pdf.report import report_pdf
from legends.present.briefing import Briefing
from legends.present.order_form import order_form
from legends.present.player_report import player_report

_AHEAD = 4  # results waiting for each worker: enough to keep it busy, and little memory
_MOST_WORKERS = 8  # one process cannot make results for more than about so many


class Papers(NamedTuple):
    player: int
    pdf: bytes
    xml: bytes
    form: bytes


def draw_papers(result: Result) -> Papers:
    briefing = Briefing(result)
    form = order_form(briefing).encode()
    pdf = report_pdf(player_report(briefing), briefing.scene, result.header)
    return Papers(result.player, pdf, write_result(result), form)


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_WORKERS)


def draw_in_pool(
    results: Iterable[Result],
    workers: int,
    keep: Callable[[Papers], None],
    meanwhile: Callable[[], None],
) -> None:
    """A thread feeds the workers and keeps their papers, while this one does `meanwhile`."""
    stop = Event()

    def feed() -> None:
        waiting: deque[Future[Papers]] = deque()
        for result in results:
            if stop.is_set():
                return
            waiting.append(pool.submit(_draw_packed, msgpack.encode(result)))
            if len(waiting) >= workers * _AHEAD:
                keep(waiting.popleft().result())
        while waiting and not stop.is_set():
            keep(waiting.popleft().result())

    # Spawned, as on Windows and macOS: a forked worker would inherit the game's lock and database.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    feeder = ThreadPoolExecutor(1)
    # The feeder waits for its turn after each write, and by default long enough to idle the pool.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(interval / 20)
    try:
        feeding = feeder.submit(feed)
        meanwhile()
        feeding.result()
    except BrokenExecutor:
        words = "a process that was drawing reports died, perhaps for want of memory."
        raise UnfinishedError(f"{words} Run the command again.") from None
    finally:
        stop.set()
        sys.setswitchinterval(interval)
        feeder.shutdown()
        pool.shutdown(cancel_futures=True)


def _draw_packed(packed: bytes) -> Papers:
    return draw_papers(msgpack.decode(packed, type=Result))


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the command to handle
    Thread(target=_leave_with_parent, daemon=True).start()
    gc.set_threshold(50_000)  # drawing makes many objects and few cycles


def _leave_with_parent() -> None:
    """A pool's workers would otherwise wait for ever on a command that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
