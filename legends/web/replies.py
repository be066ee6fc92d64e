"""Reads requests and writes answers, the same way on every route."""

from typing import TypeVar

from flask import Flask, Response, abort, render_template, request
from msgspec import DecodeError, json
from werkzeug.exceptions import HTTPException

from legends.common import limits
from legends.common.faults import LegendsError
from legends.language.tokens import whole
from legends.service.drafts.saving import StaleError
from legends.service.drafts.typed import OtherPlayerError
from legends.service.folder.lock import BusyError

T = TypeVar("T")

_STATUSES = {StaleError: 409, OtherPlayerError: 403, BusyError: 503}
_BUSY = "The game is busy with the GM's work, and nothing was stored. Try again in a minute."


def as_json(value: object, status: int = 200) -> Response:
    return Response(json.encode(value), status, mimetype="application/json")


def as_text(words: str, status: int = 200) -> Response:
    return Response(words.rstrip("\n") + "\n" if words else "", status, mimetype="text/plain")


def as_download(data: bytes, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(data, mimetype=f"application/{name.rpartition('.')[2]}", headers=headers)


def is_from_tool() -> bool:
    """Whether the request is for a public route, and so not from one of our pages."""
    return request.blueprint == "public"


def body(shape: type[T]) -> T:
    try:
        return json.decode(request.get_data(), type=shape)
    except (DecodeError, UnicodeError, RecursionError) as error:
        abort(400, f"The request cannot be read ({error}). Load the page again.")


def number(name: str) -> int | None:
    """A whole number from the address, as in ?turn=3."""
    given = request.args.get(name)
    found = None if given is None else whole(given)
    if given is not None and (found is None or found > limits.COUNT):
        abort(400, f"`{name}` must be a whole number.")
    return found


def field(name: str) -> str:
    """Of a form."""
    return request.form.get(name, "").strip()


def whole_field(name: str) -> int:
    found = whole(field(name))
    if found is None or found > limits.COUNT:
        abort(400, f"Give a whole number for `{name}`.")
    return found


def explain_errors(app: Flask) -> None:
    """A page for a browser that asked for one, and plain words for everything else."""

    def explained(words: str, status: int) -> Response:
        if is_from_tool() or "text/html" not in request.headers.get("Accept", ""):
            return as_text(words, status)
        return Response(render_template("trouble.html", words=words), status)

    @app.errorhandler(LegendsError)
    def _ours(error: LegendsError) -> Response:
        if isinstance(error, BusyError) and "gm" not in request.blueprints:
            return explained(_BUSY, 503)  # its own words name the machine and the process
        return explained(str(error), _STATUSES.get(type(error), 400))

    @app.errorhandler(HTTPException)
    def _http(error: HTTPException) -> Response:
        words = error.description or error.name
        if error.code == 413:
            words = f"That is over the limit of {request.max_content_length:,} bytes. Send less."
        response = explained(words, error.code or 500)
        response.headers.extend((k, v) for k, v in error.get_headers() if k != "Content-Type")
        return response
