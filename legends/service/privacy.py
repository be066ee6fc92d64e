"""Keeps a game's files from the machine's other users.

A folder that its group may write to is shared on purpose, as with a mail server's user.
"""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def privately(folder: Path) -> Iterator[None]:
    """Closes a game's folder to outsiders, and so every file that this process makes within."""
    mode = folder.stat().st_mode
    barred = stat.S_IRWXO if mode & stat.S_IWGRP else stat.S_IRWXO | stat.S_IRWXG
    if mode & barred and os.name == "posix":
        # The folder comes last, so that work which is cut short is taken up again.
        for path in [*folder.glob("[!.]*"), *folder.glob("[!.]*/**/*"), folder]:
            if path.resolve().is_relative_to(folder.resolve()):  # a link may lead to others' files
                with suppress(OSError):  # only its owner may change a file
                    path.chmod(path.stat().st_mode & ~barred)
    before = os.umask(barred)
    try:
        yield
    finally:
        os.umask(before)
