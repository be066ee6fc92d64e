"""The routes by which a player's screens forecast, write, keep and send orders."""

from typing import Annotated, Any

from flask import Blueprint, Response, abort
from msgspec import Meta, Struct

from legends.common import limits
from legends.common.faults import LegendsError
from legends.engine.club import STANDING
from legends.engine.forecast import Moment, at_moment
from legends.engine.orders import offered_orders
from legends.service.drafts.composing import compose, without_line
from legends.service.drafts.forecast import state_at
from legends.service.drafts.saving import Draft, StaleError, save_draft
from legends.service.drafts.sending import comparison
from legends.service.drafts.transfers import Holding, handing_over
from legends.service.drafts.typed import read_for
from legends.web.player.backend import backend
from legends.web.replies import as_json, body
from legends.web.views import force_details, outlook

routes = Blueprint("ordering", __name__)


class _Text(Struct):
    text: str


class _Forces(_Text):
    forces: list[str]
    moment: Moment = "before"
    mode: str | None = None


class _Order(_Text):
    word: str
    values: dict[str, Any]
    standing: bool = False
    moment: Moment = "before"


class _Transfer(_Text):
    giver: str
    receiver: str
    thing: Holding
    count: int | None
    slot: int = 0
    moment: Moment = "before"


class _Removing(_Text):
    line: Annotated[int, Meta(ge=1)]


class _Saving(_Text):
    turn: int
    version: int
    seen: str | None


class _Declaring(Struct):
    ready: bool | None = None
    away: int | Annotated[str, Meta(max_length=100)] = 0


class _Sending(_Text):
    turn: Annotated[int, Meta(ge=1, le=limits.COUNT)]
    seen: str | None


@routes.post("/forecast")
def forecast() -> Response:
    is_mailed = backend().use == "offline"
    return as_json(outlook.outlook(backend().result(), body(_Text).text, is_mailed))


@routes.post("/forces")
def forces() -> Response:
    asked, result = body(_Forces), backend().result()
    state = state_at(result, asked.text, asked.moment)
    return as_json(force_details.details(result, state, asked.forces[:2], asked.mode))


@routes.post("/compose")
def add_order() -> Response:
    asked, rules = body(_Order), backend().result().rules
    order = next((each for each in offered_orders(rules) if each.word == asked.word), None)
    if order is None:
        raise LegendsError("This game has no such order.")
    try:
        line = STANDING * asked.standing + order.write(asked.values)
    except (TypeError, ValueError, AttributeError, KeyError):
        abort(400, f"Those values do not fit {order.word}. The form is: {order.usage}")
    return _composed(asked.text, line, asked.moment)


@routes.post("/transfer")
def add_transfer() -> Response:
    asked, result = body(_Transfer), backend().result()
    lines = read_for(asked.text, result.world).lines
    state = at_moment(result.world, lines, result.rules, asked.moment)
    giver, receiver = (force_details.find(state, ref) for ref in (asked.giver, asked.receiver))
    if giver is None or receiver is None:
        raise LegendsError("One of those forces is not there at that moment.")
    line = handing_over(state, giver, receiver, asked.thing, asked.count, asked.slot)
    return _composed(asked.text, line, asked.moment)


@routes.post("/remove")
def remove_line() -> Response:
    asked = body(_Removing)
    return as_json({"text": without_line(backend().result(), asked.text, asked.line), "line": None})


@routes.post("/compare")
def compare() -> Response:
    """The orders that count, line by line beside those of a draft."""
    result, sent = backend().result(), backend().sent()
    counting = sent.lines if sent else [each.text for each in result.post.standing]
    return as_json(comparison(counting, body(_Text).text, result.player))


@routes.put("/draft")
def keep_draft() -> Response:
    asked, file = body(_Saving), backend().draft_file()
    if file is None:
        abort(403, "Only the player has a draft.")
    result = backend().result()
    if asked.turn != backend().coming():
        raise StaleError(f"Turn {asked.turn} is no longer the coming turn.")
    return as_json(save_draft(file, Draft(asked.text, asked.version, asked.seen), result.player))


@routes.post("/send")
def send() -> Response:
    asked = body(_Sending)
    receipt, sent = backend().send(asked.text, asked.turn, asked.seen), backend().sent()
    words = [receipt.headline, *filter(None, receipt.notes)]
    return as_json({"stands": receipt.stands, "words": words, "sent": sent and sent._asdict()})


@routes.post("/presence")
def declare() -> Response:
    asked = body(_Declaring)
    return as_json(backend().declare(asked.ready, asked.away))


@routes.post("/file")
def order_file() -> Response:
    """The text with the lines that a mail needs around it."""
    return as_json(outlook.as_file(backend().result(), body(_Text).text))


def _composed(text: str, line: str, moment: Moment) -> Response:
    made = compose(backend().result(), text, line, moment)
    told = made.outcome and outlook.told(made.outcome) | {"made": made.made}
    return as_json({"text": made.text, "line": told})
