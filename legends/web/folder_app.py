"""Serves a folder of games: the club's own pages, and each game under its name."""

from collections.abc import Collection, Iterable
from wsgiref.types import StartResponse, WSGIEnvironment
from wsgiref.util import shift_path_info

from flask import Flask

from legends.service.folder.games_folder import GamesFolder
from legends.web import club
from legends.web.app import bare_app, site_app
from legends.web.sites import Sites


def folder_app(folder: GamesFolder, hosts: Collection[str] = ()) -> Flask:
    app = bare_app(hosts, folder.settings().web.origin)
    app.extensions["sites"] = sites = Sites(folder)
    club.add_pages(app)
    own = app.wsgi_app

    def dispatch(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        name = environ.get("PATH_INFO", "").removeprefix("/").partition("/")[0]
        if not folder.game(name):
            return own(environ, start)
        with sites.opened(name) as site:
            site.app = site.app or site_app(site, hosts)
            shift_path_info(environ)
            return site.app(environ, start)

    app.wsgi_app = dispatch  # type: ignore[method-assign, assignment]
    return app
