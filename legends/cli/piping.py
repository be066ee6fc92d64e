"""`mail take --for-server`: the exit statuses that a mail server understands, from sysexits.h."""

import sys
from datetime import UTC, datetime
from pathlib import Path

from legends.cli.console import opened, warn
from legends.common.limits import MAIL_BYTES, MEGABYTE
from legends.service.folder.files import BACKUPS, DATABASE
from legends.service.folder.waiting_orders import waiting

_DATA_ERROR, _NO_USER, _TRY_AGAIN = 65, 67, 75


def take_for_server(folder: Path, raw: bytes) -> int:
    """Success is silent, since Exim may return a mail whose command printed anything.

    A server puts what is printed in its bounce, so the words tell nothing of the game.
    """
    while sys.stdin.buffer.read(MEGABYTE):
        pass  # or the server sees a broken pipe
    try:
        if len(raw) > MAIL_BYTES:
            warn(f"5.3.4 The mail is over {MAIL_BYTES // MEGABYTE} MB. Send the orders alone.")
            return _DATA_ERROR
        if not raw.strip():
            warn("5.6.0 The mail is empty.")
            return _DATA_ERROR
        if _is_gone(folder):
            warn("5.1.1 There is no game at this address.")
            return _NO_USER
        _take(folder, raw)
    except Exception as error:  # whatever the GM can mend must not cost a player the orders
        warn(f"4.3.0 The game cannot take mail just now ({type(error).__name__}).")
        return _TRY_AGAIN
    return 0


def _take(folder: Path, raw: bytes) -> None:
    with waiting(folder):
        from legends.mail.inbox import piped

        piped.keep(folder, raw)
        with opened(folder) as game:
            list(piped.take_waiting(game, datetime.now(UTC)))


def _is_gone(folder: Path) -> bool:
    """Not so if the disk may only be unmounted, or the game waits to be restored."""
    parts = folder / DATABASE, folder / BACKUPS
    return not _is_missing(folder.parent) and all(map(_is_missing, parts))


def _is_missing(path: Path) -> bool:
    """Raises for a folder that may not be entered, where `exists` may only say no."""
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return True
    return False
