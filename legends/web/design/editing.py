"""Reads and changes the draft of `g.editor`, whether it is a scenario's or a running game's."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal
from weakref import WeakKeyDictionary

from flask import Blueprint, Response, abort, g
from msgspec import Struct, field

from legends.service.design.checking import Checked, WholeCheck
from legends.service.design.editor import ConflictError, Editor
from legends.service.design.edits import Edit
from legends.web.design import summaries, views
from legends.web.replies import as_json, body
from legends.web.views import atlas

editing = Blueprint("editing", __name__)

_checks: WeakKeyDictionary[Editor, tuple[str, Checked]] = WeakKeyDictionary()
_fairness: WeakKeyDictionary[Editor, dict[str, Any]] = WeakKeyDictionary()


class _Asked(Struct):
    revision: str
    edits: list[Edit] = field(default_factory=list)


@contextmanager
def locked_editor() -> Iterator[Editor]:
    editor: Editor = g.editor
    with editor.lock:
        try:
            yield editor
        except ConflictError as error:
            abort(409, str(error))


def checked() -> tuple[str, Checked]:
    """The whole draft, with its revision."""
    with locked_editor() as editor:
        if (known := _checks.get(editor)) and known[0] == editor.revision:
            return known
        revision, check = editor.revision, WholeCheck(editor.draft)
    _checks[editor] = found = revision, check.run()
    return found


@editing.get("/status")
def status() -> Response:
    with locked_editor() as editor:
        editor.catch_up()
        if editor.changed_on_disk() and not editor.is_unsaved:
            editor.revert()
        return as_json(views.status(editor, editor.changed_on_disk()))


@editing.get("/map")
def signs() -> Response:
    with locked_editor() as editor:
        return as_json(views.signs(editor.draft.parts))


@editing.get("/map/<int:column>/<int:row>")
def sheet(column: int, row: int) -> Response:
    with locked_editor() as editor:
        return as_json(atlas.sheet(editor.draft.parts.ground, editor.draft.rules, column, row))


@editing.get("/outline")
def outline() -> Response:
    with locked_editor() as editor:
        return as_json(views.outline(editor.draft.parts))


@editing.get("/forms")
def forms() -> Response:
    with locked_editor() as editor:
        return as_json(views.forms(editor.draft.parts))


@editing.get("/element/<int:node>")
def element(node: int) -> Response:
    with locked_editor() as editor:
        return as_json(views.inspected(editor.draft.parts, editor.draft.parts.element(node)))


@editing.get("/check")
def check() -> Response:
    revision, found = checked()
    if found.world:
        _fairness[g.editor] = summaries.starts(found.world, found.rules)
    fairness = _fairness.get(g.editor)
    return as_json({"revision": revision, "problems": found.problems, "fairness": fairness})


@editing.get("/story")
def story() -> Response:
    with locked_editor() as editor:
        return as_json(summaries.story(editor.draft))


@editing.get("/rules")
def rules() -> Response:
    with locked_editor() as editor:
        return as_json(summaries.rules(editor.draft))


@editing.post("/<any(edit, undo, redo):what>")
def change(what: Literal["edit", "undo", "redo"]) -> Response:
    asked = body(_Asked)
    with locked_editor() as editor:
        step = editor.do(asked.revision, asked.edits if what == "edit" else what)
        return as_json(views.changes(editor, step))
