"""The routes behind a player's screens. Whoever mounts them puts a `Backend` in `g.backend`."""

from flask import Blueprint, Response, abort, render_template, request

from legends.engine.orders import offered_orders
from legends.formats.result.writer import write_result
from legends.present.briefing import Briefing
from legends.present.rulebook import rulebook
from legends.service.drafts.saving import load_draft
from legends.web.player import ordering
from legends.web.player.backend import backend
from legends.web.replies import as_download, as_json, number
from legends.web.views import atlas, book, outlook, replay
from legends.web.views.report import on_a_page

screens = Blueprint("play", __name__)
screens.register_blueprint(ordering.routes)


@screens.before_request
def _refuse_if_outdated() -> None:
    """An answer from one turn must never be drawn on a page that shows another."""
    shown = request.headers.get("Legends-Stage")
    if shown and not (request.endpoint or "").endswith((".game", ".state")) and shown != _stage():
        abort(412, "The game has moved on since this page was drawn, so nothing was done.")


def _stage() -> str:
    result = backend().result()
    return f"{result.world.turn}.{result.header.revision}.{backend().coming()}"


@screens.get("/")
def page() -> str:
    result = backend().result()
    player = result.world.players[result.player]
    return render_template("play.html", game=result.world.name, player=player, use=backend().use)


@screens.get("/game")
def game() -> Response:
    """What holds for a whole turn."""
    stage, result = _stage(), backend().result()
    orders = [order.describe(result.rules) for order in offered_orders(result.rules)]
    turns = {"stage": stage, "first": backend().first_turn(), "coming": backend().coming()}
    return as_json(
        outlook.setting(result) | turns | {"orders": orders, "left": backend().left_unsent()}
    )


@screens.get("/state")
def state() -> Response:
    """What may change at any moment. The page asks again and again."""
    file, sent = backend().draft_file(), backend().sent()
    return as_json(
        {
            "deadline": backend().deadline(),
            "sent": sent and sent._asdict(),
            "draft": file and load_draft(file),
            "presence": backend().presence(),
            "stage": _stage(),  # read last, so that a turn run meanwhile is noticed
        }
    )


@screens.get("/map")
def map_signs() -> Response:
    return as_json(atlas.signs(Briefing(backend().result(number("turn"))).scene))


@screens.get("/map/<int:column>/<int:row>")
def map_sheet(column: int, row: int) -> Response:
    result = backend().result(number("turn"))
    return as_json(atlas.sheet(result.world, result.rules, column, row))


@screens.get("/report")
def report() -> Response:
    result = backend().result(number("turn"))
    chronicle = backend().chronicle(result.world.turn) if result.world.winners else None
    return as_json(on_a_page(result, chronicle))


@screens.get("/chronicle.pdf")
def chronicle_pdf() -> Response:
    if not (data := backend().chronicle_pdf()):
        abort(404, "There is no chronicle until the game has ended.")
    return as_download(data, "chronicle.pdf")


@screens.get("/battle/<int:index>")
def battle(index: int) -> Response:
    battles = backend().result(number("turn")).battles
    if index >= len(battles):
        abort(404, "There was no such battle.")
    return as_json(replay.replay(battles[index]))


@screens.get("/rulebook")
def rules() -> Response:
    return as_json(book.pieces(rulebook(backend().result().rules)))


@screens.get("/glossary")
def glossary() -> Response:
    text = rulebook(backend().result().rules)
    return as_json({"rows": book.glossary(text), "paragraphs": book.paragraphs(text)})


@screens.get("/report.<any(pdf, xml):kind>")
def download(kind: str) -> Response:
    turn = number("turn")
    result = backend().result(turn)
    name = f"player-{result.player}-turn-{result.world.turn}.{kind}"
    data = backend().pdf(turn) if kind == "pdf" else write_result(result)
    return as_download(data, name)
