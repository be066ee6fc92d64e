"""Commands that serve a game or a result to the browser, and sign people in."""

import os
import secrets
import stat
import sys
import tempfile
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

import click

from legends.cli.console import PATH, PORT, game_argument, is_logged, opened, say, warn
from legends.common import limits
from legends.common.prose import several
from legends.records import GM

if TYPE_CHECKING:
    from flask import Flask

    from legends.service.folder.games_folder import GamesFolder
    from legends.service.folder.settings import WebSettings
    from legends.web.serving import Server

_USUAL = "http://127.0.0.1:8000"
_NO_LINK = "For a link that signs the GM in, give `legends link {} gm`."


@click.command()
@game_argument
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=PORT, default=8000, show_default=True, help="0 takes any free port.")
@click.option("--tick", "ticks", is_flag=True, help="Also do what `tick` does, every minute.")
@click.option("--plain-http", is_flag=True, help="Serve other machines with no encryption.")
@click.option(
    "--links/--no-links",
    default=None,
    help="Whether to print links that sign in. By default, none is printed to a log.",
)
def serve_command(
    folder: Path, host: str, port: int, ticks: bool, plain_http: bool, links: bool | None
) -> None:
    """Serve the game to its players and its GM, in the browser, until Ctrl-C.

    GAME may be a folder of games, each of which is then served under its own name.
    """
    from legends.service.folder.games_folder import GamesFolder

    games = GamesFolder.to_serve(folder)
    if links is None:
        links = sys.stdout.isatty() or (not games and _is_read_by_a_script())
    if games:
        _serve_folder(games, host, port, ticks=ticks, plain_http=plain_http, links=links)
    else:
        serve(folder, host, port, ticks=ticks, plain_http=plain_http, links=links)


def serve(
    folder: Path,
    host: str,
    port: int,
    *,
    ticks: bool = False,
    plain_http: bool = False,
    links: bool = True,
    players_links: bool = False,
) -> None:
    from legends.service.accounts.links import new_link, note_address
    from legends.service.club.automation import plays_alone
    from legends.web.app import game_app
    from legends.web.serving import keep_ticking

    with opened(folder) as game:
        app = game_app(game, [host])
        server = _listening(app, host, port, game.settings.web, plain_http)
        gms = new_link(game, GM, server.address)  # which makes the folder for the note too
        note_address(game, server.address)
        say(f"{game.present().name} is served at {server.address}/ until you press Ctrl-C.")
        if links:
            say(f"The GM signs in at {gms}")
            for player in game.players().values():
                if players_links or plays_alone(game, player.id):
                    say(f"{player.label} signs in at {new_link(game, player.id, server.address)}")
        else:
            say(_NO_LINK.format(folder))
        if ticks:
            keep_ticking(_ticker(folder), warn, app.extensions["site"].tick_now)
        _run(server, folder)


def _serve_folder(
    folder: "GamesFolder", host: str, port: int, *, ticks: bool, plain_http: bool, links: bool
) -> None:
    from legends.mail.ticking import FolderTicker
    from legends.service.accounts.people import People
    from legends.service.folder.games_folder import name_fault
    from legends.web.folder_app import folder_app
    from legends.web.serving import keep_ticking

    with folder.privately():
        app, games = folder_app(folder, [host]), folder.games()
        server = _listening(app, host, port, folder.settings().web, plain_http)
        folder.note_address(server.address)
        what = f"{folder.path}, with {several(len(games), 'game')},"
        say(f"{what} is served at {server.address}/ until you press Ctrl-C.")
        if links:
            say(f"The GM signs in at {People(folder).gm_link(server.address)}")
        else:
            say(_NO_LINK.format(folder.path))
        for name in games:
            if fault := name_fault(name):
                warn(f"{games[name]} is not served until it is renamed. {fault}")
        if ticks:
            ticker = FolderTicker(folder, say, warn)
            keep_ticking(ticker.start, warn, app.extensions["sites"].tick_now)
        _run(server, folder.path)


def _listening(
    app: "Flask", host: str, port: int, web: "WebSettings", plain_http: bool
) -> "Server":
    from legends.web.serving import Server, refuse_plain_http

    if not plain_http:
        refuse_plain_http(host, web)
    return Server(app, host, port, web.has_proxy, web.path)


