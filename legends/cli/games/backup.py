from pathlib import Path

import click

from legends.cli.console import PATH, game_argument, opened, say


@click.command()
@game_argument
@click.argument("file", type=PATH)
def command(folder: Path, file: Path) -> None:
    """Write the whole game to FILE. It is safe while the game is in use."""
    from legends.service.admin.backups import backup

    with opened(folder) as game:
        backup(game, file)
    say(f"Backed up to {file}. It holds every secret of the game, so keep it from the players.")
