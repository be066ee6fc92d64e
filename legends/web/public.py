"""The four routes that players' own tools may rely on."""

from flask import Blueprint, Response, abort, request

from legends.common import limits
from legends.common.faults import LegendsError
from legends.common.files import check_size, decode
from legends.engine.forecast import forecast
from legends.formats.result.writer import write_result
from legends.present.text.forecast_text import forecast_text
from legends.service.drafts.sending import send_text, sent_orders
from legends.service.drafts.typed import NAME, read_for, read_typed
from legends.web.arrivals import arrived
from legends.web.replies import as_text, number
from legends.web.signin import basic_player
from legends.web.site import site

routes = Blueprint("public", __name__, url_prefix="/api")


@routes.get("/result")
def result() -> Response:
    player, turn = basic_player(), number("turn")
    try:
        found = site().result(player, turn)
    except LegendsError as error:
        abort(404, str(error))
    return Response(write_result(found), mimetype="application/xml")


@routes.post("/forecast")
def foresee() -> Response:
    last = site().result(basic_player())
    typed = read_for(_text(), last.world)
    warnings = "".join(f"Warning: {each}\n" for each in typed.warnings_in(last.world))
    return as_text(warnings + forecast_text(forecast(last.world, typed.lines, last.rules)))


@routes.put("/orders")
def store() -> Response:
    player, text = basic_player(), _text()
    doubts = read_typed(text, player).warnings_in(site().result(player).world)
    warnings = [f"Warning: {each}" for each in doubts]
    receipt = send_text(site().game, player, text, arrived())
    if receipt.notes:  # a message may have gone with the orders
        site().mail.send_soon()
    parts = receipt.headline, *warnings, *receipt.notes, receipt.forecast
    return as_text("\n\n".join(filter(None, parts)), 200 if receipt.stands else 409)


@routes.get("/orders")
def stored() -> Response:
    sent = sent_orders(site().game, basic_player())
    return as_text("\n".join(sent.lines) if sent else "")


def _text() -> str:
    data = request.get_data()
    check_size(len(data), limits.ORDER_FILE_BYTES, NAME, "an order file")
    return decode(data, NAME)
