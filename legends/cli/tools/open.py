"""`legends open`: a player's screens, with no game at hand."""

import threading
import webbrowser
from pathlib import Path

import click

from legends.cli.console import PATH, PORT, say


@click.command()
@click.argument("file", metavar="RESULT.xml", type=PATH)
@click.option("--port", type=PORT, default=0, help="By default, any that is free.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(file: Path, port: int, no_browser: bool) -> None:
    """Read the result that came by mail, and write orders, in your browser. It needs no network."""
    from legends.formats.result.reader import load_result
    from legends.web.app import offline_app
    from legends.web.desks import FileDesk
    from legends.web.serving import Server

    server = Server(offline_app(FileDesk(load_result(file), file.resolve())), "127.0.0.1", port)
    say(f"{file.name} is open at {server.address}/ until you press Ctrl-C.")
    if not no_browser:  # on a thread, since some browsers do not return until they are closed
        threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
    server.run()
