"""Commands for the week's work: orders in, and the turn run."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from legends.cli.console import (
    PATH,
    PLAYER,
    TURN,
    game_argument,
    hide_output,
    opened,
    progress,
    say,
    warn,
)
from legends.common import limits
from legends.common.faults import UnfinishedError
from legends.common.prose import listing, one_line, several

if TYPE_CHECKING:
    from legends.service.game import Game
    from legends.service.orders.showing import Versions


@click.command()
@game_argument
@click.argument("files", metavar="FILE...", type=PATH, nargs=-1, required=True)
def submit_command(folder: Path, files: tuple[Path, ...]) -> None:
    """Store order files for the coming turn, and print each receipt.

    A player's later orders replace the earlier ones; every version is kept. If any file is
    faulty, none is stored.
    """
    from legends.service.orders.handing_in import hand_in

    with opened(folder) as game:
        say("\n\n".join(hand_in(game, files)))


@click.command()
@game_argument
@click.option("--orders", type=PATH, metavar="DIR", help="First submit each file in DIR and below.")
@click.option("--turn", type=TURN, metavar="N", help="Run only turn N; do nothing if it is done.")
@click.option("--force", is_flag=True, help="Run even if most players have sent nothing.")
@click.option("--dry-run", is_flag=True, help="Write reports to a scratch folder; store nothing.")
@click.option("--note", metavar="TEXT", help="Print this in every report.")
def run_command(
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
    from legends.service.turns.summary import describe_run

    scratch = Path(tempfile.mkdtemp(prefix="legends-dry-run-")) if dry_run else None
    ran = None
    try:
        with opened(folder) as game, progress() as watch:
            if not dry_run:
                _fetch(game, force)
            ran = run_turn(
                game, orders=orders, turn=turn, force=force, scratch=scratch, note=note,
                watch=watch, keep=click.get_current_context().obj,
            )  # fmt: skip
    finally:
        if scratch and (ran is None or ran.did != "tried"):
            shutil.rmtree(scratch, ignore_errors=True)
    warn(*ran.warnings)
    say(*describe_run(ran), f"The reports are in {ran.folder}")


def _fetch(game: "Game", force: bool) -> None:
    from legends.mail.inbox.sources import has_mailbox, has_pipe

    if not (has_mailbox(game) or has_pipe(game)):
        return
    from legends.mail.inbox.fetching import fetch_first
    from legends.service.mail_records import MailboxError

    try:
        fetch_first(game, datetime.now(UTC), say)
    except MailboxError as error:
        if not force:
            cure = "To run the turn without any orders that wait there, give --force."
            raise MailboxError(f"{error} {cure}") from None
        warn(str(error))


@click.command()
@game_argument
@click.argument("number", metavar="N", type=PLAYER)
@click.option("--turn", type=TURN, metavar="T", help="That turn's, rather than the coming one's.")
@click.option("--all", "whole", is_flag=True, help="Also print the lines of the other versions.")
def orders_command(folder: Path, number: int, turn: int | None, whole: bool) -> None:
    """Print player N's stored orders, and list every version with when and how it came.

    What is printed is an order file, which `legends submit` takes.
    """
    from legends.service.orders.showing import order_versions

    with opened(folder) as game:
        found = order_versions(game, number, turn)
    hide_output()
    click.echo("\n".join(_lines(found, whole)))


def _lines(found: "Versions", whole: bool) -> Iterator[str]:
    standing, count = found.standing, several(len(found.every), "version")
    yield f"# {found.player.label}, turn {found.turn}: {count if found.every else 'no orders'}."
    for number, each in enumerate(found.every, 1):
        stands = standing is not None and each.id == standing.id
        fate = (" This one was run." if found.was_run else " This one stands.") if stands else ""
        came = f"{each.received_at:%Y-%m-%d %H:%M:%S} UTC ({each.source}: {one_line(each.name)})"
        yield f"# {number}. {came}, {several(len(each.lines), 'line')}.{fate}"
        if whole and not stands:
            yield from (f"#      {line.text}" for line in each.lines)
    if standing:
        yield from (f"PLAYER {found.player.id}", f"TURN {found.turn}")
        yield from (line.text for line in standing.lines)


@click.command()
@game_argument
@click.argument("when", nargs=-1)
@click.option("--pause", is_flag=True, help="Stop the clock: no turn falls due.")
@click.option("--resume", is_flag=True, help="Start it again, with the time that was left.")
def deadline_command(folder: Path, when: tuple[str, ...], pause: bool, resume: bool) -> None:
    """Move the coming deadline to WHEN, and tell the players. Later ones keep to game.toml.

    WHEN is on the game's clock: "2027-01-15 18:00", "15 January", "Sunday 20:00" or "+2 days".
    """
    if pause == bool(when or resume):
        raise click.UsageError('Give a time such as "Sunday 20:00", or --pause, or --resume.')
    from legends.cli.mail import send_at_once
    from legends.service.admin.clock import move_deadline, pause_clock, resume_clock

    now = datetime.now(UTC)
    with opened(folder) as game:
        if when:
            say(move_deadline(game, " ".join(when), now))
        else:
            say(pause_clock(game, now) if pause else resume_clock(game, now))
        send_at_once(game, now)


@click.command()
@game_argument
@click.option("--turn", type=TURN, metavar="N", help="Only if the last turn is N.")
def undo_command(folder: Path, turn: int | None) -> None:
    """Take back the last turn, so that it can be run again.

    Its orders are kept, closed to mail, and so are later edits that still fit. Unsent reports are
    withdrawn, and `tick` is paused until the next `run`.
    """
    from legends.service.turns.summary import describe_undo
    from legends.service.turns.undoing import undo

    with opened(folder) as game:
        undone = undo(game, turn)
    say(*describe_undo(undone))
    say("Mend what was wrong with `edit` or `submit`, then `run`. Until then `tick` is paused.")


@click.command()
@game_argument
def tick_command(folder: Path) -> None:
    """Do whatever is due: fetch, answer, remind, run the turn and send.

    Made for cron, every five minutes. It prints nothing when there was nothing to do.
    GAME may be a folder of games.
    """
    from legends.mail.ticking import FolderTicker, tick
    from legends.service.admin.copies import copy_away
    from legends.service.folder.games_folder import GamesFolder

    games = GamesFolder.at(folder)
    with games.privately() if games else nullcontext():
        try:
            if games:
                FolderTicker(games, say, warn).tick()
            else:
                with opened(folder) as game, game.tick_lock("tick"):
                    tick(game, datetime.now(UTC), say)  # the clock is read after any wait
        except UnfinishedError as error:  # a game in trouble needs its backup most
            try:
                copy_away(folder)
            except UnfinishedError as more:
                raise UnfinishedError(f"{error}\n{more}") from None
            raise
        copy_away(folder)


@click.command()
@game_argument
@click.option(
    "--turns",
    type=click.IntRange(1, limits.COUNT),
    required=True,
    metavar="N",
    help="Run this many turns, or until there is a winner.",
)
@click.option("--style", metavar="STYLE", help="As in `player autoplay`, or mixed.")
@click.option("--level", default="normal", metavar="LEVEL", help="easy, normal or hard.")
def autoplay_command(folder: Path, turns: int, style: str | None, level: str) -> None:
    """Write orders for every player who has none, and run the turns.

    Each player's orders come from what that player knows. Orders already submitted stand.
    Unless you give --style, it plays carefully if anyone has sent orders for this turn or the
    last, and else deals out the five styles. Copies of the files are left in GAME/autoplay.
    """
    from legends.mail.inbox.fetching import fetch_first
    from legends.service.club.automation import level_named, style_named
    from legends.service.turns.autoplaying import autoplay_turn, usual_style

    with opened(folder) as game, game.lock("autoplay"):
        style = None if style == "mixed" else style_named(style) if style else usual_style(game)
        skill = level_named(level)
        for turns_left in range(turns, 0, -1):
            fetch_first(game, datetime.now(UTC), say)
            with progress() as watch:
                played = autoplay_turn(game, turns_left, style, watch, skill)
            if played is None:
                break
            stood_in, ran = played
            say(
                f"Ran turn {ran.turn}: wrote orders for {several(stood_in, 'player')}; "
                f"{several(ran.lines, 'order')} in all, {ran.faults:,} refused or cut short."
            )
        present = game.present()
        if winners := game.winners():
            say(f"The game is over: {listing(winners)} won it in turn {present.turn}.")
        say(f"The reports are in {game.reports_folder(present.turn)}")
