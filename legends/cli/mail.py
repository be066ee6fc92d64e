"""`legends mail`, and the sending of what other commands have queued."""

import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from legends.cli.console import PATH, game_argument, opened, say, warn
from legends.cli.piping import take_for_server
from legends.common.faults import LegendsError
from legends.common.files import check_size
from legends.common.limits import MAIL_BYTES
from legends.service.folder.waiting_orders import waiting

if TYPE_CHECKING:
    from legends.service.game import Game


@click.group()
def mail_command() -> None:
    """Take, fetch, send or test mail. The servers are set in game.toml."""


@mail_command.command()
@game_argument
@click.option("--for-server", is_flag=True, help="Be silent, and exit as a mail server expects.")
def take(folder: Path, for_server: bool) -> None:
    """Take one mail on standard input, and queue its receipt."""
    raw = sys.stdin.buffer.read(MAIL_BYTES + 1)
    if for_server:
        raise click.exceptions.Exit(take_for_server(folder, raw))
    check_size(len(raw), MAIL_BYTES, "standard input", "a mail")
    if not raw.strip():
        raise LegendsError("Standard input is empty. Pipe a whole mail to it, headers and all.")
    with waiting(folder) as now, opened(folder) as game:
        from legends.mail.inbox.piped import take_by_hand

        say(take_by_hand(game, raw, now))


@mail_command.command()
@game_argument
@click.option("--pass-over", is_flag=True, help="Let no mail that is unreadable now hold the turn.")
def fetch(folder: Path, pass_over: bool) -> None:
    """Take every new mail in the mailbox, and queue the receipts."""
    from legends.mail.inbox import fetching

    with opened(folder) as game:
        if not fetching.fetch(game, datetime.now(UTC), say, pass_over=pass_over):
            say("There is no new mail.")


@mail_command.command()
@game_argument
@click.option("--to-dir", type=PATH, metavar="DIR", help="Write .eml files here instead.")
@click.option("--again", is_flag=True, help="Also retry the failures that `status` shows.")
def send(folder: Path, to_dir: Path | None, again: bool) -> None:
    """Send what is owed: receipts, welcomes and reports."""
    from legends.mail.outbox import sending
    from legends.mail.outbox.carriers import Folder, Smtp

    with opened(folder) as game:
        carrier = Folder(to_dir) if to_dir else Smtp(game.settings.mail, game.folder)
        sent = sending.send(game, carrier, datetime.now(UTC), again)
    say(*sent.lines())
    sent.raise_if_unfinished()
    if not sent.lines():
        say("There is no mail to send.")


@mail_command.command()
@game_argument
@click.option(
    "--wait", type=click.IntRange(0, 3600), default=60, metavar="SECONDS", help="60 unless set."
)
def test(folder: Path, wait: int) -> None:
    """Mail the game's own address, fetch that mail, and say which step fails."""
    from legends.mail.trial import try_mail

    with opened(folder) as game:
        try_mail(game, say, wait)


def send_at_once(game: "Game", now: datetime) -> None:
    """The command's work is stored, so trouble in sending is no reason to give it again."""
    from legends.mail.outbox.carriers import Smtp
    from legends.mail.outbox.sending import send

    if not game.settings.mail.smtp:
        say(
            "No server is set for sending, so mail waits for `legends mail send GAME --to-dir DIR`."
        )
        return
    try:
        sent = send(game, Smtp(game.settings.mail, game.folder), now)
        say(*sent.lines())
        sent.raise_if_unfinished()
    except LegendsError as error:
        warn(str(error))
