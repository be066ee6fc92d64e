from pathlib import Path

import click

from legends.cli.console import PATH, progress, say
from legends.common.prose import several
from legends.service.folder import reports_folder


@click.command()
@click.argument("folder", metavar="[DIR]", type=PATH, default=Path("demo"))
def command(folder: Path) -> None:
    """Create the sample game in DIR (by default, demo) and run its turns."""
    from legends.service.keeping.founding import new_demo

    with progress() as watch:
        played = new_demo(folder, watch)
    for ran in played:
        orders = f"{several(ran.lines, 'order')} from {several(ran.senders, 'player')}"
        say(f"Turn {ran.turn}: {orders}. The PDFs are in {reports_folder(folder, ran.turn)}")
    first = reports_folder(folder, played[0].turn)
    say(f"Open {first / 'player-1.pdf'} to see a player's report, or gm.pdf beside it for all.")
