from pathlib import Path

import click

from legends.cli.console import PATH, game_argument, progress, say


@click.command()
@click.argument("file", type=PATH)
@game_argument
def command(file: Path, folder: Path) -> None:
    """Make the new folder GAME from the backup FILE, with every turn's reports."""
    from legends.service.keeping.backups import restore

    with progress() as watch:
        present = restore(file, folder, watch)
    say(f"Restored {present.name} to {folder}, as it stood after turn {present.turn}.")
