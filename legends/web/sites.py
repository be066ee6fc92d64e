"""The games of a folder as a server holds them: opened when asked for, and let go when idle."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from flask import abort, current_app

from legends.service.folder.games_folder import GamesFolder
from legends.service.game import open_game
from legends.web.site import Site


class Sites:
    def __init__(self, folder: GamesFolder) -> None:
        self.folder = folder
        self._open: dict[str, Site] = {}
        self._closing, self._lock = ExitStack(), threading.Lock()

    @contextmanager
    def opened(self, name: str) -> Iterator[Site]:
        """Answers 404 if there is no such game, and raises LegendsError if it is faulty."""
        path = self.folder.game(name) or abort(404, "There is no game of that name here.")
        with self._lock:
            if name not in self._open:
                self._open[name] = Site(self._closing.enter_context(open_game(path)), self.folder)
        yield self._open[name]

    def let_go(self, name: str) -> None:
        """Call it before a game is moved."""
        if site := self._open.pop(name, None):
            site.game.close()


def sites() -> Sites:
    """Those of the folder that this request is for."""
    found: Sites = current_app.extensions["sites"]
    return found
