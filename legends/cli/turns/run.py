import shutil
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from legends.cli.console import PATH, TURN, game_argument, opened, progress, say, warn

if TYPE_CHECKING:
    from legends.service.game import Game


@click.command()
@game_argument
@click.option("--orders", type=PATH, metavar="DIR", help="First submit each file in DIR and below.")
@click.option("--turn", type=TURN, metavar="N", help="Run only turn N; do nothing if it is done.")
@click.option("--force", is_flag=True, help="Run even if most players have sent nothing.")
@click.option("--dry-run", is_flag=True, help="Write reports to a scratch folder; store nothing.")
@click.option("--note", metavar="TEXT", help="Print this in every report.")
def command(
    folder: Path,
    orders: Path | None,
    turn: int | None,
    force: bool,
    dry_run: bool,
    note: str | None,
) -> None:
    """Run the next turn and write every report.

    If the last turn's reports are unfinished, this finishes them and stops.
    """
    from legends.service.turns.running import run_turn
    from legends.service.turns.summary import account_of_run

    scratch = Path(tempfile.mkdtemp(prefix="legends-dry-run-")) if dry_run else None
    ran = None
    try:
        with opened(folder) as game, progress() as watch:
            if not dry_run:
                _fetch(game, force)
            ran = run_turn(
                game, orders=orders, turn=turn, force=force, scratch=scratch, note=note, watch=watch
            )
    finally:
        if scratch and (ran is None or ran.did != "tried"):
            shutil.rmtree(scratch, ignore_errors=True)
    for warning in ran.warnings:
        warn(warning)
    say(*account_of_run(ran), f"The reports are in {ran.folder}")


def _fetch(game: "Game", force: bool) -> None:
    from legends.mail.inbox.fetching import fetch_first
    from legends.service.delivery.received import MailboxError

    try:
        fetch_first(game, datetime.now(UTC), say)
    except MailboxError as error:
        if not force:
            cure = "To run the turn without any orders that wait there, give --force."
            raise MailboxError(f"{error} {cure}") from None
        warn(str(error))
