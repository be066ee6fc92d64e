"""Signing in to an account, and the links that make one, add a game to it or give it a password."""

from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

from flask import Blueprint, Response, abort, current_app, redirect, render_template, request
from flask.typing import ResponseReturnValue

from legends.common.faults import LegendsError
from legends.service.accounts.people import (
    SHORTEST,
    Account,
    People,
    UnusableLinkError,
    folded,
    new_account,
)
from legends.service.accounts.seats import sign_out_of_games
from legends.service.admin import invitations
from legends.service.delivery.account_notices import ask_for_recovery, can_mail_recovery
from legends.service.notices.queue import Outbox
from legends.web import cookies
from legends.web.rate_limits import Guesses, asking_address, rate_limits
from legends.web.replies import as_json, field
from legends.web.signin import FORM_BYTES
from legends.web.sites import sites

pages = Blueprint("signing_in", __name__, url_prefix="/club")
pages.app_context_processor(lambda: {"shortest": SHORTEST})


def people() -> People:
    return People(sites().folder)


def visitor() -> Account | None:
    return cookies.account(sites().folder)


def admitted(name: str, password: str) -> Account | None:
    guesses: Guesses = current_app.extensions["guesses"]
    return guesses.check(asking_address(), folded(name), lambda: people().admit(name, password))


def begin(account: Account, answer: object) -> Response:
    """Signs this browser in."""
    folder, response = sites().folder, as_json(answer)
    cookies.sign_out(folder)
    token = people().issue_to(account, "session", cookies.LIFE)
    cookies.keep(response, folder.path, home := f"{request.script_root}/", token)
    cookies.forget_games(response, folder, account, home)
    return response


def onward(path: str = "") -> dict[str, str]:
    """The answer to a form that leads to another page."""
    return {"go": f"{request.script_root}/{path}"}


@pages.before_request
def limit() -> None:
    request.max_content_length = FORM_BYTES
    if request.endpoint != "club.signing_in.sign_out":
        rate_limits().admit_stranger(asking_address())


@pages.post("/sign-in")
def sign_in() -> Response:
    return begin(_by_password(), onward())


@pages.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    folder, home = sites().folder, f"{request.script_root}/"
    response = redirect(home, 303)
    if account := cookies.sign_out(folder, "everywhere" in request.form):
        cookies.forget_games(response, folder, account, home)
    return response


@pages.post("/forgot")
def forgot() -> Response:
    """Neither the words nor the time that they take tell whose address it is."""
    address, folder = field("email"), sites().folder
    for name in folder.games() if can_mail_recovery(folder) else ():
        with suppress(LegendsError), sites().opened(name) as site:
            if site.game.settings.mail.smtp:
                outbox = Outbox(site.game, datetime.now(UTC))
                site.mail.send_soon(partial(ask_for_recovery, outbox, address))
                return as_json(["If an account has that address, a link is on its way."])
    abort(404, "No link can be mailed from here. Ask the GM for one.")


@pages.get("/link")
def link_page() -> str:
    return render_template("club/link.html")


@pages.post("/link")
def link_form() -> str:
    """Mail scanners follow links, so looking at one does not use it up."""
    token = field("token")
    if name := invitations.game_offered(people(), token):
        with sites().opened(name) as site:
            player = invitations.seat_offered(people(), site.game, token, datetime.now(UTC))
            title = site.game.present().name
        return render_template(
            "club/joining.html", token=token, title=title, player=player, me=visitor()
        )
    if not (found := people().ticket(token)) or found[0].kind == "session":
        raise UnusableLinkError
    return render_template("club/choosing.html", token=token, account=found[1])


@pages.post("/link/join")
def join() -> Response:
    token = field("token")
    if not (name := invitations.game_offered(people(), token)):
        raise UnusableLinkError
    match field("as"):
        case "new":
            who = _new_account()
        case "old":
            who = _by_password()
        case _:
            who = visitor() or abort(401, "You are signed out. Load the page again.")
    with sites().opened(name) as site:
        who = invitations.join(people(), site.game, token, who, field("realm"), datetime.now(UTC))
        site.mail.send_soon()
    return begin(who, onward())


@pages.post("/link/gm")
def become_gm() -> Response:
    people().expect(field("token"), "gm")  # before any hashing
    return begin(people().make_gm(field("token"), _new_account()), onward())


@pages.post("/link/password")
def recover() -> Response:
    people().expect(field("token"), "password")
    account = people().recover(field("token"), field("password"))
    sign_out_of_games(people().folder, account)
    return begin(account, onward())


def _new_account() -> Account:
    return new_account(field("name"), field("email"), field("password"))


def _by_password() -> Account:
    wrong = "That name and password do not fit. Check both, and try again."
    return admitted(field("name"), field("password")) or abort(403, wrong)
