"""The whole map, and the game as one player sees it."""

from functools import lru_cache
from typing import Any

from flask import Blueprint, Response, g, render_template

from legends.present.gm_report import gm_scene
from legends.present.map.scene import Scene
from legends.service.game import Game
from legends.web import club, play
from legends.web.player_backend import GameDesk
from legends.web.replies import as_json, number
from legends.web.site import site
from legends.web.views import atlas

whole = Blueprint("whole", __name__, url_prefix="/world")
watching = Blueprint("watching", __name__, url_prefix="/as/<int:player>")
watching.register_blueprint(play.screens)
watching.register_blueprint(club.screens)


@watching.url_value_preprocessor
def _note_player(endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.watched = (values or {}).pop("player")


@watching.before_request
def _seat() -> None:
    g.desk = GameDesk(site(), site().game.player(g.watched).id, "watch")


@whole.get("/")
def page() -> str:
    game = site().game
    present = game.present()
    turns = range(present.turn, game.first_turn() - 1, -1)
    return render_template("gm/world.html", game=present.name, turns=turns)


@whole.get("/map")
def signs() -> Response:
    return as_json(atlas.signs(_asked()))


@whole.get("/map/<int:column>/<int:row>")
def sheet(column: int, row: int) -> Response:
    scene = _asked()
    return as_json(atlas.sheet(scene.world, scene.rules, column, row))


def _asked() -> Scene:
    game = site().game
    with game.reading():
        return _scene(game, game.turn(number("turn")).turn, game.present().id)


@lru_cache(maxsize=1)
def _scene(game: Game, turn: int, snapshot: int) -> Scene:
    """The last turn's map has the edits made since."""
    is_edited = turn == game.present().turn and snapshot != game.turn().snapshot
    return gm_scene(game.reissued_record(snapshot) if is_edited else game.record(turn))
