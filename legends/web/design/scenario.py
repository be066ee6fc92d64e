"""The editor of a scenario's folder: its page, starting, saving and trying."""

from functools import lru_cache
from weakref import WeakKeyDictionary

from flask import Blueprint, Response, g, render_template, request
from msgspec import Struct

from legends.common import limits
from legends.common.faults import RequestError
from legends.engine.record import Result, TurnRecord
from legends.present.briefing import Briefing
from legends.service.design import trying
from legends.service.design.editor import Editor, FolderEditor
from legends.service.design.starts import Start, first_texts
from legends.web.design import views
from legends.web.design.editing import checked, editing, locked_editor
from legends.web.replies import as_json, body
from legends.web.views import atlas

PICTURE_BYTES = 7 * limits.MEGABYTE  # short of what the server will read at all

pages = Blueprint("design", __name__)
pages.register_blueprint(editing)

_trials: WeakKeyDictionary[Editor, trying.Trial] = WeakKeyDictionary()


class _Saving(Struct):
    overwrite: bool = False


class _Event(Struct):
    node: int
    player: int | None = None


class _Play(Struct):
    seed: int | None = None
    turns: int | None = None


def _editor() -> FolderEditor:
    editor: FolderEditor = g.editor
    return editor


@pages.get("/")
def page() -> str:
    name = _editor().folder.path.resolve().name
    return render_template("design.html", name=name, way_back=g.get("way_back"))


@pages.post("/start")
def start() -> Response:
    request.max_content_length = PICTURE_BYTES
    texts = first_texts(body(Start))
    with locked_editor() as editor:
        _editor().start(texts)
        return as_json(views.status(editor))


@pages.post("/save")
def save() -> Response:
    with locked_editor() as editor:
        editor.catch_up()
        _editor().save(overwrite=body(_Saving).overwrite)
        return as_json(views.status(editor))


@pages.post("/revert")
def revert() -> Response:
    with locked_editor() as editor:
        editor.revert()
        return as_json(views.status(editor))


def _opening(seed: int = 1) -> TurnRecord:
    return trying.opened(checked()[1], seed)


def _result(player: int) -> Result:
    return _result_at(_editor().revision, player)


@lru_cache(1)
def _result_at(revision: str, player: int) -> Result:
    """A map is fetched in many sheets. No two editors have the same revision."""
    return trying.first_result(_opening(), player)


@pages.get("/map.pdf")
def paper_map() -> Response:
    return Response(trying.map_pdf(_opening()), mimetype="application/pdf")


@pages.get("/try/report/<int:player>")
def report(player: int) -> Response:
    return Response(trying.first_report(_result(player)), mimetype="application/pdf")


@pages.get("/try/view/<int:player>/map")
def known_signs(player: int) -> Response:
    return as_json(atlas.signs(Briefing(_result(player)).scene))


@pages.get("/try/view/<int:player>/map/<int:column>/<int:row>")
def known_sheet(player: int, column: int, row: int) -> Response:
    result = _result(player)
    return as_json(atlas.sheet(result.world, result.rules, column, row))


@pages.post("/try/event")
def set_off() -> Response:
    asked = body(_Event)
    with locked_editor() as editor:
        nodes = [event.node for event in editor.draft.root.children("event")]
        if asked.node not in nodes:
            raise RequestError("There is no such event. Choose one from the list.")
        return as_json(
            trying.try_event(_opening(), nodes.index(asked.node), asked.player)._asdict()
        )


@pages.post("/try/play")
def play() -> Response:
    asked = body(_Play)
    record = _opening(1 if asked.seed is None else asked.seed)
    with locked_editor() as editor:
        if editor in _trials:
            _trials[editor].stop()
        _trials[editor] = trying.Trial(record, asked.turns)
    return progress()


@pages.get("/try/play")
def progress() -> Response:
    trial = _trials.get(_editor())
    return as_json(trial.progress if trial else trying.Progress())
