"""Sends the outbox. Each mail is marked as it goes, so a crash repeats only the one in flight."""

from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from legends.common.faults import LegendsError, UnfinishedError
from legends.common.prose import several
from legends.mail.login import ServerError
from legends.mail.outbox.carriers import Carrier, RefusedError
from legends.mail.outbox.composing import Composer
from legends.mail.outbox.owed import queue_what_is_owed
from legends.mail.outbox.queue import Outbox
from legends.mail.status import undelivered
from legends.service.game import Game
from legends.service.mail_settings import is_address
from legends.service.players.passwords import hash_password, make_password
from legends.store import accounts
from legends.store.mail import outbox as mail_outbox
from legends.store.mail import week as mail_week
from legends.store.mail.outbox import Outgoing, State
from legends.store.mail.week import Outage

# A mail that is put off for this long, and this often, has failed.
_PATIENCE, _ATTEMPTS = timedelta(days=5), 10


@dataclass
class Sent:
    count: int = 0
    failed: list[str] = field(default_factory=list)  # for good, each in words
    put_off: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        return ([f"Sent {several(self.count, 'mail')}."] if self.count else []) + self.failed

    def raise_if_unfinished(self) -> None:
        if self.put_off:
            again = "What is unsent stays queued for the next `mail send` or `tick`."
            raise UnfinishedError("\n".join([*self.put_off, again]))


def send(game: Game, carrier: Carrier, now: datetime, again: bool = False) -> Sent:
    """With `again`, mail that failed or bounced is tried once more."""
    sent, composer = Sent(), Composer(game, carrier.eight_bit)
    with game.lock("mail send"), closing(carrier):
        with game.writing("mail send") as db:
            for mail in undelivered(Outbox(game, now)) if again else []:
                mail_outbox.mark(db, mail.id, "queued")
            queue_what_is_owed(Outbox(game, now))
            waiting = mail_outbox.in_state(db, "queued")
        try:
            for mail in waiting:
                carrier.open()
                state, trouble = _deliver(composer, carrier, mail, now)
                words = f"The {mail.kind} to {mail.recipient}"
                if state == "sent":
                    sent.count += 1
                elif state == "failed":
                    sent.failed.append(f"{words} failed: {trouble}")
                else:
                    sent.put_off.append(f"{words} was put off: {trouble}")
        except ServerError as error:
            sent.put_off.append(str(error))
            with game.writing("mail send") as db:
                mail_week.begin_outage(db, Outage("send", now, str(error)))
        except LegendsError as error:  # the database, with some mail already gone
            sent.put_off.append(str(error))
        else:
            with game.writing("mail send") as db:
                mail_week.end_outage(db, "send")
    return sent


def _deliver(
    composer: Composer, carrier: Carrier, mail: Outgoing, now: datetime
) -> tuple[State, str | None]:
    game = composer.game
    password = make_password() if mail.kind == "welcome" else None
    hashed = hash_password(password) if password else None
    # Stored first: on a disk that refuses writes, the mail would go again at every tick.
    with game.writing("mail send") as db:
        mail_outbox.count_attempt(db, mail.id)
        if hashed:  # once the mail may have gone, its password must work
            mail_outbox.save_password(db, mail.id, hashed)
    state, trouble = _attempt(composer, carrier, mail, password)
    if state == "queued" and mail.attempts >= _ATTEMPTS and now - mail.queued_at > _PATIENCE:
        state = "failed"
    with game.writing("mail send") as db:
        mail_outbox.mark(db, mail.id, state, trouble)
        if hashed and mail.player and state == "sent":
            accounts.set_password_hash(db, mail.player, hashed)
        elif hashed:
            mail_outbox.forget_password(db, hashed)
    return state, trouble


def _attempt(
    composer: Composer, carrier: Carrier, mail: Outgoing, password: str | None
) -> tuple[State, str | None]:
    if not is_address(mail.recipient):
        return "failed", "that is no address that mail can be sent to."
    try:
        message = composer.compose(mail, password)
    except Exception as error:  # even a bug in one player's report must not hold up the others
        return "queued", f"it could not be put together ({type(error).__name__}: {error})."
    try:
        carrier.carry(message, f"{mail.id:06}-{mail.kind}-{mail.message_id[1:7]}")
    except RefusedError as refusal:
        words = str(refusal).replace(password, "***") if password else str(refusal)
        return "failed" if refusal.permanent else "queued", words
    return "sent", None
