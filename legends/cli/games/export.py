import sys
from pathlib import Path

import click

from legends.cli.console import TURN, game_argument, hide_output, opened


@click.command()
@game_argument
@click.option("--turn", type=TURN, metavar="N", help="As turn N left it, before any later edit.")
@click.option("--rules", "only_rules", is_flag=True, help="Print the rules instead.")
def command(folder: Path, turn: int | None, only_rules: bool) -> None:
    """Print the whole world as XML, secrets and all, or the rules in force."""
    from legends.service.edits.exporting import export

    with opened(folder) as game:
        data = export(game, turn, only_rules)
    if not only_rules:
        hide_output()
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()
