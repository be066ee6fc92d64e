from datetime import UTC, datetime
from pathlib import Path

import click

from legends.cli.console import game_argument, opened, say


@click.command()
@game_argument
@click.argument("when", nargs=-1)
@click.option("--pause", is_flag=True, help="Stop the clock: no turn falls due.")
@click.option("--resume", is_flag=True, help="Start it again, with the time that was left.")
def command(folder: Path, when: tuple[str, ...], pause: bool, resume: bool) -> None:
    """Move the coming deadline to WHEN, and tell the players. Later ones keep to game.toml.

    WHEN is on the game's clock: "2027-01-15 18:00", "15 January", "Sunday 20:00" or "+2 days".
    """
    if pause == bool(when or resume):
        raise click.UsageError('Give a time such as "Sunday 20:00", or --pause, or --resume.')
    from legends.cli.people.posting import send_at_once
    from legends.service.admin.clock import move_deadline, pause_clock, resume_clock

    now = datetime.now(UTC)
    with opened(folder) as game:
        if when:
            say(move_deadline(game, " ".join(when), now))
        else:
            say(pause_clock(game, now) if pause else resume_clock(game, now))
        send_at_once(game, now)
