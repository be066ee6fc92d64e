"""`GET /health`, for a monitor. Anyone may ask, so it names no game, person or cause."""

import threading
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from time import monotonic

from flask import Flask, Response

from legends.common.faults import LegendsError
from legends.service.admin.copies import backup_troubles
from legends.service.folder.games_folder import GamesFolder
from legends.service.game import open_game
from legends.service.scheduler.health import troubles_of
from legends.web.replies import as_text

_GAMES_A_SECOND = 5  # an answer is kept for longer, the more games it took to find


def add_health(app: Flask, served: Path) -> None:
    """`served` is a game, or a folder of games."""
    lock, troubles, kept_until = threading.Lock(), set[str](), 0.0

    @app.get("/health")
    def health() -> Response:
        nonlocal troubles, kept_until
        with lock:
            if monotonic() >= kept_until:
                folder = GamesFolder.at(served)
                games = [*folder.games().values()] if folder else [served]
                troubles = {each for game in games for each in _checked(_of_game, game)}
                troubles |= {*_checked(_of_files, served)}
                kept_until = monotonic() + len(games) // _GAMES_A_SECOND
            return as_text("\n".join(sorted(troubles)) or "All is well.", 503 if troubles else 200)


def _checked(check: Callable[[Path], list[str]], path: Path) -> list[str]:
    try:
        return check(path)
    except (LegendsError, OSError):
        return ["A file cannot be read."]


def _of_game(path: Path) -> list[str]:
    with open_game(path) as game:
        return troubles_of(game, datetime.now(UTC))


def _of_files(served: Path) -> list[str]:
    if folder := GamesFolder.at(served):
        folder.settings()
    return ["Backups are failing."] if backup_troubles(served) else []
