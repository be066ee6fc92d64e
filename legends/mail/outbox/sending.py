"""Mail as a channel. Each is marked as it goes, so a crash repeats only the one in flight."""

from contextlib import closing, suppress
from datetime import datetime
from email.message import EmailMessage

from legends.common.faults import LegendsError
from legends.mail.login import ServerError
from legends.mail.outbox.carriers import Carrier, Smtp
from legends.mail.outbox.composing import NOWHERE, compose
from legends.mail.outbox.refusals import RefusedError
from legends.records import Outgoing, State
from legends.service.accounts.passwords import hash_password, make_password
from legends.service.delivery.received import note_outage
from legends.service.delivery.sending import (
    begin,
    finish,
    in_rotation,
    tell_of_refused_account,
    waiting,
)
from legends.service.folder.mail_settings import is_address
from legends.service.game import Game
from legends.service.notices.channels import Audience, Channel, Recipient, Sent
from legends.service.notices.for_gm import Digest
from legends.service.notices.notice import KINDS
from legends.service.notices.queue import Outbox
from legends.service.scheduler.digest import queue_digest
from legends.world.world import Player

_Ending = tuple[State, str | None]  # and the trouble, if there was any


class _ClosedError(ServerError):
    """The server certainly did not take the mail, and will take no other just now."""


class _AccountError(_ClosedError):
    """The server will take no mail from the game's account."""

    doubted: tuple[Outgoing, str] | None = None  # the mail and the answer, if it may be to blame


class Mail(Channel):
    name, noun, is_trusted = "mail", "mail", True

    def is_set_up(self) -> bool:
        return self.game.settings.mail.smtp is not None

    def address(self, to: Recipient) -> str | None:
        if isinstance(to, Audience):
            return self.game.settings.mail.gm if to is Audience.GM else None
        return to.email if isinstance(to, Player) else to

    def reaches(self, player: Player) -> bool:
        return is_address(player.email or "")

    def new_message_id(self) -> str:
        domain = (self.game.settings.mail.address or NOWHERE).rpartition("@")[2]
        return f"<{super().new_message_id()}@{domain}>"

    def send(self, now: datetime, again: bool) -> Sent:
        return send(self.game, Smtp(self.game.settings.mail, self.game.folder), now, again)


def send(game: Game, carrier: Carrier, now: datetime, again: bool = False) -> Sent:
    """With `again`, mail that failed or bounced is tried once more."""
    sent = Sent()
    with game.outbox_lock("mail send"), closing(carrier):
        mails = in_rotation(Mail(game), waiting(Mail(game), now, again))
        try:
            tried = {mail.id for mail in mails if _deliver_or_blame(game, carrier, mail, now, sent)}
            if len(tried) < len(mails):  # the game changed meanwhile, so others may be due
                for mail in waiting(Mail(game), now):
                    if mail.id not in tried:
                        _deliver_or_blame(game, carrier, mail, now, sent)
            note_outage(game, Mail.name, now, None)
            if queue_digest(Outbox(game, now)):
                for mail in waiting(Mail(game), now):
                    if mail.kind == Digest.kind:
                        _deliver_or_blame(game, carrier, mail, now, sent)
        except ServerError as error:
            sent.put_off.append(str(error))
            note_outage(game, Mail.name, now, str(error))
            if isinstance(error, _AccountError):
                with suppress(ServerError):  # if this is refused too, it goes when the rest do
                    for alarm in tell_of_refused_account(Mail(game), now):
                        _try_another(game, carrier, alarm, error, now, sent)
        except LegendsError as error:  # the database, with some mail already gone
            sent.put_off.append(str(error))
    return sent


def _deliver_or_blame(
    game: Game, carrier: Carrier, mail: Outgoing, now: datetime, sent: Sent
) -> bool:
    """A refusal in unknown words is the mail's own if the server takes one for someone else."""
    try:
        return _deliver(game, carrier, mail, now, sent)
    except _AccountError as error:
        queued = waiting(Mail(game), now) if error.doubted else []
        others = (each for each in queued if each.recipient != mail.recipient)
        other = min(others, key=lambda each: each.attempts, default=None)
        if not (other and _try_another(game, carrier, other, error, now, sent)):
            raise
        return True


def _try_another(
    game: Game, carrier: Carrier, other: Outgoing, error: _AccountError, now: datetime, sent: Sent
) -> bool:
    """Whether it went, and so showed the mail that was refused to be at fault."""
    before = sent.count
    _deliver(game, carrier, other, now, sent)
    if sent.count == before or not error.doubted:
        return False
    mail, words = error.doubted
    finish(Mail(game), mail, None, "failed", words, now)
    sent.failed.append(f"The {mail.kind} to {mail.recipient} failed: {words}")
    return True


def _deliver(game: Game, carrier: Carrier, mail: Outgoing, now: datetime, sent: Sent) -> bool:
    """False if the mail has lapsed, or its player has moved, since it was listed."""
    carrier.open()
    password = make_password() if KINDS[mail.kind].has_password else None
    hashed = hash_password(password) if password else None
    made = _make(game, carrier, mail, password)
    if not begin(Mail(game), mail, hashed):
        return False
    try:
        state, trouble = made if isinstance(made, tuple) else _carry(carrier, mail, made, password)
    except _ClosedError:
        finish(
            Mail(game), mail._replace(attempts=0), hashed, "queued", None, now
        )  # it never gives up
        raise
    state = finish(Mail(game), mail, hashed, state, trouble, now)
    words = f"The {mail.kind} to {mail.recipient}"
    if state == "sent":
        sent.count += 1
    elif state == "failed":
        sent.failed.append(f"{words} failed: {trouble}")
    else:
        sent.put_off.append(f"{words} was put off: {trouble}")
    return True


def _make(
    game: Game, carrier: Carrier, mail: Outgoing, password: str | None
) -> EmailMessage | _Ending:
    if not is_address(mail.recipient):
        return "failed", "that is no address that mail can be sent to."
    try:
        return compose(game, mail, password, carrier.eight_bit)
    except Exception as error:  # even a bug in one player's report must not hold up the others
        return "queued", f"it could not be put together ({type(error).__name__}: {error})."


def _carry(
    carrier: Carrier, mail: Outgoing, message: EmailMessage, password: str | None
) -> _Ending:
    try:
        carrier.carry(message, f"{mail.id:06}-{mail.kind}-{mail.message_id[1:7]}")
    except RefusedError as refusal:
        words = str(refusal).replace(password, "***") if password else str(refusal)
        if refusal.of_server:
            raise _ClosedError(f"The mail server takes no mail just now: {words}") from None
        if refusal.of_account:
            error = _AccountError(
                f"The mail server refuses the game's account: {words.rstrip('.')}. All mail stays "
                "queued. Wait if a quota is spent; otherwise ask the provider to lift the block."
            )
            error.doubted = (mail, words) if refusal.in_doubt else None
            raise error from None
        return "failed" if refusal.permanent else "queued", words
    return "sent", None
