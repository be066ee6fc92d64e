"""The command that draws, checks and prints a scenario."""

import socket
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from legends.cli.browser import serve_privately
from legends.cli.console import PATH, PORT, say
from legends.common.faults import InputError, LegendsError
from legends.common.prose import several

_FIRST_PORT, _PORTS = 20_000, 10_000  # below those that a system hands out


@click.command()
@click.argument("folder", type=PATH)
@click.option("--check", is_flag=True, help="Only name every fault and warning in its files.")
@click.option("--map", "map_file", metavar="FILE.pdf", type=PATH, help="Only print its map.")
@click.option("--port", type=PORT, default=0, help="By default, the folder's usual one.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def design_command(
    folder: Path, check: bool, map_file: Path | None, port: int, no_browser: bool
) -> None:
    """Draw a scenario in your browser, or start one in a new FOLDER. It needs no network."""
    if check or map_file:
        _without_browser(folder, check, map_file)
        return
    from legends.service.design.editor import FolderEditor
    from legends.web.app import design_app

    editor = FolderEditor(folder)
    folder.mkdir(parents=True, exist_ok=True)
    port = port or _usual_port(editor.id)
    serve_privately(partial(design_app, editor), str(folder), folder, port, no_browser)


def _usual_port(editor_id: str) -> int:
    """A browser gives what it has kept for a page only to the same port. 0 if that one is taken."""
    port = _FIRST_PORT + int(editor_id, 16) % _PORTS
    with suppress(OSError), socket.create_server(("127.0.0.1", port)):
        return port
    return 0


def _without_browser(folder: Path, check: bool, map_file: Path | None) -> None:
    from legends.common.disk import write_whole
    from legends.service.design.checking import check_folder
    from legends.service.design.editor import JOURNAL
    from legends.service.design.trying import map_pdf, opened

    if map_file and map_file.suffix.lower() != ".pdf":
        raise LegendsError(f"{map_file} is no name for a PDF. End it with .pdf.")
    try:
        found = check_folder(folder)
    except InputError as error:
        if not check:
            raise
        say(str(error))
        raise SystemExit(1) from None
    if check:
        count = len(found.lines)
        say(*(f"{'Warning: ' * bool(found.world)}{line}" for line in found.lines))
        if (folder / JOURNAL).exists():
            say("The editor holds work that is not saved, and so was not checked.")
        if not found.world:
            say(f"{folder} has {several(count, 'fault')}.")
            raise SystemExit(1)
        warnings = f", and {several(count, 'warning')}" if count else ""
        say(f"{found.world.name} has no fault{warnings}.")
    if map_file:
        write_whole(map_file, map_pdf(opened(found)))
        say(f"The map is in {map_file}.")
