"""Takes in whatever the mailbox holds that has not been taken."""

from datetime import datetime

from legends.common.faults import LegendsError
from legends.mail.inbox.intake import take
from legends.mail.inbox.mailboxes import Delivery, OneMailError, open_mailbox
from legends.mail.login import ServerError
from legends.service.game import Game
from legends.service.mail.inbox import MailboxError, known_places, note_outage
from legends.service.turns.ticking import Say


def has_mailbox(game: Game) -> bool:
    return bool(game.settings.mail.imap or game.settings.mail.maildir)


def fetch(game: Game, now: datetime, say: Say, until: datetime | None = None) -> int:
    """Gives the number of mails taken. Those that arrived after `until` are left for later."""
    if not has_mailbox(game):
        raise LegendsError("No mailbox is set. Fill in [mail.imap], or maildir, in game.toml.")
    with game.inbox_lock("mail fetch"):
        try:
            with open_mailbox(game.settings.mail, game.folder) as deliveries:
                due = [each for each in deliveries if until is None or each.arrived <= until]
                taken = _take_all(game, due, now, say)
        except ServerError as error:
            note_outage(game, "fetch", now, str(error))
            raise MailboxError(error) from None
        note_outage(game, "fetch", now, None)
    return taken


def _take_all(game: Game, deliveries: list[Delivery], now: datetime, say: Say) -> int:
    known = known_places(game)
    taken, failure = 0, None
    for delivery in deliveries:
        try:
            raw = None if delivery.place in known else delivery.read()
        except OneMailError as error:
            raw, failure = None, error
        if raw is None:
            continue
        # A server whose clock is fast must not date a mail after others yet to come.
        say(take(game, raw, min(delivery.arrived, now), now, delivery.size, delivery.place))
        taken += 1
    if failure:
        raise failure
    return taken
