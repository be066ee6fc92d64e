from pathlib import Path

import click

from legends.cli.console import game_argument, opened, say


@click.command()
@game_argument
def command(folder: Path) -> None:
    """Take back the last turn, so that it can be run again.

    Its orders are kept, closed to mail. Unsent reports are withdrawn, and `tick` is paused until
    the next `run`.
    """
    from legends.service.gm.accounts import account_of_undo
    from legends.service.turns.undoing import undo

    with opened(folder) as game:
        undone = undo(game)
    say(*account_of_undo(undone))
    say("Mend what was wrong with `edit` or `submit`, then `run`. Until then `tick` is paused.")
