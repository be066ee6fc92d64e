"""The routes behind a player's messages, the newspaper, and running a turn alone."""

from datetime import UTC, datetime
from typing import Literal

from flask import Blueprint, Response, abort
from msgspec import Struct

from legends.common import limits
from legends.service.club import messages, press
from legends.service.club.absence import presence
from legends.service.club.absence.automation import plays_alone
from legends.service.club.desk import of_turn
from legends.service.mail.queue import Outbox
from legends.service.turns.alone import run_alone
from legends.service.turns.publishing import newspaper_file
from legends.web.desks import desk
from legends.web.replies import as_json, body, number
from legends.web.site import site

screens = Blueprint("club", __name__)

_LENGTHS = {
    "message": limits.MESSAGE_LENGTH,
    "press": limits.ARTICLE_LENGTH,
    "rumour": limits.RUMOUR_LENGTH,
    "headline": limits.HEADLINE_LENGTH,
}


class _Message(Struct):
    to: str
    text: str


class _Article(Struct):
    kind: Literal["press", "rumour"]
    headline: str
    text: str


class _Running(Struct):
    turn: int


class _Muting(Struct):
    player: int
    muted: bool


@screens.get("/messages")
def correspondence() -> Response:
    game, player = site().game, desk().result().player
    return as_json(
        {
            "messages": messages.correspondence(game, player),
            "muted": presence.member(game, player).muted,
            "open": game.settings.club.messages in ("anyone", "met"),
            "lengths": _LENGTHS,
        }
    )


@screens.post("/messages")
def write() -> Response:
    asked = body(_Message)
    words = messages.write(_outbox(), _writer(), asked.to[:1_000], asked.text)
    site().courier.call()
    return as_json(words)


@screens.post("/mute")
def mute() -> Response:
    asked = body(_Muting)
    return as_json(presence.set_muted(site().game, _writer(), asked.player, asked.muted))


@screens.get("/newspaper")
def newspaper() -> Response:
    game, result = site().game, desk().result(number("turn"))
    mine = [
        {"kind": each.kind, "headline": each.heading, "text": each.text, "withheld": each.withheld}
        for each in of_turn(game)
        if each.writer == result.player and each.kind in ("press", "rumour")
    ]
    is_open = game.settings.club.messages != "none" and not game.present().winners
    paper = site().newspaper(result.world.turn)
    return as_json({"paper": paper, "mine": mine, "open": is_open, "lengths": _LENGTHS})


@screens.get("/newspaper.pdf")
def download() -> Response:
    turn = desk().result(number("turn")).world.turn
    headers = {"Content-Disposition": f'attachment; filename="newspaper-turn-{turn}.pdf"'}
    data = newspaper_file(site().game, turn).read_bytes()
    return Response(data, mimetype="application/pdf", headers=headers)


@screens.post("/newspaper")
def contribute() -> Response:
    asked = body(_Article)
    headline = asked.headline[:1_000]
    return as_json(press.contribute(_outbox(), _writer(), asked.kind, headline, asked.text))


@screens.get("/alone")
def is_alone() -> Response:
    return as_json(plays_alone(site().game, desk().result().player))


@screens.post("/alone")
def run() -> Response:
    ran = run_alone(site().game, _writer(), body(_Running).turn)
    site().courier.call()
    return as_json(ran.turn)


def _writer() -> int:
    if desk().use != "play":
        abort(403, "Only the player can write from here.")
    return desk().result().player


def _outbox() -> Outbox:
    return Outbox(site().game, datetime.now(UTC))
