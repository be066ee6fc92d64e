from pathlib import Path

import click

from legends.cli.console import game_argument, opened, progress, say
from legends.common.prose import several


@click.command()
@game_argument
def command(folder: Path) -> None:
    """Replay each turn from its stored start, orders and rules, and name the first difference.

    Exits with 1 if there is one. Rewording is no difference.
    """
    from legends.service.turns.verifying import verify

    with opened(folder) as game, progress() as watch:
        verdict = verify(game, watch)
    say(*verdict.faults)
    if verdict.faults:
        raise click.exceptions.Exit(1)
    say(f"Replayed {several(verdict.replayed, 'turn')}, and found no fault.")