def _run(server: "Server", folder: Path) -> None:
    from legends.service.admin.copies import copy_away
    from legends.web.serving import keep_ticking

    keep_ticking(lambda: copy_away(folder), warn, threading.Event())
    server.run()


def _is_read_by_a_script() -> bool:
    """A pipe is taken for a script's, unless a container or a keeper of services has made it."""
    is_service = os.getppid() <= 1 or "SUPERVISOR_ENABLED" in os.environ or is_logged()
    with suppress(OSError):
        return not (is_service or stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode))
    return False


def _ticker(folder: Path) -> Callable[[], None]:
    from legends.mail.ticking import tick

    last: list[str] = []

    def once() -> None:
        said: list[str] = []
        try:
            with opened(folder) as game, game.tick_lock("tick"):
                tick(game, datetime.now(UTC), said.append)
        finally:
            if said != last:  # "Nothing can fall due" is said once, and not every minute
                say(*said)
            last[:] = said

    return once


@click.command()
@game_argument
@click.argument("whom", metavar="gm|N")
def link_command(folder: Path, whom: str) -> None:
    """Print a link that signs the GM, or player N, in to the served game.

    It works once, within a day. The server need not be started again. For a folder of
    games, the GM's link makes their account, or gives it a new password.
    """
    from legends.language.tokens import whole
    from legends.service.accounts import links
    from legends.service.accounts.people import People
    from legends.service.folder.games_folder import GamesFolder

    who = GM if whom.lower() == "gm" else whole(whom) or None
    if who is None or who > limits.ID:
        raise click.UsageError(f'"{whom}" is no one. Give gm, or a player\'s number.')
    if games := GamesFolder.to_serve(folder):
        if who != GM:
            raise click.UsageError(f"For a player's link, name the game: {folder / 'NAME'}.")
        served_at, name = games.noted_address(), "the GM"
        with games.privately():
            link = People(games).gm_link(served_at or _USUAL)
    else:
        with opened(folder) as game:
            served_at, name = links.noted_address(game), links.name_of(game, who)
            if around := GamesFolder(folder.resolve().parent).noted_address():
                served_at = f"{around}/{folder.resolve().name}"
            link = links.new_link(game, who, served_at or _USUAL)
    say(f"This signs {name} in once, within a day:", link)
    if not served_at:
        warn("The link needs a server. If none is running, start one with `legends serve GAME`.")
    if who != GM:
        warn(*links.doubts(link))


@click.command()
@click.argument("file", metavar="RESULT.xml", type=PATH)
@click.option("--port", type=PORT, default=0, help="By default, any that is free.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def open_command(file: Path, port: int, no_browser: bool) -> None:
    """Read the result that came by mail, and write orders, in your browser. It needs no network."""
    from legends.formats.result.reader import load_result
    from legends.web.app import offline_app
    from legends.web.player.backend import FileBackend

    backend = FileBackend(load_result(file), file.resolve())
    serve_privately(
        partial(offline_app, backend), file.name, file.resolve().parent, port, no_browser
    )


def serve_privately(
    keyed_app: Callable[[str], "Flask"], name: str, folder: Path, port: int, no_browser: bool
) -> None:
    """On this machine alone, under a secret path, until Ctrl-C."""
    from flask import request

    from legends.web.serving import Server

    key = secrets.token_hex(16)
    app = keyed_app(key)
    server = Server(app, "127.0.0.1", port)
    address = f"{server.address}/{key}/"
    say(f"{name} is open at {address} until you press Ctrl-C. Give that address to no one.")
    pointer = None if no_browser else _start_browser(address, folder.resolve())

    @app.before_request
    def tidy() -> None:
        if pointer and request.path.startswith(f"/{key}/"):  # the browser has come
            pointer.unlink(missing_ok=True)

    try:
        server.run()
    finally:
        if pointer:
            pointer.unlink(missing_ok=True)


def _start_browser(address: str, folder: Path) -> Path | None:
    """Every user can read a command line, so the browser is given a private file that leads on.

    It lies beside the result, since a browser in a sandbox has a temporary folder of its own.
    """
    with suppress(OSError):  # the address has been printed
        handle, name = tempfile.mkstemp(".html", "legends-open-", folder)
        with os.fdopen(handle, "w", encoding="utf-8") as page:
            page.write(f'<meta http-equiv="refresh" content="0; url={escape(address)}">\n')
        # On a thread, since some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[Path(name).as_uri()], daemon=True).start()
        return Path(name)
    return None
