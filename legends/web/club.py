"""The routes behind a player's messages, the newspaper, and running a turn alone."""

from datetime import UTC, datetime
from typing import Literal

from flask import Blueprint, Response, abort
from msgspec import Struct

from legends.common import limits
from legends.service.club import messages, presence, press
from legends.service.club.automation import plays_alone
from legends.service.drafts.saving import (
    Form,
    Unsent,
    load_unsent,
    mark_read,
    messages_read,
    save_unsent,
)
from legends.service.notices.queue import Outbox
from legends.service.reports.publishing import newspaper_file
from legends.service.turns.autoplaying import run_alone
from legends.web.player_backend import desk
from legends.web.replies import as_json, body, number
from legends.web.site import site

screens = Blueprint("club", __name__)

_LENGTHS = {
    "message": limits.MESSAGE_LENGTH,
    "press": limits.ARTICLE_LENGTH,
    "rumour": limits.RUMOUR_LENGTH,
    "headline": limits.HEADLINE_LENGTH,
}


class _Running(Struct):
    turn: int


class _Muting(Struct):
    player: int
    muted: bool


@screens.get("/messages")
def correspondence() -> Response:
    return as_json(_post())


@screens.post("/messages")
def write() -> Response:
    asked = body(Unsent)
    words = messages.write(_outbox(), _writer(), asked.heading, asked.text, not asked.tried)
    save_unsent(site().game, _writer(), "message", Unsent())
    site().courier.call()
    return as_json({"words": words, **_post()})


@screens.get("/unread")
def unread() -> Response:
    game, player = site().game, _writer()
    received = sum(each.writer != player for each in messages.correspondence(game, player))
    return as_json(received > messages_read(game, player))


@screens.put("/read")
def read() -> Response:
    mark_read(site().game, _writer(), body(int))
    return as_json(None)


@screens.put("/unsent/<any(message, article):form>")
def keep(form: Form) -> Response:
    save_unsent(site().game, _writer(), form, body(Unsent))
    return as_json(None)


@screens.post("/mute")
def mute() -> Response:
    asked = body(_Muting)
    return as_json(presence.set_muted(site().game, _writer(), asked.player, asked.muted))


@screens.get("/newspaper")
def newspaper() -> Response:
    game, result = site().game, desk().result(number("turn"))
    is_open = game.settings.club.messages != "none" and not game.present().winners
    paper = site().newspaper(result.world.turn)
    return as_json({"paper": paper, "mine": _articles(), "open": is_open, **_form("article")})


@screens.get("/newspaper.pdf")
def download() -> Response:
    turn = desk().result(number("turn")).world.turn
    headers = {"Content-Disposition": f'attachment; filename="newspaper-turn-{turn}.pdf"'}
    data = newspaper_file(site().game, turn).read_bytes()
    return Response(data, mimetype="application/pdf", headers=headers)


@screens.post("/newspaper")
def contribute() -> Response:
    asked = body(Unsent)
    kind: Literal["press", "rumour"] = "rumour" if asked.unsigned else "press"
    words = press.contribute(_outbox(), _writer(), kind, asked.heading, asked.text)
    save_unsent(site().game, _writer(), "article", Unsent())
    return as_json({"words": words, "mine": _articles()})


@screens.delete("/newspaper/<int:id>")
def withdraw(id: int) -> Response:
    press.withdraw(site().game, _writer(), id)
    return as_json(_articles())


@screens.get("/alone")
def is_alone() -> Response:
    return as_json(plays_alone(site().game, desk().result().player))


@screens.post("/alone")
def run() -> Response:
    ran = run_alone(site().game, _writer(), body(_Running).turn)
    site().courier.call()
    return as_json(ran.turn)


def _post() -> dict[str, object]:
    game, player = site().game, desk().result().player
    return {
        "messages": messages.correspondence(game, player),
        "read": messages_read(game, player),
        "muted": presence.member(game, player).muted,
        "open": game.settings.club.messages in ("anyone", "met"),
        **_form("message"),
    }


def _articles() -> list[dict[str, object]]:
    return [
        {"id": a.id, "kind": a.kind, "headline": a.heading, "text": a.text, "withheld": a.withheld}
        for a in press.unprinted(site().game, desk().result().player)
    ]


def _form(form: Form) -> dict[str, object]:
    """The GM, looking on, never sees what is unsent."""
    game, player = site().game, desk().result().player
    unsent = load_unsent(game, player, form) if desk().use == "play" else Unsent()
    return {"lengths": _LENGTHS, "unsent": unsent, "holder": game.tenure(player)}


def _writer() -> int:
    if desk().use != "play":
        abort(403, "Only the player can write from here.")
    return desk().result().player


def _outbox() -> Outbox:
    return Outbox(site().game, datetime.now(UTC))
