"""Signing in, by password or by a link that works once, and who a request is from."""

from contextlib import suppress
from datetime import UTC, datetime

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import TooManyRequests, Unauthorized

from legends.common import limits
from legends.common.faults import LegendsError
from legends.language.tokens import whole
from legends.records import GM
from legends.service.accounts import seats, sessions
from legends.service.accounts.links import name_of
from legends.service.delivery.sign_in_notices import ask_for_link, can_mail_links
from legends.service.game import ASKER
from legends.service.notices.queue import Outbox
from legends.web import cookies
from legends.web.rate_limits import asking_address, rate_limits
from legends.web.replies import as_json, body
from legends.web.site import site

FORM_BYTES = 4_096
_WRONG = "That number and password do not fit. Check both, and try again."
_SPENT = "That link has been used, is too old, or was cut short. Ask for another."

pages = Blueprint("signin", __name__)


@pages.app_context_processor
def _way_to_the_club() -> dict[str, object]:
    folder = site().folder
    return {"club_home": folder and cookies.club_home()}


class _Link(Struct):
    token: str


def signed_in() -> int | None:
    """A player's number, or GM. The game's own session comes before an account's."""
    game, folder = site().game, site().folder
    who = sessions.holder(game, "session", cookies.token(game.folder), datetime.now(UTC))
    with suppress(LegendsError):  # a fault in the accounts must not shut the game
        if who is None and folder and (account := cookies.account(folder)):
            return seats.holder(account, game.folder.name, game)
    return who


def admit(player: int) -> None:
    """The request is that of the position's present holder, and lapses if it changes hands."""
    ASKER.set((player, site().game.tenure(player)))
    rate_limits().admit(player)


def basic_player() -> int:
    """The player whom HTTP Basic names. Answers 401 if there is none."""
    words = "Give your player's number and password, by HTTP Basic."
    # Werkzeug raises on letters that are no Base64.
    given = request.headers.get("Authorization", "").isascii() and request.authorization
    if given and given.type == "basic":
        if player := _admitted(given.username or "", given.password or ""):
            admit(player)
            return player
        words = _WRONG
    realm = f"Legends{request.script_root}"  # a browser keeps one password for each
    raise Unauthorized(words, www_authenticate=WWWAuthenticate("basic", {"realm": realm}))


@pages.before_request
def _limit() -> None:
    request.max_content_length = FORM_BYTES
    if request.endpoint != "signin.sign_out":
        rate_limits().admit_stranger(asking_address())


@pages.get("/")
def home() -> ResponseReturnValue:
    if (who := signed_in()) is None:
        return _form()
    return redirect(url_for("gm.week.page" if who == GM else "players.play.page"))


@pages.post("/")
def by_password() -> ResponseReturnValue:
    typed = request.form.get("player", "").strip()
    try:
        player = _admitted(typed, request.form.get("password", "").strip())
    except TooManyRequests as error:
        return _form(player=typed, fault=error.description), 429
    return _begin(player) if player else (_form(player=typed, fault=_WRONG), 403)


@pages.post("/link")
def mail_link() -> ResponseReturnValue:
    """Neither the words nor the time that they take tell whose address it is."""
    game, address = site().game, request.form.get("address", "").strip()
    if not can_mail_links(game):
        abort(404, "This game mails no links. Ask the GM for one.")
    site().mail.send_soon(lambda: ask_for_link(Outbox(game, datetime.now(UTC)), address))
    return _form(news="If that address is on record, a link is on its way. It lasts an hour.")


@pages.get("/link")
def link_page() -> str:
    return render_template("link.html", game=site().game.present().name)


@pages.post("/link/holder")
def link_holder() -> Response:
    """Mail scanners follow links, so looking at one does not use it up."""
    game, token, here = site().game, body(_Link).token, signed_in()
    who = sessions.holder(game, "link", token, datetime.now(UTC))
    if who is None:
        return as_json({"onward": _onward(token)})
    leaving = None if here is None or here == who else name_of(game, here)
    return as_json({"who": name_of(game, who), "leaving": leaving})


@pages.post("/link/use")
def by_link() -> ResponseReturnValue:
    token = request.form.get("token", "")
    who = sessions.use_up(site().game, "link", token, datetime.now(UTC))
    return redirect(_onward(token), 303) if who is None else _begin(who)


@pages.get("/link/spent")
def spent_link() -> str:
    here = signed_in()
    return _form(fault=_SPENT, here=None if here is None else name_of(site().game, here))


@pages.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    """Out of the account too, which would otherwise let this browser straight back in."""
    who, folder, is_everywhere = signed_in(), site().folder, "everywhere" in request.form
    _end()
    if who is not None and is_everywhere:
        sessions.sign_out_everywhere(site().game, who)
    account = cookies.sign_out(folder, is_everywhere) if folder else None
    response = redirect(cookies.club_home() if account else url_for(".home"), 303)
    if folder and account:
        cookies.forget_games(response, folder, account, cookies.club_home())
    cookies.forget(response, site().game.folder, url_for(".home"))
    return response


def _onward(token: str) -> str:
    """Where a link that is no good leads. Its own holder, if signed in, has no need of it."""
    here = signed_in()
    is_harmless = not token or (here is not None and sessions.is_for(token, here))
    return url_for(".home" if is_harmless else ".spent_link")


def _form(**told: str | None) -> str:
    game = site().game
    return render_template(
        "signin.html", game=game.present().name, links=can_mail_links(game), **told
    )


def _admitted(number: str, password: str) -> int | None:
    player = whole(number) or 0
    player = player if player <= limits.ID else 0
    return player if site().login_throttle.admits(asking_address(), player, password) else None


def _begin(who: int) -> ResponseReturnValue:
    _end()
    game, home = site().game, url_for(".home")
    token = sessions.issue(game, "session", who, datetime.now(UTC), cookies.LIFE)
    cookies.keep(response := redirect(home, 303), game.folder, home, token)
    return response


def _end() -> None:
    game = site().game
    sessions.use_up(game, "session", cookies.token(game.folder), datetime.now(UTC))
