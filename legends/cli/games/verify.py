from pathlib import Path

import click

from legends.cli.console import game_argument, opened, progress, say
from legends.common.prose import several


@click.command()
@game_argument
def command(folder: Path) -> None:
    """Check each turn's totals, replay it from its stored start, and name the first difference.

    Exits with 1 on a fault. Rewording is no difference. A turn that an earlier release ran may
    differ by a correction, which is named and is no fault.
    """
    from legends.service.turns.verifying import verify

    with opened(folder) as game, progress() as watch:
        verdict = verify(game, watch)
    say(*verdict.corrected, *verdict.faults)
    if verdict.faults:
        raise click.exceptions.Exit(1)
    say(f"Replayed {several(verdict.replayed, 'turn')}, and found no fault.")
