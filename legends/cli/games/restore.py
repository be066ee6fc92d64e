from pathlib import Path

import click

from legends.cli.console import PATH, game_argument, progress, say


@click.command()
@click.argument("file", type=PATH)
@game_argument
def command(file: Path, folder: Path) -> None:
    """Make the new folder GAME from the backup FILE, with every turn's reports."""
    from legends.service.admin.backups import restore

    with progress() as watch:
        present, since = restore(file, folder, watch)
    say(f"Restored {present.name} to {folder}, as it stood after turn {present.turn}.")
    if since.lost:
        last = since.turn + len(since.lost) - 1
        say(
            f"The game had gone on to turn {last}. Mail that came since the backup is taken for "
            "the turn that it was sent for. Orders that came any other way must be submitted again."
        )
    if not since.is_sure:
        say(
            "It is not known how far the game had gone on. Mail from before now with no TURN line "
            "replaces no stored orders: its sender is asked to send it again."
        )
