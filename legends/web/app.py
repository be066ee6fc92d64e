"""Puts the web application together."""

from collections.abc import Collection
from pathlib import Path

from flask import Blueprint, Flask, Response, abort, g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from xstatic.pkg import leaflet

from legends.common import limits
from legends.common.faults import ON_PAGE
from legends.records import GM
from legends.service.club.presence import all_ready
from legends.service.design.editor import FolderEditor
from legends.service.game import ASKER, Game
from legends.web import public, signin
from legends.web.arrivals import DECLARING, note_arrivals
from legends.web.design import scenario
from legends.web.gm import actions, week, world_map
from legends.web.guards import guard
from legends.web.health import add_health
from legends.web.player import account, club, reading
from legends.web.player.backend import Backend, GameBackend
from legends.web.rate_limits import RateLimits
from legends.web.replies import explain_errors, is_from_tool
from legends.web.site import Site, site

BODY_BYTES = limits.ORDER_FILE_BYTES
_KEYLESS = "Use the whole address that the command printed."
_OTHER_PLAYER = (
    "This browser is now signed in as player {who}, and this page is another player's, so "
    "nothing was done. Load it again to play as player {who}, or sign out and in again."
)


def game_app(game: Game, hosts: Collection[str] = ()) -> Flask:
    """Serves a game to its players and its GM."""
    return site_app(Site(game), hosts)


def site_app(served: Site, hosts: Collection[str]) -> Flask:
    app = bare_app(hosts, served.game.settings.web.origin)
    app.extensions["site"] = served
    note_arrivals(app)
    app.before_request(lambda: site().refresh_settings())
    RateLimits(app)
    add_health(app, served.game.folder)
    app.register_blueprint(signin.pages)
    gm = Blueprint("gm", __name__, url_prefix="/gm")
    gm.before_request(_admit_gm)
    for part in week.pages, actions.routes, world_map.whole, world_map.watching:
        gm.register_blueprint(part)
    app.register_blueprint(gm)
    app.register_blueprint(public.routes)
    players = Blueprint("players", __name__, url_prefix="/play")
    players.before_request(_admit_player)
    players.register_blueprint(reading.screens)
    players.register_blueprint(club.screens)
    players.register_blueprint(account.routes)
    players.after_request(_tick_if_ready)
    app.register_blueprint(players)
    return app


def offline_app(backend: Backend, key: str = "") -> Flask:
    """Serves one player's screens, on their own machine, to whoever knows the path /`key`/.

    A cookie would not do, since it goes to every port, and any user of the machine can open one.
    """
    app = keyed_app(reading.screens, key)
    app.before_request(lambda: setattr(g, "backend", backend))
    return app


def design_app(editor: FolderEditor, key: str = "") -> Flask:
    """Serves the editor of one scenario, as privately as `offline_app`."""
    app = keyed_app(scenario.pages, key)
    app.before_request(lambda: setattr(g, "editor", editor))
    return app


def keyed_app(screens: Blueprint, key: str) -> Flask:
    app = bare_app(())
    app.register_blueprint(screens, url_prefix=f"/{key}")
    if key:
        app.add_url_rule("/", "keyless", lambda: abort(403, _KEYLESS))
    return app


def bare_app(hosts: Collection[str], origin: str | None = None) -> Flask:
    app = Flask(__name__, template_folder="pages")
    app.config["MAX_CONTENT_LENGTH"] = BODY_BYTES
    guard(app, hosts, origin)
    explain_errors(app)
    app.before_request(_word_for_page)
    app.teardown_request(_forget_asker)
    files = Path(leaflet.BASE_DIR)
    app.register_blueprint(Blueprint("leaflet", __name__, files, "/leaflet"))
    return app


def _word_for_page() -> None:
    ON_PAGE.set(not is_from_tool())


def _forget_asker(error: BaseException | None) -> None:
    ON_PAGE.set(False)
    ASKER.set(None)


def _admit_gm() -> ResponseReturnValue | None:
    who = signin.signed_in()
    if who is None and request.endpoint == "gm.week.page":
        return redirect(url_for("signin.home"))
    if who is None:
        abort(401, "You are signed out. `legends link GAME gm` prints a link that signs you in.")
    if who != GM:
        abort(403, "This page is the GM's.")
    return None


def _admit_player() -> ResponseReturnValue | None:
    who = signin.signed_in()
    if who is None or who == GM:
        if request.endpoint == "players.play.page":
            return redirect(url_for("signin.home"))
        abort(401, "You are signed out. Sign in again; your saved draft is safe.")
    # Tabs share one cookie, so a page that was opened by another player may still be at work.
    if request.headers.get("Legends-Player", str(who)) != str(who):
        abort(401, _OTHER_PLAYER.format(who=who))
    signin.admit(who)
    g.backend = GameBackend(site(), who)
    return None


def _tick_if_ready(response: Response) -> Response:
    """The last player to be ready need not wait for the next tick."""
    if request.endpoint == DECLARING and response.status_code == 200 and all_ready(site().game):
        site().tick_now.set()
    return response
