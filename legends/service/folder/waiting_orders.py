"""Orders that have come and are not stored yet, in any process. No turn starts ahead of them.

Each has a locked file in the game's folder, named by its time. The system frees the lock of a
process that dies, so a file that can be locked stands for nothing.
"""

import secrets
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from legends.service.folder.files import DATABASE
from legends.service.folder.lock import lock_mode


@contextmanager
def waiting(folder: Path) -> Iterator[datetime]:
    """For a door, from when orders come until they are stored or refused. Gives when they came."""
    from filelock import FileLock  # slow to import, and readers never need it

    file = folder / f"waiting-{_stamp(datetime.now(UTC))}-{secrets.token_hex(4)}.lock"
    with ExitStack() as marked:
        with suppress(OSError):  # a folder that cannot be written is better reported by the work
            if (folder / DATABASE).is_file():
                marked.callback(_remove, file)
                marked.enter_context(FileLock(file, mode=lock_mode(file.parent)))
        yield datetime.now(UTC)  # read last, so that whatever is in time can be seen by then


def are_waiting(folder: Path, until: datetime) -> bool:
    """Whether any that came by then are still not stored."""
    last = folder / f"waiting-{_stamp(until)}~"
    return any(_is_held(file) for file in folder.glob("waiting-*.lock") if file < last)


def wait_for(folder: Path, until: datetime, give_up: float) -> bool:
    """False if some are still waiting when the monotonic clock reads `give_up`."""
    while are_waiting(folder, until):
        if time.monotonic() >= give_up:
            return False
        time.sleep(0.02)
    return True


def _stamp(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y%m%d%H%M%S%f}"


def _is_held(file: Path) -> bool:
    from filelock import FileLock, Timeout

    try:
        with FileLock(file, mode=lock_mode(file.parent), blocking=False):
            _remove(file)
    except Timeout:
        return True
    return False


def _remove(file: Path) -> None:
    with suppress(OSError):
        file.unlink()
