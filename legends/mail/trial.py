"""`mail test`: sends a mail to the game's own address, and looks for it as `tick` would."""

import secrets
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime

from legends.common.faults import LegendsError
from legends.mail.inbox.mailboxes import open_mailbox
from legends.mail.inbox.sources import has_mailbox
from legends.mail.login import ServerError
from legends.mail.outbox.carriers import Smtp
from legends.mail.outbox.refusals import RefusedError
from legends.mail.reading.automatic import is_spam
from legends.mail.reading.mime import parse_head
from legends.service.game import Game
from legends.service.mail_records import taken_from
from legends.service.scheduler.tick import Say

_PAUSE = 2  # seconds between looks


def try_mail(game: Game, say: Say, patience: float = 60) -> None:
    """Says each step that works, and raises at the first that fails. It stores nothing."""
    settings, token = game.settings.mail, secrets.token_hex(12)

    @contextmanager
    def step(number: int, name: str) -> Iterator[None]:
        try:
            yield
        except LegendsError as error:
            raise LegendsError(f"Step {number} of 5 failed: {name}.\n{error}") from None
        say(f"Step {number} of 5 works: {name}.")

    with step(1, "the settings in game.toml"):
        carrier = Smtp(settings, game.folder)
    with step(2, "opening the mailbox" if has_mailbox(game) else "no mailbox, so mail is piped"):
        seen = _listed(game)
    with closing(carrier):
        with step(3, f"logging in to {carrier.server.host} to send"):
            carrier.open()
        with step(4, f"sending a mail to {carrier.address}"):
            _send(carrier, token)
    with step(5, "fetching that mail"):
        raw = _await(game, token, seen, patience)
    if is_spam(parse_head(raw)):
        say("It came marked as spam, and reports may too. Check the domain's SPF and DKIM.")
    if not settings.gm:
        say("Set gm under [mail] in game.toml, or you will get no digest and no word of trouble.")


def _send(carrier: Smtp, token: str) -> None:
    mail = EmailMessage(SMTP)
    mail["From"] = mail["To"] = carrier.address
    mail["Subject"] = f"A test of the game's mail, {token}"
    mail["Date"] = format_datetime(datetime.now(UTC))
    mail["Message-ID"] = f"<{token}@{carrier.address.partition('@')[2]}>"
    mail["Auto-Submitted"] = "auto-generated"  # so the game never answers it
    mail.set_content("`legends mail test` sent this. You may delete it.\n")
    try:
        carrier.carry(mail, token)
    except RefusedError as refusal:
        cure = "The server may take it later: try again."
        if refusal.of_account:
            cure = "See that this login may send as address in game.toml, and has quota left."
        elif refusal.permanent:
            cure = "Check address under [mail] in game.toml."
        raise ServerError(f"The server answered: {str(refusal).rstrip('.')}. {cure}") from None


def _listed(game: Game) -> set[str]:
    if not has_mailbox(game):
        return taken_from(game, game.settings.mail.address or "")
    with open_mailbox(game.settings.mail, game.folder) as deliveries:
        return {delivery.place for delivery in deliveries}


def _await(game: Game, token: str, seen: set[str], patience: float) -> bytes:
    until = time.monotonic() + patience
    while (raw := _look(game, token, seen)) is None:
        if time.monotonic() >= until:
            cure = "See that your mail server delivers to `legends mail take GAME --for-server`."
            if has_mailbox(game):
                cure = "See that address in game.toml delivers to the mailbox and folder set there."
            raise ServerError(
                f"It was sent, but has not come in {patience:g} seconds. {cure} "
                "If the server is only slow, give a longer --wait."
            )
        time.sleep(min(_PAUSE, patience))
    return raw


def _look(game: Game, token: str, seen: set[str]) -> bytes | None:
    """The mail, once it has come. Of one that was piped, no text is kept."""
    if not has_mailbox(game):
        return b"" if _listed(game) - seen else None
    with open_mailbox(game.settings.mail, game.folder) as deliveries:
        for delivery in deliveries:
            raw = None if delivery.place in seen else delivery.read()
            seen.add(delivery.place)
            if raw and token in parse_head(raw).get("Subject", ""):
                return raw
    return None
