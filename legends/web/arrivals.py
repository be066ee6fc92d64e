"""Dates a request that brings orders, and holds the turn for it, before anything can delay it."""

from contextlib import ExitStack
from datetime import datetime

from flask import Flask, g, request

from legends.service.folder.waiting_orders import waiting
from legends.web.site import site

DECLARING = "players.play.ordering.declare"
_BRINGING_ORDERS = {"public.store", "players.play.ordering.send", DECLARING}


def note_arrivals(app: Flask) -> None:
    """Call it before anything that may make a request wait, such as the check of a password."""

    @app.before_request
    def begin() -> None:
        if request.endpoint in _BRINGING_ORDERS and request.method != "OPTIONS":
            g.waiting = ExitStack()
            g.arrived = g.waiting.enter_context(waiting(site().game.folder))

    @app.teardown_request
    def end(_: BaseException | None) -> None:
        if "waiting" in g:
            g.waiting.close()


def arrived() -> datetime:
    when: datetime = g.arrived
    return when
