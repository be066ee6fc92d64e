"""Writes that outlive a power cut."""

import os
import stat
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

_SYNCING = 4  # threads


def write_whole(path: Path, data: bytes, like: Path | None = None) -> None:
    """Even a power cut leaves the old file or the new one. It is as private as the file `like`."""
    part = path.with_name(f".{path.name}.part")
    try:
        if like and like.exists():
            part.touch(0o600)
            part.chmod(like.stat().st_mode | stat.S_IWUSR)
        write_ahead(part, data)
        sync(part)
        part.replace(path)
    except BaseException:
        part.unlink(missing_ok=True)
        raise


def write_ahead(path: Path, data: bytes) -> None:
    """Does not wait for the disk, so `sync` must follow."""
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        if hasattr(os, "posix_fadvise"):
            with suppress(OSError):  # only a hint, on which Linux begins the writing at once
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def digest(data: bytes) -> str:
    """By which a file is later known to be as it was written."""
    return sha256(data).hexdigest()


def sync_all(files: Sequence[Path]) -> None:
    """In several threads, since a disk serves several files as soon as one."""

    def sync_share(first: int) -> None:  # a turn may have thousands, too many for a task each
        for file in files[first::_SYNCING]:
            sync(file)

    with ThreadPoolExecutor(_SYNCING) as threads:
        list(threads.map(sync_share, range(_SYNCING)))


def sync(path: Path) -> None:
    """Waits until a file, or a folder's list of files, would outlive a power cut."""
    if path.is_file():
        with path.open("rb+") as file:
            os.fsync(file.fileno())
        return
    with suppress(OSError):  # Windows cannot open a folder, and has no need to
        handle = os.open(path, os.O_RDONLY)
        try:
            os.fsync(handle)
            if sys.platform == "darwin":  # its fsync leaves all of it in the drive's cache
                import fcntl

                fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
        finally:
            os.close(handle)
