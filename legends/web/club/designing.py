"""The club's own scenarios, which its GM draws in the editor."""

import threading
from typing import Any

from flask import Blueprint, Response, abort, current_app, g, render_template, url_for

from legends.service.admin import hosting
from legends.service.design.editor import FolderEditor
from legends.web.club.home import signed_in
from legends.web.club.signing_in import onward
from legends.web.design import scenario
from legends.web.replies import as_json, field
from legends.web.sites import sites

pages = Blueprint("designing", __name__, url_prefix="/club/gm/scenarios")
_one = Blueprint("one", __name__, url_prefix="/<scenario>")
_one.register_blueprint(scenario.pages)
pages.register_blueprint(_one)

_OPENING = threading.Lock()


@pages.before_request
def _admit() -> None:
    if not signed_in().is_gm:
        abort(403, "This page is the GM's.")


@pages.get("/")
def listed() -> str:
    names = hosting.drawn_scenarios(sites().folder)
    return render_template("club/scenarios.html", me=signed_in(), names=names)


@pages.post("/")
def begin() -> Response:
    name = hosting.begin_scenario(sites().folder, field("title"))
    return as_json({"lines": [], **onward(f"club/gm/scenarios/{name}/")})


@_one.url_value_preprocessor
def _note_name(endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.scenario = (values or {}).pop("scenario")


@_one.before_request
def _open() -> None:
    path = hosting.drawn_scenarios(sites().folder).get(g.scenario)
    if path is None:
        abort(404, "There is no scenario of that name here.")
    with _OPENING:
        editors = current_app.extensions.setdefault("editors", {})
        g.editor = editors[path] = editors.get(path) or FolderEditor(path)
    g.way_back = url_for("club.designing.listed")
