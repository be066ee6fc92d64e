from datetime import UTC, datetime
from pathlib import Path

import click

from legends.cli.console import game_argument, opened, say


@click.command()
@game_argument
def command(folder: Path) -> None:
    """Do whatever is due: fetch, answer, remind, run the turn and send.

    Made for cron, every five minutes. It prints nothing when there was nothing to do.
    """
    from legends.mail.ticking import tick

    with opened(folder) as game, game.tick_lock("tick"):
        tick(game, datetime.now(UTC), say)  # the clock is read after any wait for the lock
