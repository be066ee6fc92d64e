"""Mounts all that is the GM's under /gm, behind one check."""

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from legends.records import GM
from legends.web import signin
from legends.web.gm import actions, week, world_map

pages = Blueprint("gm", __name__, url_prefix="/gm")
for part in week.pages, actions.routes, world_map.whole, world_map.watching:
    pages.register_blueprint(part)


@pages.before_request
def _admit() -> ResponseReturnValue | None:
    who = signin.signed_in()
    if who is None and request.endpoint == "gm.week.page":
        return redirect(url_for("signin.home"))
    if who is None:
        abort(401, "You are signed out. `legends link GAME gm` prints a link that signs you in.")
    if who != GM:
        abort(403, "This page is the GM's.")
    return None
