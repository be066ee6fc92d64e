"""A game as a server holds it open, with what is worth keeping between requests."""

import threading
from functools import lru_cache
from pathlib import Path

from flask import Flask, current_app

from legends.common.faults import LegendsError
from legends.engine.record import Result
from legends.present.blocks import Report
from legends.present.gm_report import gm_scene
from legends.present.map.scene import Scene
from legends.service.club import press
from legends.service.edits.game_editor import GameEditor
from legends.service.folder.files import SETTINGS
from legends.service.folder.games_folder import FOLDER_SETTINGS, GamesFolder
from legends.service.folder.sharing import mail_sharer, settings_of
from legends.service.game import Game
from legends.web.jobs import BackgroundMail, Jobs
from legends.web.rate_limits import LoginThrottle


class Site:
    def __init__(self, game: Game, folder: GamesFolder | None = None) -> None:
        """`folder` is given if the game is served as one of a folder's."""
        self.game, self.folder = game, folder
        self.app: Flask | None = None  # a folder's server makes it at the first request
        self.login_throttle = LoginThrottle(game)
        self.mail, self.jobs = BackgroundMail(game), Jobs(game)
        self.tick_now = threading.Event()  # set when a tick should not wait for its minute
        self._newspapers = lru_cache(16)(lambda turn, snapshot: press.newspaper(game, turn))
        self.gm_forms = threading.Lock()  # held while one that must not be done twice is done
        self._scenes = lru_cache(1)(self._scene)
        self._results: dict[int, Result] = {}  # by player, of the last turn
        self._snapshot: int | None = None
        self._settings_saved = self._saved()
        self.settings_fault: str | None = None
        self._lock = threading.Lock()
        self._editor: GameEditor | None = None
        self._opening = threading.Lock()

    def editor(self) -> GameEditor:
        """The editor's draft of the present world, which is read only once it is wanted."""
        with self._opening:
            self._editor = self._editor or GameEditor(self.game)
            return self._editor

    def result(self, player: int, turn: int | None = None) -> Result:
        """It is shared between requests, so never change it."""
        with self.game.at_one_instant():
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

    def newspaper(self, turn: int) -> Report:
        with self.game.at_one_instant():
            return self._newspapers(turn, self.game.turn(turn).snapshot)

    def scene(self, turn: int | None) -> Scene:
        """The whole map. The last turn's has the edits made since."""
        with self.game.at_one_instant():
            return self._scenes(self.game.turn(turn).turn, self.game.present().id)

    def _scene(self, turn: int, snapshot: int) -> Scene:
        game = self.game
        is_edited = turn == game.present().turn and snapshot != game.turn().snapshot
        return gm_scene(game.reissued_record(snapshot) if is_edited else game.record(turn))

    def refresh_settings(self) -> None:
        """A server outlives many changes of settings. While they are faulty, the old ones hold."""
        if (saved := self._saved()) != self._settings_saved:
            self._settings_saved = saved
            try:
                self.game.settings = settings_of(self.game.folder)
                self.game.shared_mail = mail_sharer(self.game.folder)
                self.settings_fault = None
            except LegendsError as error:
                self.settings_fault = str(error)

    def _saved(self) -> list[int]:
        folder = self.game.folder
        return [_saved_at(folder / SETTINGS), _saved_at(folder.absolute().parent / FOLDER_SETTINGS)]


def _saved_at(file: Path) -> int:
    try:
        return file.stat().st_mtime_ns
    except OSError:
        return 0


def site() -> Site:
    """The one that this request is for."""
    found: Site = current_app.extensions["site"]
    return found
