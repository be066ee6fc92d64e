"""One writer at a time. The system frees the lock when its holder dies, so it is never stale."""

import os
import platform
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from legends.common.faults import LegendsError

LOCK_FILE = "game.lock"


class BusyError(LegendsError):
    """Another process held the game for as long as this one would wait."""


@contextmanager
def hold(
    folder: Path, purpose: str, patience: Callable[[], int], on_wait: Callable[[str], None]
) -> Iterator[None]:
    """`patience` gives the seconds to wait, and is asked only if there is need to."""
    from filelock import FileLock, Timeout  # slow to import, and readers never need it

    lock, note = FileLock(folder / LOCK_FILE), folder / f"{LOCK_FILE}.holder"
    try:
        lock.acquire(blocking=False)
    except Timeout:
        seconds = patience()
        if seconds:
            on_wait(f"Waiting up to {seconds} s: the game is held by {_holder(note)}.")
        try:
            lock.acquire(timeout=seconds)
        except Timeout:
            held = f"The game is held by {_holder(note)}."
            raise BusyError(f"{held} Give the command again when that has finished.") from None
    try:
        who = f"process {os.getpid()} on {platform.node()}, since {datetime.now():%d %b %H:%M:%S}"
        with suppress(OSError):  # a full disk is better reported by the work itself
            note.write_text(f"`legends {purpose}` ({who})", "utf-8")
        yield
    finally:
        with suppress(OSError):
            note.unlink()
        lock.release()


def _holder(note: Path) -> str:
    with suppress(OSError):
        if words := note.read_text("utf-8", "replace"):
            return words
    return "another command"
