"""The GM's page for setting a game up: its seats, its weekly deadline and its settings."""

from datetime import UTC, datetime
from functools import cache
from zoneinfo import available_timezones

from flask import Blueprint, Response, abort, render_template, request

from legends.autoplay.levels import LEVELS
from legends.autoplay.styles import STYLES
from legends.service.accounts import links
from legends.service.accounts.people import People, Register
from legends.service.admin import invitations
from legends.service.admin.changing_settings import change_settings
from legends.service.admin.players import automate
from legends.service.club.automation import style_named
from legends.service.deadlines.coming import coming_deadline, in_words
from legends.service.folder.mail_settings import WEEKDAYS
from legends.web import cookies
from legends.web.replies import as_json, field
from legends.web.site import site

pages = Blueprint("setup", __name__, url_prefix="/setup")


@cache
def schedule_choices() -> dict[str, object]:
    places = sorted(zone for zone in available_timezones() if "/" in zone and "Etc/" not in zone)
    return {"weekdays": WEEKDAYS, "zones": ["UTC", *places]}


@pages.get("")
def page() -> str:
    game, now, register = site().game, datetime.now(UTC), _register()
    invitation = invitations.invitation(register, game, now)
    server = f"{request.host_url[:-1]}{cookies.club_home()[:-1]}"
    link = _people().link(server, invitation.token) if invitation else ""
    empty = invitations.empty_seats(game, register, now)
    return render_template(
        "gm/setup.html",
        game=game.present().name,
        settings=game.settings,
        settings_fault=site().settings_fault,
        deadline=game.settings.deadline,
        empty=empty,
        withheld=[
            p for p in empty if invitation and not invitations.is_offered(game, invitation, p)
        ],
        invitation=invitation,
        link=link,
        doubts=links.doubts(link, "club.toml"),
        styles=STYLES,
        levels=LEVELS,
        **schedule_choices(),
    )


@pages.post("/settings")
def save() -> Response:
    game = site().game
    if not change_settings(game, request.form):
        return as_json(["Nothing differs."])
    site().refresh_settings()
    site().tick_now.set()
    coming = coming_deadline(game, datetime.now(UTC))
    due = coming and f"Orders are due by {in_words(coming.due, game.settings.deadline)}."
    return as_json(["Saved.", due or "No deadline is coming, so the turn waits for you."])


@pages.post("/invitation")
def invite() -> Response:
    if field("do") == "withdraw":
        invitations.withdraw(_people(), site().game)
        return as_json(["The link has lapsed. Those who have joined keep their seats."])
    invitations.invite(_people(), site().game, datetime.now(UTC))
    return as_json(["The link is ready. Give it only to those whom you want in the game."])


@pages.post("/fill")
def fill() -> Response:
    """Someone may have joined since the page was drawn, so the seats are found again."""
    game, style = site().game, f"={style_named(field('style'))}" if field("style") else ""
    with game.lock("player autoplay"):
        empty = invitations.empty_seats(game, _register(), datetime.now(UTC))
        seats = [f"{each.id}{style}" for each in empty if str(each.id) in field("seats").split()]
        told = (
            automate(game, seats, field("level") or None) if seats else ["Those seats are taken."]
        )
    return as_json(told)


def _people() -> People:
    alone = "Invitations need accounts. Serve a folder of games, with `legends serve FOLDER`."
    return People(site().folder or abort(404, alone))


def _register() -> Register:
    return _people().read() if site().folder else Register()
