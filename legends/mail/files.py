"""Writes whole mails to disk. They may hold passwords."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from legends.common.disk import sync


def keep_mail(path: Path, raw: bytes) -> None:
    """Only for those who may write to the game's folder: its owner, and perhaps its group."""
    folder, game_mode = path.parent, path.parent.parent.stat().st_mode
    mode = game_mode & 0o2770 if game_mode & stat.S_IWGRP else 0o700
    with suppress(FileExistsError):
        folder.mkdir(0o700)
        folder.chmod(mode)
    write_private(path, raw, mode & 0o660)
    sync(folder)


def write_private(path: Path, data: bytes, mode: int = 0o600) -> None:
    """Writes a mail whole or not at all, and for no one whom `mode` leaves out."""
    draft = path.with_name(f".{path.name}.part")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.chmod(mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
