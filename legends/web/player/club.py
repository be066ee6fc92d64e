"""The routes behind a player's messages, the newspaper, and running a turn alone."""

from collections.abc import Callable
from datetime import UTC, datetime
from hashlib import sha256
from typing import Literal

from flask import Blueprint, Response, abort
from msgspec import Struct, json

from legends.common import limits
from legends.service.club import messages, presence, press
from legends.service.club.automation import plays_alone
from legends.service.drafts.saving import (
    Form,
    Unsent,
    load_unsent,
    mark_read,
    mark_sent,
    messages_read,
    save_unsent,
    was_sent,
)
from legends.service.notices.queue import Outbox
from legends.service.reports.publishing import newspaper_file
from legends.service.turns.autoplaying import run_alone
from legends.web.player import guide, notices
from legends.web.player.backend import backend
from legends.web.replies import as_download, as_json, body, number
from legends.web.site import site

screens = Blueprint("club", __name__)
screens.register_blueprint(notices.screens)
screens.register_blueprint(guide.routes)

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
    words = _send_once(
        "message",
        asked,
        lambda: messages.write(_outbox(), _writer(), asked.heading, asked.text, not asked.tried),
    )
    site().mail.send_soon()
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
    return as_json(save_unsent(site().game, _writer(), form, body(Unsent)))


@screens.post("/mute")
def mute() -> Response:
    asked = body(_Muting)
    return as_json(presence.set_muted(site().game, _writer(), asked.player, asked.muted))


@screens.get("/newspaper")
def newspaper() -> Response:
    game, result = site().game, backend().result(number("turn"))
    is_open = game.settings.club.messages != "none" and not game.present().winners
    paper = site().newspaper(result.world.turn)
    return as_json({"paper": paper, "mine": _articles(), "open": is_open, **_form("article")})


@screens.get("/newspaper.pdf")
def download() -> Response:
    turn = backend().result(number("turn")).world.turn
    data = newspaper_file(site().game, turn).read_bytes()
    return as_download(data, f"newspaper-turn-{turn}.pdf")


@screens.post("/newspaper")
def contribute() -> Response:
    asked = body(Unsent)
    kind: Literal["press", "rumour"] = "rumour" if asked.unsigned else "press"
    words = _send_once(
        "article",
        asked,
        lambda: press.contribute(_outbox(), _writer(), kind, asked.heading, asked.text),
    )
    return as_json({"words": words, "mine": _articles()})


@screens.delete("/newspaper/<id>")
def withdraw(id: str) -> Response:
    game, player = site().game, _writer()
    rows = {_id(a.kind, a.heading, a.text): a.id for a in press.unprinted(game, player)}
    press.withdraw(game, player, rows.get(id, 0))
    return as_json(_articles())


@screens.get("/alone")
def is_alone() -> Response:
    return as_json(plays_alone(site().game, backend().result().player))


@screens.post("/alone")
def run() -> Response:
    ran = run_alone(site().game, _writer(), body(_Running).turn)
    site().mail.send_soon()
    return as_json(ran.turn)


def _send_once(form: Form, asked: Unsent, send: Callable[[], str]) -> str:
    """It needs no lock, since the rate limits let a player write only one thing at a time."""
    game, player = site().game, _writer()
    words = f"Your {form} was passed on before, and is not sent again."
    if not was_sent(game, player, asked.key):
        words = send()
        mark_sent(game, player, asked.key)
    save_unsent(game, player, form, Unsent(window=asked.window, version=asked.version))
    return words


def _post() -> dict[str, object]:
    game, player = site().game, backend().result().player
    return {
        "messages": messages.correspondence(game, player),
        "read": messages_read(game, player),
        "muted": presence.member(game, player).muted,
        "open": game.settings.club.messages in ("anyone", "met"),
        **_form("message"),
    }


def _articles() -> list[dict[str, object]]:
    return [
        {
            "id": _id(a.kind, a.heading, a.text),
            "kind": a.kind,
            "headline": a.heading,
            "text": a.text,
            "withheld": a.withheld,
        }
        for a in press.unprinted(site().game, backend().result().player)
    ]


def _id(*article: str) -> str:
    """The number of its row would tell how much others have written."""
    return sha256(json.encode(article)).hexdigest()


def _form(form: Form) -> dict[str, object]:
    """The GM, looking on, never sees what is unsent."""
    game, player = site().game, backend().result().player
    unsent = load_unsent(game, player, form) if backend().use == "play" else Unsent()
    return {"lengths": _LENGTHS, "unsent": unsent, "holder": game.tenure(player)}


def _writer() -> int:
    if backend().use != "play":
        abort(403, "Only the player can write from here.")
    return backend().result().player


def _outbox() -> Outbox:
    return Outbox(site().game, datetime.now(UTC))
