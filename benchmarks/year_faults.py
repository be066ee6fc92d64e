"""The clock, the kills and the short cuts of the simulated year, in whichever process."""

import multiprocessing
import os
import signal
import smtplib
import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any
from unittest.mock import patch

from passlib.hash import scrypt
from sqlalchemy import Connection, Engine, event

from legends.common.faults import UnfinishedError
from legends.mail.ticking import FolderTicker
from legends.pdf.kit.lettering import lettering
from legends.service.admin.copies import copy_away
from legends.service.folder.games_folder import GamesFolder

# A fresh interpreter takes longer to start than a small turn takes to run.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(
    [
        __name__,
        "pytest",
        "psutil",
        "legends.service.admin.new_game",
        "legends.pdf.write",
        "legends.pdf.report",
        "legends.formats.result.writer",
        "legends.present.player_report",
        "legends.present.text.order_form",
        "sqlalchemy.dialects.sqlite",
        "alembic.script",
        "filelock",
    ]
)
for _face in "regular", "bold", "mono":
    lettering(_face, None)


def quicken() -> None:
    """Hashing is made cheap, and a tick waits for its chat channels."""
    patch("legends.service.accounts.passwords._COST", (16, 1, 1)).start()
    patch.object(scrypt, "verify", cache(scrypt.verify)).start()  # for the old game's hashes
    patch("legends.mail.reading.mime._FINGERPRINT_COST", 16).start()
    patch("legends.service.delivery.sending.GRACE", 60).start()


def tick(folder: Path, now: datetime, log: Path, is_copied: bool = True) -> None:
    """What `legends tick FOLDER` does at that time."""

    def say(line: str) -> None:
        with log.open("a", encoding="utf-8") as file:
            print(line, file=file)

    with suppress(UnfinishedError):
        FolderTicker(GamesFolder(folder), say, say, lambda: now).tick()
    if is_copied:
        copy_away(folder, now)


def killed_tick(point: int, folder: Path, now: datetime, log: Path) -> None:
    quicken()
    killed(point, tick, folder, now, log)


def killed(point: int, work: Callable[..., None], *args: object) -> None:
    """The points are before each commit that changes anything, rename, and end of a mail."""
    points = count()

    def reach() -> None:
        if next(points) == point:
            os.kill(os.getpid(), signal.SIGKILL)

    def committing(db: Connection) -> None:
        driver: Any = db.connection.driver_connection
        if driver.total_changes != db.info.get("changes", 0):
            db.info["changes"] = driver.total_changes
            reach()

    def data(smtp: smtplib.SMTP, message: bytes, real: Any = smtplib.SMTP.data) -> Any:
        reach()
        return real(smtp, message)

    event.listen(Engine, "commit", committing)
    sys.addaudithook(lambda name, _: reach() if name == "os.rename" else None)
    with patch("smtplib.SMTP.data", data):
        work(*args)


class TurnProcesses:
    """Stands for the context that starts each turn's process, and kills one when told to."""

    Pipe = staticmethod(PROCESSES.Pipe)

    def __init__(self) -> None:
        self.points: list[int] = []
        self.started: list[Any] = []

    def get_context(self, method: str) -> "TurnProcesses":
        return self

    def Process(self, target: Callable[..., None], args: tuple[object, ...]) -> Any:
        with suppress(IndexError):
            target, args = killed, (self.points.pop(), target, *args)
        self.started.append(process := PROCESSES.Process(target=target, args=args))
        return process
