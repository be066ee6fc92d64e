"""Takes in whatever the mailbox holds that has not been taken."""

from contextlib import ExitStack
from datetime import datetime

from legends.common.faults import LegendsError
from legends.mail.inbox.departed import note_logins
from legends.mail.inbox.intake import may_be_a_players, take
from legends.mail.inbox.mailboxes import UNDATED, Delivery, OneMailError, open_mailbox
from legends.mail.inbox.piped import take_waiting
from legends.mail.inbox.sorting import share_of
from legends.mail.inbox.sources import has_mailbox
from legends.mail.login import ServerError
from legends.service.deadlines.coming import coming_deadline
from legends.service.delivery.sending import note_outage
from legends.service.folder.waiting_orders import waiting
from legends.service.game import Game
from legends.service.mail_records import MailboxError, known_places, note_place
from legends.service.scheduler.tick import Say

_PASSED = "passed over/"  # before the place of a mail that holds no turn


def fetch_first(game: Game, now: datetime, say: Say) -> None:
    """Takes the mail that came in time, before a turn is run by hand."""
    deadline = coming_deadline(game, now)
    fetch_any(game, now, say, deadline.due if deadline and not deadline.held else None)


def fetch_any(game: Game, now: datetime, say: Say, until: datetime | None = None) -> None:
    """Takes what the pipe has left waiting, and what is in the mailbox if there is one."""
    for words in take_waiting(game, now, until):
        say(words)
    if has_mailbox(game):
        fetch(game, now, say, until)


def fetch(
    game: Game, now: datetime, say: Say, until: datetime | None = None, pass_over: bool = False
) -> int:
    """Gives the number of mails taken. Those that arrived after `until` are left for later.

    A listed mail that cannot be read is an outage, unless the GM chooses to `pass_over` it.
    """
    if not has_mailbox(game):
        raise LegendsError("No mailbox is set. Fill in [mail.imap], or maildir, in game.toml.")
    with waiting(game.folder), game.inbox_lock("mail fetch"):
        try:
            with ExitStack() as stack:
                deliveries = stack.enter_context(open_mailbox(game.settings.mail, game.folder))
                if folder := game.shared_mail:
                    deliveries = stack.enter_context(share_of(folder, game, deliveries))
                    stack.callback(note_logins, folder, game, now)
                due = [each for each in deliveries if until is None or each.arrived <= until]
                taken = _take_all(game, due, now, say, pass_over)
        except ServerError as error:
            note_outage(game, "fetch", now, str(error))
            raise MailboxError(error) from None
        note_outage(game, "fetch", now, None)
    return taken


def _take_all(
    game: Game, deliveries: list[Delivery], now: datetime, say: Say, pass_over: bool
) -> int:
    known, taken, unread = known_places(game), 0, []
    for delivery in deliveries:
        place, undated = delivery.place, delivery.arrived == UNDATED
        if place in known or (undated and any(each.startswith(place) for each in known)):
            continue
        try:
            raw = delivery.read()
        except OneMailError as error:
            when = "" if undated else f" It arrived at {delivery.arrived:%Y-%m-%d %H:%M} UTC."
            if _PASSED + place in known:
                continue
            if pass_over:
                note_place(game, _PASSED + place)
                say(f"Passed over: {error}{when} It will be taken if it can ever be read.")
            else:
                unread.append(f"{error}{when}")
            continue
        if raw is not None and delivery.is_junk and not may_be_a_players(game, raw):
            note_place(game, place)  # and no more, so that it is taken if the GM moves it
        elif raw is not None:
            # A server whose clock is fast must not date a mail after others yet to come.
            arrived = min(delivery.arrived, now)
            say(take(game, raw, arrived, now, delivery.size, place, delivery.is_unplaced))
            taken += 1
    if unread:
        more = f" So it is with {len(unread) - 1:,} more." if unread[1:] else ""
        raise OneMailError(
            f"{unread[0]}{more} It may hold orders, so no turn is run. Look at it in a mail "
            "program, and delete it or give `legends mail fetch GAME --pass-over`."
        )
    return taken
