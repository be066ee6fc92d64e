"""The editor on the present world, and the page where its changes are read and stored."""

from flask import Blueprint, Response, g, render_template, url_for

from legends.common.faults import LegendsError
from legends.web.design.editing import at_desk, editing
from legends.web.replies import as_json, field
from legends.web.site import site

pages = Blueprint("mending", __name__, url_prefix="/edit")
pages.register_blueprint(editing)


@pages.before_request
def _open_desk() -> None:
    g.desk = site().desk()


@pages.get("/")
def page() -> str:
    name, way_back = site().game.present().name, url_for("gm.whole.page")
    return render_template("design.html", name=name, running=True, way_back=way_back)


@pages.get("/review")
def review() -> str:
    desk, edited, faults = site().desk(), None, []
    with at_desk():
        state = desk.state
        try:
            edited = desk.preview()
        except LegendsError as error:
            faults = str(error).splitlines()
        return render_template(
            "gm/review.html",
            game=site().game.present().name,
            state=state,
            is_draft=desk.is_unsaved,
            edited=edited,
            left_out=desk.left_out if edited and desk.is_unsaved else [],
            faults=faults,
        )


@pages.post("/review")
def store() -> Response:
    desk = site().desk()
    with at_desk():
        if field("do") == "discard":
            desk.discard(field("state"))
            lines = ["Your changes were thrown away."]
        else:
            edited = desk.store(field("state"), field("tell"))
            lines = ["This is stored and recorded:", *edited.changes, *edited.notes]
    return as_json({"go": url_for("gm.week.page"), "lines": lines})
