from pathlib import Path

import click

from legends.cli.console import PATH, game_argument, opened, say


@click.command()
@game_argument
@click.argument("files", metavar="FILE...", type=PATH, nargs=-1, required=True)
def command(folder: Path, files: tuple[Path, ...]) -> None:
    """Store order files for the coming turn, and print each receipt.

    A player's later orders replace the earlier ones; every version is kept. If any file is
    faulty, none is stored.
    """
    from legends.service.orders.handing_in import hand_in

    with opened(folder) as game:
        say("\n\n".join(hand_in(game, files)))
