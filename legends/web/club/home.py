"""A person's own pages: their games, their account and their calendar."""

import hmac
from datetime import UTC, datetime

from flask import Blueprint, Response, abort, current_app, render_template, request

from legends.service.accounts.people import Account
from legends.service.accounts.seats import sign_out_of_games
from legends.service.admin.home import GameSummary, HomePages, calendar
from legends.service.delivery.account_notices import can_mail_recovery
from legends.web.club.signing_in import admitted, begin, limit, people, visitor
from legends.web.replies import as_json, field
from legends.web.sites import sites

pages = Blueprint("home", __name__)


def signed_in() -> Account:
    return visitor() or abort(401, "You are signed out. Load the page again, and sign in.")


def address() -> str:
    return request.root_url.rstrip("/")


@pages.before_request
def _limit() -> None:
    if request.method != "GET":
        limit()


@pages.get("/")
def page() -> str:
    if not (me := visitor()):
        return render_template("club/signin.html", links=can_mail_recovery(sites().folder))
    return render_template("club/home.html", me=me, games=_summaries(me), now=datetime.now(UTC))


@pages.get("/club/me")
def account() -> str:
    me = signed_in()
    return render_template("club/me.html", me=me, feed=f"{_url()}/club/calendar/{me.calendar}.ics")


@pages.post("/club/me")
def change() -> Response:
    me = signed_in()
    if not admitted(me.name, field("present")):
        abort(403, "That is not your present password. Nothing is changed.")
    changed = people().change(me.id, field("name"), field("email"), field("password"))
    if changed.stamp == me.stamp:
        return begin(changed, ["Saved."])
    sign_out_of_games(people().folder, changed)
    return begin(changed, ["Saved.", "Every other browser is signed out."])


@pages.post("/club/me/calendar")
def renew_calendar() -> Response:
    people().renew_calendar(signed_in().id)
    return as_json(["The old address has lapsed. Subscribe to the new one."])


@pages.post("/club/me/leave")
def leave() -> Response:
    people().leave(signed_in().id, field("game"))
    return as_json(["It is off your list."])


@pages.get("/club/calendar/<token>.ics")
def feed(token: str) -> Response:
    for each in people().read().accounts.values():
        if hmac.compare_digest(each.calendar.encode(), token.encode()):
            events = calendar(_summaries(each), _url(), datetime.now(UTC))
            return Response(events, mimetype="text/calendar")
    abort(404, "There is no such calendar. Your account's page has its address.")


def _summaries(account: Account) -> list[GameSummary]:
    home_pages: HomePages = current_app.extensions["home_pages"]
    return home_pages.summaries(account, datetime.now(UTC))


def _url() -> str:
    return sites().folder.settings().web.url or address()
