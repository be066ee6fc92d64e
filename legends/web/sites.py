"""The games of a folder as a server holds them: opened when asked for, and let go when idle."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import monotonic

from flask import abort, current_app

from legends.service.folder.files import DATABASE
from legends.service.folder.games_folder import GamesFolder
from legends.service.folder.lock import BusyError
from legends.service.game import among_others
from legends.web.site import Site

IDLE_SECONDS = 900  # longer than any limit on a player or a guesser takes to come back
AT_ONCE = 192  # of the server's threads, so that those who wait for one game leave some to others


@dataclass
class _Held:
    site: Site
    file: int  # the database's, since another game may come to lie under the same name
    used: float = 0.0
    users: int = 0


class Sites:
    """No database stays open between requests, so a game that is let go needs no closing."""

    def __init__(self, folder: GamesFolder) -> None:
        self.folder = folder
        self.tick_now = threading.Event()
        self._held: dict[str, _Held] = {}
        self._lock = threading.Lock()

    @contextmanager
    def opened(self, name: str) -> Iterator[Site]:
        """Answers 404 if there is no such game, and raises LegendsError if it is faulty."""
        path = self.folder.game(name) or abort(404, "There is no game of that name here.")
        held = self._hold(path)
        with self._lock:
            if held.users >= AT_ONCE:
                raise BusyError("The game is busy, and nothing was stored. Try again in a minute.")
            held.users += 1
        try:
            held.site.refresh_settings()
            yield held.site
        finally:
            held.site.game.rest()
            with self._lock:
                held.users, held.used = held.users - 1, monotonic()
            self._let_idle_go()

    def let_go(self, name: str) -> None:
        """Call it before a game is moved."""
        with self._lock:
            self._held.pop(name, None)

    def _hold(self, path: Path) -> _Held:
        file = (path / DATABASE).stat().st_ino if (path / DATABASE).exists() else -1
        if (held := self._held.get(path.name)) and held.file == file:
            return held
        site = Site(among_others(path), self.folder)  # with no lock, since an upgrade is slow
        site.tick_now = self.tick_now
        with self._lock:
            if not ((held := self._held.get(path.name)) and held.file == file):
                held = self._held[path.name] = _Held(site, file, monotonic())
            return held

    def _let_idle_go(self) -> None:
        with self._lock:
            self._held = {
                name: held
                for name, held in self._held.items()
                if held.users or held.site.jobs.is_busy or monotonic() - held.used < IDLE_SECONDS
            }


def sites() -> Sites:
    """Those of the folder that this request is for."""
    found: Sites = current_app.extensions["sites"]
    return found
