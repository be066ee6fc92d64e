"""Serves a folder of games: the club's own pages, and each game under its name."""

import threading
from collections.abc import Collection, Iterable
from contextlib import ExitStack
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, abort, request

from legends.common.faults import LegendsError
from legends.service.folder.games_folder import GamesFolder
from legends.service.folder.lock import BusyError
from legends.web import club
from legends.web.app import bare_app, site_app
from legends.web.health import add_health
from legends.web.sites import Sites

_REFUSAL = "legends.refusal"  # in a request's environment
# The fault's own words name this machine's files, so they are for `legends status`.
_FAULTY = "This game cannot be opened just now, and nothing was stored. Tell the GM."
_BUSY = "This game is busy, and nothing was stored. Try again in a minute."


def folder_app(folder: GamesFolder, hosts: Collection[str] = ()) -> Flask:
    app = bare_app(hosts, folder.settings().web.origin)
    app.extensions["sites"] = sites = Sites(folder)

    @app.before_request
    def refuse() -> None:
        if words := request.environ.get(_REFUSAL):
            abort(503, words)

    add_health(app, folder.path)
    club.add_pages(app)
    app.wsgi_app = _dispatcher(app.wsgi_app, sites, hosts)  # type: ignore[method-assign, assignment]
    return app


def _dispatcher(own: WSGIApplication, sites: Sites, hosts: Collection[str]) -> WSGIApplication:
    making = threading.Lock()

    def dispatch(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        name, slash, rest = environ.get("PATH_INFO", "").removeprefix("/").partition("/")
        if not sites.folder.game(name):
            return own(environ, start)
        with ExitStack() as stack:
            try:
                site = stack.enter_context(sites.opened(name))
            except (LegendsError, OSError) as error:
                environ[_REFUSAL] = _BUSY if isinstance(error, BusyError) else _FAULTY
                return own(environ, start)
            if site.app is None:
                with making:  # its limits are kept in it, so there must be only one
                    site.app = site.app or site_app(site, hosts)
            within = {"SCRIPT_NAME": f"{environ['SCRIPT_NAME']}/{name}", "PATH_INFO": slash + rest}
            return site.app(environ | within, start)

    return dispatch
