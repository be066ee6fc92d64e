"""Serves a learner's lessons and campaigns, on their own machine, as privately as `offline_app`."""

import threading
from collections.abc import Callable
from pathlib import Path

from flask import Blueprint, Flask, Response, g
from msgspec import Struct
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from legends.autoplay.levels import LEVELS
from legends.service.admin.practice import LEARNER, campaigns_in, new_campaign
from legends.service.game import Game
from legends.web.app import keyed_app
from legends.web.arrivals import note_arrivals
from legends.web.player import club, reading
from legends.web.player.backend import GameBackend
from legends.web.replies import as_json, body
from legends.web.site import Site


class _Starting(Struct):
    level: str


def practice_app(lessons: Game, opening: Callable[[Path], Game], key: str = "") -> Flask:
    """The lessons are at /`key`/, and each campaign beside their game at /`key`/NAME/."""
    folder, starting = lessons.folder.parent, threading.Lock()
    offer = Blueprint("campaigns", __name__)
    campaigns: dict[str, Game] = {}

    def serve(path: Path) -> None:
        campaigns[path.name] = game = opening(path)
        sites.mounts[f"/{key}/{path.name}".replace("//", "/")] = _own_app(game, LEARNER)

    @offer.get("/campaigns")
    def listed() -> Response:
        games = [{"name": name, "turn": game.present().turn} for name, game in campaigns.items()]
        return as_json({"levels": list(LEVELS), "games": games})

    @offer.post("/campaigns")
    def start() -> Response:
        level = body(_Starting).level
        with starting:
            serve(path := new_campaign(folder, level))
        return as_json(path.name)

    app = _own_app(lessons, min(lessons.players()), key, offer)
    app.config["CAMPAIGNS"] = True
    sites = DispatcherMiddleware(app.wsgi_app)
    app.wsgi_app = sites  # type: ignore[method-assign]
    for path in campaigns_in(folder):
        serve(path)
    return app


def _own_app(game: Game, player: int, key: str = "", *more: Blueprint) -> Flask:
    """That player's screens, with no signing in."""
    screens, site = Blueprint("players", __name__), Site(game)
    for part in reading.screens, club.screens, *more:
        screens.register_blueprint(part)
    app = keyed_app(screens, key)
    app.config["PRIVATE"], app.extensions["site"] = True, site
    note_arrivals(app)
    app.before_request(lambda: setattr(g, "backend", GameBackend(site, player)))
    return app
