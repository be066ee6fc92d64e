"""The whole map, and the game as one player sees it."""

from typing import Any

from flask import Blueprint, Response, g, render_template

from legends.web.gm import world_edits
from legends.web.player import club, reading
from legends.web.player.backend import GameBackend
from legends.web.replies import as_json, number
from legends.web.site import site
from legends.web.views import atlas

whole = Blueprint("whole", __name__, url_prefix="/world")
whole.register_blueprint(world_edits.pages)
watching = Blueprint("watching", __name__, url_prefix="/as/<int:player>")
watching.register_blueprint(reading.screens)
watching.register_blueprint(club.screens)


@watching.url_value_preprocessor
def _note_player(endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.watched = (values or {}).pop("player")


@watching.before_request
def _watch() -> None:
    g.backend = GameBackend(site(), site().game.player(g.watched).id, "watch")


@whole.get("/")
def page() -> str:
    game = site().game
    present = game.present()
    turns = range(present.turn, game.first_turn() - 1, -1)
    return render_template("gm/world.html", game=present.name, turns=turns)


@whole.get("/map")
def signs() -> Response:
    return as_json(atlas.signs(site().scene(number("turn"))))


@whole.get("/map/<int:column>/<int:row>")
def sheet(column: int, row: int) -> Response:
    scene = site().scene(number("turn"))
    return as_json(atlas.sheet(scene.world, scene.rules, column, row))
