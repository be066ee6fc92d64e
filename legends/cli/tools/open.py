"""`legends open`: a player's screens, with no game at hand."""

import os
import secrets
import tempfile
import threading
import webbrowser
from contextlib import suppress
from html import escape
from pathlib import Path

import click

from legends.cli.console import PATH, PORT, say


@click.command()
@click.argument("file", metavar="RESULT.xml", type=PATH)
@click.option("--port", type=PORT, default=0, help="By default, any that is free.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(file: Path, port: int, no_browser: bool) -> None:
    """Read the result that came by mail, and write orders, in your browser. It needs no network."""
    from flask import request

    from legends.formats.result.reader import load_result
    from legends.web.app import offline_app
    from legends.web.player_backend import FileDesk
    from legends.web.serving import Server

    key = secrets.token_hex(16)
    app = offline_app(FileDesk(load_result(file), file.resolve()), key)
    server = Server(app, "127.0.0.1", port)
    address = f"{server.address}/{key}/"
    say(f"{file.name} is open at {address} until you press Ctrl-C. Give that address to no one.")
    pointer = None if no_browser else _start_browser(address, file.resolve().parent)

    @app.before_request
    def tidy() -> None:
        if pointer and request.blueprint == "play":  # the browser has come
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
