"""Signing in, by password or by a link that works once, and who a request is from."""

import secrets
import time
from datetime import UTC, datetime, timedelta

from flask import Blueprint, Flask, abort, current_app, redirect, render_template, request, session
from flask.typing import ResponseReturnValue

from legends.language.tokens import whole
from legends.service.players.credentials import Verdict, sign_in
from legends.service.players.sessions import session_key, stamp
from legends.web.site import site

GM = 0
_LINK_LIFE = timedelta(days=1)
_REFUSALS = {
    "wrong": "That number and password do not fit. Check both, and try again.",
    "shut out": "There have been too many wrong guesses from here. Try again tomorrow.",
}

pages = Blueprint("signin", __name__)


def set_up(app: Flask) -> None:
    app.secret_key = session_key(app.extensions["site"].game)
    app.config.update(
        # Cookies take no heed of ports, and one machine may serve several games.
        SESSION_COOKIE_NAME=f"legends-{app.secret_key[:8].hex()}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=90),
    )
    app.extensions["links"] = {}
    app.register_blueprint(pages)


def link_for(app: Flask, who: int) -> str:
    """The path of a link that signs that player, or the GM, in once."""
    token = secrets.token_urlsafe(24)
    app.extensions["links"][token] = who, time.monotonic() + _LINK_LIFE.total_seconds()
    return f"/link/{token}"


def signed_in() -> int | None:
    """A player's number, or GM. A new password or a new holder ends a player's sessions."""
    who: int | None = session.get("who")
    if who is None or (who != GM and session.get("stamp") != stamp(site().game, who)):
        return None
    return who


def basic_player() -> int:
    """The player whom HTTP Basic names. Answers 401 if there is none."""
    from werkzeug.datastructures import WWWAuthenticate
    from werkzeug.exceptions import Unauthorized

    given, words = request.authorization, "Give your player's number and password, by HTTP Basic."
    if given and given.type == "basic":
        player = whole(given.username or "") or 0
        if (verdict := _try(player, given.password or "")) == "right":
            return player
        words = _REFUSALS[verdict]
    raise Unauthorized(words, www_authenticate=WWWAuthenticate("basic", {"realm": "Legends"}))


@pages.get("/")
def home() -> ResponseReturnValue:
    who = signed_in()
    if who is None:
        return render_template("signin.html", game=site().game.present().name)
    return redirect("/gm/" if who == GM else "/play/")


@pages.post("/")
def by_password() -> ResponseReturnValue:
    typed = request.form.get("player", "").strip()
    player = whole(typed) or 0
    verdict = _try(player, request.form.get("password", "").strip())
    if verdict == "right":
        return _begin(player)
    name = site().game.present().name
    return render_template("signin.html", game=name, player=typed, fault=_REFUSALS[verdict]), 403


@pages.route("/link/<token>", methods=["GET", "POST"])
def by_link(token: str) -> ResponseReturnValue:
    """Mail scanners follow links, so only the button on its page uses one up."""
    links = current_app.extensions["links"]
    who, expiry = (links.pop if request.method == "POST" else links.get)(token, (None, 0))
    if who is None or expiry < time.monotonic():
        abort(404, "This link has been used, or is too old. Ask for another.")
    if request.method == "POST":
        return _begin(who)
    name = "the GM" if who == GM else site().game.player(who).label
    return render_template("link.html", game=site().game.present().name, who=name)


@pages.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    session.clear()
    return redirect("/", 303)


def _try(player: int, password: str) -> Verdict:
    player = player if player < 2**31 else 0
    return sign_in(site().game, player, password, request.remote_addr, datetime.now(UTC))


def _begin(who: int) -> ResponseReturnValue:
    session.clear()
    session.update(who=who, stamp=None if who == GM else stamp(site().game, who))
    session.permanent = True
    return redirect("/", 303)
