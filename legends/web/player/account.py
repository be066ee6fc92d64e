"""What ties a player's screens to their account and its home page."""

from contextlib import suppress

from flask import Blueprint, Response, abort, redirect, request
from flask.typing import ResponseReturnValue

from legends.common.faults import LegendsError
from legends.service.accounts import seats
from legends.service.accounts.people import People
from legends.service.drafts.saving import mark_report_read
from legends.web import cookies
from legends.web.player.backend import backend
from legends.web.replies import number
from legends.web.site import site

routes = Blueprint("account", __name__)


@routes.post("/account")
def add() -> ResponseReturnValue:
    folder = site().folder or abort(404, "This game is served alone, and has no accounts.")
    token = seats.offer(People(folder), site().game, backend().result().player)
    return redirect(f"{cookies.club_home()}club/link#{token}", 303)


@routes.app_template_global()
def is_in_account(player: int) -> bool:
    game, folder = site().game, site().folder
    with suppress(LegendsError):  # a fault in the accounts must not shut the game
        me = folder and cookies.account(folder)
        return bool(me and seats.holder(me, game.folder.name, game) == player)
    return False


@routes.after_app_request
def _note_reading(response: Response) -> Response:
    is_report = request.endpoint in ("players.play.report", "players.play.download")
    if is_report and response.status_code == 200 and site().folder:
        game = site().game
        if number("turn") in (None, game.present().turn):
            mark_report_read(game, backend().result().player)
    return response
