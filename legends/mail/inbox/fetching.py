"""Takes in whatever the mailbox holds that has not been taken."""

from collections.abc import Callable
from datetime import datetime

from legends.common.faults import LegendsError, UnfinishedError
from legends.mail.inbox.intake import take
from legends.mail.inbox.mailboxes import Delivery, OneMailError, open_mailbox
from legends.mail.login import ServerError
from legends.service.game import Game
from legends.store.mail import inbox as mail_inbox
from legends.store.mail import week as mail_week
from legends.store.mail.week import Outage

Say = Callable[[str], None]


class MailboxError(UnfinishedError):
    """The mailbox was not read to its end, so orders may be waiting in it."""


def has_mailbox(game: Game) -> bool:
    return bool(game.settings.mail.imap or game.settings.mail.maildir)


def fetch(game: Game, now: datetime, say: Say, until: datetime | None = None) -> int:
    """Gives the number of mails taken. Those that arrived after `until` are left for later."""
    if not has_mailbox(game):
        raise LegendsError("No mailbox is set. Fill in [mail.imap], or maildir, in game.toml.")
    with game.lock("mail fetch"):
        try:
            with open_mailbox(game.settings.mail, game.folder) as deliveries:
                due = [each for each in deliveries if until is None or each.arrived <= until]
                taken = _take_all(game, due, now, say)
        except ServerError as error:
            with game.writing("mail fetch") as db:
                mail_week.begin_outage(db, Outage("fetch", now, str(error)))
            raise MailboxError(error) from None
        with game.writing("mail fetch") as db:
            mail_week.end_outage(db, "fetch")
    return taken


def _take_all(game: Game, deliveries: list[Delivery], now: datetime, say: Say) -> int:
    with game.reading() as db:
        known = mail_inbox.known_places(db)
    taken, failure = 0, None
    for delivery in deliveries:
        try:
            raw = None if delivery.place in known else delivery.read()
        except OneMailError as error:
            raw, failure = None, error
        if raw is None:
            continue
        with game.writing("mail fetch") as db:
            # A server whose clock is fast must not date a mail after others yet to come.
            words = take(game, raw, min(delivery.arrived, now), now, delivery.size)
            mail_inbox.save_place(db, delivery.place)
        say(words)
        taken += 1
    if failure:
        raise failure
    return taken
