import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from legends.cli.console import PATH, TURN, game_argument, opened, progress, say, warn
from legends.common.prose import listing, several

if TYPE_CHECKING:
    from legends.service.turns.running import Ran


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

    scratch = Path(tempfile.mkdtemp(prefix="legends-dry-run-")) if dry_run else None
    ran = None
    try:
        with opened(folder) as game, progress() as watch:
            ran = run_turn(
                game, orders=orders, turn=turn, force=force, scratch=scratch, note=note, watch=watch
            )
    finally:
        if scratch and (ran is None or ran.did != "tried"):
            shutil.rmtree(scratch, ignore_errors=True)
    for warning in ran.warnings:
        warn(warning)
    say(*_account(ran))


def _account(ran: "Ran") -> Iterator[str]:
    if ran.did == "nothing":
        yield f"Turn {ran.turn} has been run already, so nothing was done."
    elif ran.did == "finished":
        yield f"Finished the reports of turn {ran.turn}. No new turn was run, nor orders stored."
    else:
        what = "Tried" if ran.did == "tried" else "Ran"
        revision = f" (revision {ran.revision})" if ran.revision else ""
        orders = f"{several(ran.lines, 'order')} from {several(ran.senders, 'player')}"
        yield f"{what} turn {ran.turn}{revision}: {orders}, {ran.faults:,} refused or cut short."
    for player in ran.missing:
        again = f", for {player.missed} turns running" if player.missed > 1 else ""
        yield f"No orders from {player.label}{again}."
    if ran.winners:
        yield f"The game is won by {listing(ran.winners)}."
    if ran.did == "tried":
        yield "This was a dry run: nothing was stored."
    yield f"The reports are in {ran.folder}"
