from pathlib import Path

import click

from legends.cli.console import game_argument, opened, say
from legends.common.prose import several


@click.command()
@game_argument
def command(folder: Path) -> None:
    """Take back the last turn, so that it can be run again.

    Its orders are kept, closed to mail. Unsent reports are withdrawn, and `tick` is paused until
    the next `run`.
    """
    from legends.service.turns.undoing import undo

    with opened(folder) as game:
        undone = undo(game)
    say(f"Took back turn {undone.turn}. Orders from {several(undone.orders, 'player')} are kept.")
    if undone.kept:
        say("These later changes still hold:", *(f"  {line}" for line in undone.kept))
    if undone.lost:
        say("These later edits went with the turn:", *(f"  {line}" for line in undone.lost))
    say("Mend what was wrong with `edit` or `submit`, then `run`. Until then `tick` is paused.")
