"""The editor on the present world, and the page where its changes are read and stored."""

from flask import Blueprint, Response, g, render_template, url_for

from legends.common.faults import LegendsError
from legends.web.design.editing import checked, editing, locked_editor
from legends.web.replies import as_json, field
from legends.web.site import site

pages = Blueprint("world_edits", __name__, url_prefix="/edit")
pages.register_blueprint(editing)


@pages.before_request
def _open_editor() -> None:
    g.editor = site().editor()


@pages.get("/")
def page() -> str:
    name, way_back = site().game.present().name, url_for("gm.whole.page")
    return render_template("design.html", name=name, running=True, way_back=way_back)


@pages.get("/review")
def review() -> str:
    editor, edited, faults = site().editor(), None, []
    with locked_editor():
        state = editor.state
        try:
            edited = editor.preview()
        except LegendsError as error:
            faults = checked()[1].faults_in_words() or str(error).splitlines()
        return render_template(
            "gm/review.html",
            game=site().game.present().name,
            state=state,
            is_draft=editor.is_unsaved,
            edited=edited,
            left_out=editor.left_out if edited and editor.is_unsaved else [],
            faults=faults,
        )


@pages.post("/review")
def store() -> Response:
    editor = site().editor()
    with locked_editor():
        if field("do") == "discard":
            editor.discard(field("state"))
            lines = ["Your changes were thrown away."]
        else:
            edited = editor.store(field("state"), field("tell"))
            lines = ["This is stored and recorded:", *edited.changes, *edited.notes]
    return as_json({"go": url_for("gm.week.page"), "lines": lines})
