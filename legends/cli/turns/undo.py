from pathlib import Path

import click

from legends.cli.console import TURN, game_argument, opened, say


@click.command()
@game_argument
@click.option("--turn", type=TURN, metavar="N", help="Only if the last turn is N.")
def command(folder: Path, turn: int | None) -> None:
    """Take back the last turn, so that it can be run again.

    Its orders are kept, closed to mail, and so are later edits that still fit. Unsent reports are
    withdrawn, and `tick` is paused until the next `run`.
    """
    from legends.service.turns.summary import account_of_undo
    from legends.service.turns.undoing import undo

    with opened(folder) as game:
        undone = undo(game, turn)
    say(*account_of_undo(undone))
    say("Mend what was wrong with `edit` or `submit`, then `run`. Until then `tick` is paused.")
