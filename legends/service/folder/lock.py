"""A lock among processes and threads. The system frees it when its holder dies."""

import os
import platform
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from legends.common.faults import LegendsError, worded

_AWAITED = "game.lock", "reports.lock"  # orders and reports wait for these


class BusyError(LegendsError):
    """Another process or thread held the game for as long as this one would wait."""


class _Thread(threading.local):
    """The awaited locks that this thread holds, and the work that is put off until it has none."""

    def __init__(self) -> None:
        self.locks: set[Path] = set()
        self.work: dict[Path, Callable[[], None]] = {}


_thread = _Thread()


def when_free(folder: Path, work: Callable[[], None]) -> None:
    """Does slow work once it holds no one up. Of what is put off for a folder, the last is done."""
    if _thread.locks:
        _thread.work[folder] = work
    else:
        work()


class Lock(threading.local):
    """A thread that holds it may take it again. Every other thread or process waits."""

    def __init__(
        self, file: Path, patience: Callable[[], int], on_wait: Callable[[str], None] | None = None
    ) -> None:
        """`patience` gives the seconds to wait, and is asked only if there is need to."""
        self._file, self._patience, self._on_wait = file, patience, on_wait
        self._held = False

    @contextmanager
    def __call__(self, purpose: str) -> Iterator[None]:
        """`purpose` is the command, which those who wait are told of."""
        if self._held:
            yield
            return
        from filelock import FileLock, Timeout  # slow to import, and readers never need it

        lock = FileLock(self._file, mode=lock_mode(self._file.parent))
        note = self._file.with_suffix(".lock.holder")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            if (seconds := self._patience()) and self._on_wait:
                self._on_wait(f"Waiting up to {seconds} s: the game is held by {_holder(note)}.")
            try:
                lock.acquire(timeout=seconds, poll_interval=0.01)
            except Timeout:
                cure = worded("Give the command again", page="Try again")
                held = f"The game is held by {_holder(note)}."
                raise BusyError(f"{held} {cure} when that has finished.") from None
        try:
            self._held = True
            if self._file.name in _AWAITED:
                _thread.locks.add(self._file)
            who = f"process {os.getpid()} on {platform.node()}"
            with suppress(OSError):  # a full disk is better reported by the work itself
                since = f"{datetime.now():%d %b %H:%M:%S}"
                note.write_text(f"`legends {purpose}` ({who}, since {since})", "utf-8")
            yield
        finally:
            self._held = False
            with suppress(OSError):
                note.unlink()
            lock.release()
            _thread.locks.discard(self._file)
            while _thread.work and not _thread.locks:
                _thread.work.popitem()[1]()


def lock_mode(folder: Path) -> int:
    """The folder's own, since a mail server may deliver as another user of its group."""
    return folder.stat().st_mode & 0o666 | 0o600


def _holder(note: Path) -> str:
    with suppress(OSError):
        if words := note.read_text("utf-8", "replace"):
            return words
    return "another command"
