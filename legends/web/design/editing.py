"""Reads and changes the draft of `g.desk`, whether it is a scenario's or a running game's."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal
from weakref import WeakKeyDictionary

from flask import Blueprint, Response, abort, g
from msgspec import Struct, field

from legends.service.design.checking import Checked, WholeCheck
from legends.service.design.desk import ConflictError, Desk
from legends.service.design.edits import Edit
from legends.web.design import summaries, views
from legends.web.replies import as_json, body
from legends.web.views import atlas

editing = Blueprint("editing", __name__)

_checks: WeakKeyDictionary[Desk, tuple[str, Checked]] = WeakKeyDictionary()
_fairness: WeakKeyDictionary[Desk, dict[str, Any]] = WeakKeyDictionary()


class _Asked(Struct):
    revision: str
    edits: list[Edit] = field(default_factory=list)


@contextmanager
def at_desk() -> Iterator[Desk]:
    desk: Desk = g.desk
    with desk.lock:
        try:
            yield desk
        except ConflictError as error:
            abort(409, str(error))


def checked() -> tuple[str, Checked]:
    """The whole draft, with its revision."""
    with at_desk() as desk:
        if (known := _checks.get(desk)) and known[0] == desk.revision:
            return known
        revision, check = desk.revision, WholeCheck(desk.draft)
    _checks[desk] = found = revision, check.run()
    return found


@editing.get("/status")
def status() -> Response:
    with at_desk() as desk:
        desk.catch_up()
        if desk.changed_on_disk() and not desk.is_unsaved:
            desk.revert()
        return as_json(views.status(desk, desk.changed_on_disk()))


@editing.get("/map")
def signs() -> Response:
    with at_desk() as desk:
        return as_json(views.signs(desk.draft.parts))


@editing.get("/map/<int:column>/<int:row>")
def sheet(column: int, row: int) -> Response:
    with at_desk() as desk:
        return as_json(atlas.sheet(desk.draft.parts.ground, desk.draft.rules, column, row))


@editing.get("/outline")
def outline() -> Response:
    with at_desk() as desk:
        return as_json(views.outline(desk.draft.parts))


@editing.get("/forms")
def forms() -> Response:
    with at_desk() as desk:
        return as_json(views.forms(desk.draft.parts))


@editing.get("/element/<int:node>")
def element(node: int) -> Response:
    with at_desk() as desk:
        return as_json(views.inspected(desk.draft.parts, desk.draft.parts.element(node)))


@editing.get("/check")
def check() -> Response:
    revision, found = checked()
    if found.world:
        _fairness[g.desk] = summaries.starts(found.world, found.rules)
    fairness = _fairness.get(g.desk)
    return as_json({"revision": revision, "problems": found.problems, "fairness": fairness})


@editing.get("/story")
def story() -> Response:
    with at_desk() as desk:
        return as_json(summaries.story(desk.draft))


@editing.get("/rules")
def rules() -> Response:
    with at_desk() as desk:
        return as_json(summaries.rules(desk.draft))


@editing.post("/<any(edit, undo, redo):what>")
def change(what: Literal["edit", "undo", "redo"]) -> Response:
    asked = body(_Asked)
    with at_desk() as desk:
        step = desk.do(asked.revision, asked.edits if what == "edit" else what)
        return as_json(views.changes(desk, step))
