from pathlib import Path

import click

from legends.cli.console import PATH, PORT, progress, say
from legends.cli.games.serve import serve
from legends.common.prose import several
from legends.service.folder.files import DATABASE, reports_folder


@click.command()
@click.argument("folder", metavar="[DIR]", type=PATH, default=Path("demo"))
@click.option("--serve", "serves", is_flag=True, help="Then serve it, with a link for each player.")
@click.option("--port", type=PORT, default=8000, show_default=True, help="For --serve.")
def command(folder: Path, serves: bool, port: int) -> None:
    """Create the sample game in DIR (by default, demo) and run its turns."""
    if not (
        serves and (folder / DATABASE).exists()
    ):  # a second visit finds the game as it was left
        _make(folder)
    if serves:
        serve(folder, "127.0.0.1", port, players_links=True)


def _make(folder: Path) -> None:
    from legends.service.admin.new_game import new_demo

    with progress() as watch:
        played = new_demo(folder, watch)
    for ran in played:
        orders = f"{several(ran.lines, 'order')} from {several(ran.senders, 'player')}"
        say(f"Turn {ran.turn}: {orders}. The PDFs are in {reports_folder(folder, ran.turn)}")
    first = reports_folder(folder, played[0].turn)
    say(f"Open {first / 'player-1.pdf'} to see a player's report, or gm.pdf beside it for all.")
