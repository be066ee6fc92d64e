"""Work in a second thread, beside one that never rests."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

_USUAL, _BRISK = sys.getswitchinterval(), 0.00025  # seconds
_at_work: set[object] = set()  # they need not end in the order in which they began


@contextmanager
def aside(work: Callable[[], object]) -> Iterator[Future[object]]:
    """Leaving this waits for the work to end. Only the future's `result` raises what it raised."""
    # The thread waits for its turn after each read or write, by default far longer than those take.
    _at_work.add(ours := object())
    sys.setswitchinterval(_BRISK)
    try:
        with ThreadPoolExecutor(1) as thread:
            yield thread.submit(work)
    finally:
        _at_work.remove(ours)
        sys.setswitchinterval(_BRISK if _at_work else _USUAL)
