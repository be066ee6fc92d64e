"""A game as a server holds it open, with what is worth keeping between requests."""

import threading

from flask import current_app

from legends.engine.record import Result
from legends.service.folder import SETTINGS
from legends.service.game import Game


class Site:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._results: dict[int, Result] = {}  # by player, of the last turn
        self._snapshot: int | None = None
        self._settings_saved = self._saved()
        self._lock = threading.Lock()

    def result(self, player: int, turn: int | None = None) -> Result:
        """It is shared between requests, so never change it."""
        with self.game.reading():
            present = self.game.present()
            if turn not in (None, present.turn):
                return self.game.result(player, turn)
            with self._lock:
                if present.id != self._snapshot:
                    self._snapshot, self._results = present.id, {}
                results = self._results
            if player not in results:
                results[player] = self.game.result(player)
            return results[player]

    def refresh_settings(self) -> None:
        """A `Game` reads game.toml once, and a server outlives many changes to it."""
        if (saved := self._saved()) != self._settings_saved:
            self._settings_saved = saved
            vars(self.game).pop("settings", None)

    def _saved(self) -> int:
        try:
            return (self.game.folder / SETTINGS).stat().st_mtime_ns
        except OSError:
            return 0


def site() -> Site:
    """The one that this request is for."""
    found: Site = current_app.extensions["site"]
    return found
