"""`legends mail`, and the sending of what other commands have queued."""

import os
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from legends.cli.console import PATH, game_argument, opened, say, warn
from legends.common.faults import LegendsError
from legends.common.files import check_size
from legends.common.limits import MAIL_BYTES, MEGABYTE
from legends.service.folder.files import BACKUPS, DATABASE
from legends.service.folder.waiting_orders import waiting

if TYPE_CHECKING:
    from legends.service.game import Game

# The exit statuses that a mail server understands, from sysexits.h.
_DATA_ERROR, _NO_USER, _TRY_AGAIN = 65, 67, 75


@click.group()
def mail_command() -> None:
    """Take, fetch, send or test mail, or sign in. The servers are set in game.toml."""


@mail_command.command()
@game_argument
@click.option("--for-server", is_flag=True, help="Be silent, and exit as a mail server expects.")
def take(folder: Path, for_server: bool) -> None:
    """Take one mail on standard input, and queue its receipt."""
    raw = sys.stdin.buffer.read(MAIL_BYTES + 1)
    if for_server:
        raise click.exceptions.Exit(_take_for_server(folder, raw))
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
    from legends.service.delivery.sending import send_notices
    from legends.service.notices.channels import can_send

    now = datetime.now(UTC)
    with opened(folder) as game:
        if can_send(game) and not to_dir:
            sent = send_notices(game, now, again)
        else:  # with no folder, Smtp says what the settings lack
            carrier = Folder(to_dir) if to_dir else Smtp(game.settings.mail, game.folder)
            sent = sending.send(game, carrier, now, again)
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


@mail_command.command()
@game_argument
@click.option("--paste", is_flag=True, help="Your browser is on another machine.")
def login(folder: Path, paste: bool) -> None:
    """Sign in to Gmail or Microsoft 365 by OAuth. GAME may be a folder of games."""
    import webbrowser

    from legends.mail.login import located
    from legends.mail.oauth import sign_in
    from legends.service.folder.games_folder import GamesFolder

    def visit(url: str) -> str | None:
        say("Open this address in a browser, and sign in as the game's mailbox:")
        click.echo(url)
        if not (paste or "SSH_CONNECTION" in os.environ) and webbrowser.open(url):
            return None
        say("The browser then goes to a page that does not load.")
        return str(click.prompt("Paste that page's whole address"))

    if games := GamesFolder.at(folder):
        mail = games.settings().mail
    else:
        with opened(folder) as game:
            mail = game.settings.mail
    server = next((each for each in (mail.smtp, mail.imap) if each and each.oauth), None)
    if not (server and server.oauth and server.user):
        raise LegendsError(
            'No server is set to use OAuth. Under [mail], set provider = "gmail" or "microsoft". '
            "Then add [mail.oauth] with your client_id, and name no password. docs/mailboxes.md "
            "tells how to get one."
        )
    file = located(server.oauth.token_file, folder)
    sign_in(server.oauth, server.user, file, visit)
    say(f"Signed in. The token is kept in {file}. Now give `legends mail test GAME`.")


def send_at_once(game: "Game", now: datetime) -> None:
    """The command's work is stored, so trouble in sending is no reason to give it again."""
    from legends.service.delivery.sending import send_notices
    from legends.service.notices.channels import can_mail

    if not can_mail(game):
        say(
            "No server is set for sending, so mail waits for `legends mail send GAME --to-dir DIR`."
        )
    try:
        sent = send_notices(game, now)
        say(*sent.lines())
        sent.raise_if_unfinished()
    except LegendsError as error:
        warn(str(error))


def _take_for_server(folder: Path, raw: bytes) -> int:
    """Success is silent, since Exim may return a mail whose command printed anything.

    A server puts what is printed in its bounce, so the words tell nothing of the game.
    """
    while sys.stdin.buffer.read(MEGABYTE):
        pass  # or the server sees a broken pipe
    try:
        if len(raw) > MAIL_BYTES:
            warn(f"5.3.4 The mail is over {MAIL_BYTES // MEGABYTE} MB. Send the orders alone.")
            return _DATA_ERROR
        if not raw.strip():
            warn("5.6.0 The mail is empty.")
            return _DATA_ERROR
        if _is_gone(folder):
            warn("5.1.1 There is no game at this address.")
            return _NO_USER
        with waiting(folder):
            from legends.mail.inbox import piped

            piped.keep(folder, raw)
            with opened(folder) as game:
                list(piped.take_waiting(game, datetime.now(UTC)))
    except Exception as error:  # whatever the GM can mend must not cost a player the orders
        warn(f"4.3.0 The game cannot take mail just now ({type(error).__name__}).")
        return _TRY_AGAIN
    return 0


def _is_gone(folder: Path) -> bool:
    """Not so if the disk may only be unmounted, or the game waits to be restored."""
    parts = folder / DATABASE, folder / BACKUPS
    return not _is_missing(folder.parent) and all(map(_is_missing, parts))


def _is_missing(path: Path) -> bool:
    """Raises for a folder that may not be entered, where `exists` may only say no."""
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return True
    return False
