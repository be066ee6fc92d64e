"""The page on which a player sets a private channel. It never shows the URL that is stored."""

from datetime import UTC, datetime

from flask import Blueprint, abort, g, render_template, request

from legends.common.faults import RequestError
from legends.service.delivery.chat import PrivateChat, channel_of, set_channel
from legends.service.notices.queue import Outbox
from legends.web.player.backend import backend
from legends.web.site import site

screens = Blueprint("notices", __name__)


@screens.app_context_processor
def _for_the_link() -> dict[str, bool]:
    is_player = "backend" in g and backend().use == "play"
    return {"has_notices": is_player and PrivateChat(site().game).is_set_up()}


@screens.route("/notices", methods=["GET", "POST"])
def page() -> tuple[str, int]:
    if backend().use != "play":
        abort(403, "Only the player can set a channel from here.")
    game, player = site().game, backend().result().player
    words, refusal = channel_of(game, player), None
    if request.method == "POST":
        typed = "off" if "off" in request.form else request.form.get("url", "")
        try:
            words = set_channel(Outbox(game, datetime.now(UTC)), player, typed)
            site().mail.send_soon()
        except RequestError as error:
            refusal = str(error)
    shown = render_template(
        "notices.html",
        game=game.present().name,
        words=words,
        refusal=refusal,
        examples=game.settings.notices.examples,
        is_set=bool(PrivateChat(game).url(player)),
    )
    return shown, 400 if refusal else 200
