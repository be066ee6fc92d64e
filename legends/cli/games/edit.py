from pathlib import Path

import click

from legends.cli.console import PATH, game_argument, opened, say
from legends.common.prose import several


@click.command()
@game_argument
@click.option("--world", type=PATH, metavar="FILE", help="An export, as you have edited it.")
@click.option("--rules", type=PATH, metavar="FILE", help="What is to differ from the rules now.")
@click.option("--tell", metavar="TEXT", help="Words for the players whom the edit touches.")
def command(folder: Path, world: Path | None, rules: Path | None, tell: str | None) -> None:
    """Replace the present world, or change the rules from now on.

    The difference is shown and recorded, and the next gm.pdf prints it.
    """
    if not (world or rules):
        raise click.UsageError("Give --world FILE, --rules FILE or both.")
    from legends.service.keeping.editing import edit

    with opened(folder) as game:
        changes, notes = edit(game, world, rules, tell)
    total = f"Recorded {several(len(changes), 'change')}." if changes else "Nothing differs."
    say(*changes, *notes, total)
