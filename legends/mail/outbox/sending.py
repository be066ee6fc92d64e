"""Mail as a channel. Each is marked as it goes, so a crash repeats only the one in flight."""

from contextlib import closing, suppress
from datetime import datetime
from email.message import EmailMessage

from legends.common.faults import LegendsError
from legends.common.prose import several
from legends.mail.login import ServerError
from legends.mail.outbox.allowance import Allowance
from legends.mail.outbox.carriers import Folder, Smtp
from legends.mail.outbox.composing import NOWHERE, compose
from legends.mail.outbox.refusals import RefusedError
from legends.records import Outgoing, State
from legends.service.accounts.passwords import hash_password, make_password
from legends.service.delivery.sending import begin, finish, note_outage, waiting
from legends.service.delivery.sign_in_notices import Welcome
from legends.service.folder.mail_settings import is_address
from legends.service.game import Game
from legends.service.mail_records import in_rotation, tell_of_refused_account
from legends.service.notices.channels import Audience, Channel, Recipient, Sent
from legends.service.notices.notice import KINDS
from legends.service.notices.of_turns import Report
from legends.service.notices.queue import Outbox
from legends.service.scheduler.digest import Digest, queue_digest
from legends.world.world import Player

_Ending = tuple[State, str | None]  # and the trouble, if there was any
_FIRST = Welcome.kind, Report.kind  # a first report is of no use without the welcome's password


class _LimitError(Exception):
    """The provider's limit is reached. It is no fault, and the rest go with a later command."""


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


def send(game: Game, carrier: Smtp | Folder, now: datetime, again: bool = False) -> Sent:
    """With `again`, mail that failed or bounced is tried once more."""
    with game.outbox_lock("mail send"), closing(carrier):
        return _Sending(game, carrier, now).send_all(again)


class _Sending:
    def __init__(self, game: Game, carrier: Smtp | Folder, now: datetime) -> None:
        self.game, self.carrier, self.now = game, carrier, now
        self.channel, self.sent = Mail(game), Sent()
        self.allowance = None
        if isinstance(carrier, Smtp) and (carrier.server.per_minute or carrier.server.per_day):
            self.allowance = Allowance(carrier.server, game.folder)

    def send_all(self, again: bool) -> Sent:
        game, channel, now = self.game, self.channel, self.now
        mails = in_rotation(channel, waiting(channel, now, again))
        if self.allowance:
            mails.sort(key=lambda mail: mail.kind not in _FIRST)
        try:
            tried = {mail.id for mail in mails if self._deliver_or_blame(mail)}
            if len(tried) < len(mails):  # the game changed meanwhile, so others may be due
                for mail in waiting(channel, now):
                    if mail.id not in tried:
                        self._deliver_or_blame(mail)
            note_outage(game, Mail.name, now, None)
            if queue_digest(Outbox(game, now)):
                for mail in waiting(channel, now):
                    if mail.kind == Digest.kind:
                        self._deliver_or_blame(mail)
        except _LimitError as limit:
            left = several(len(waiting(channel, now)), "mail")
            self.sent.others.append(f"{left} will go later: the provider is kept to {limit}.")
            if self.sent.count:
                note_outage(game, Mail.name, now, None)
        except LegendsError as error:  # the server, or the database with some mail already gone
            self.sent.put_off.append(str(error))
            if isinstance(error, ServerError):
                note_outage(game, Mail.name, now, str(error))
            if isinstance(error, _AccountError):
                with suppress(ServerError, _LimitError):  # or else it goes when the rest do
                    for alarm in tell_of_refused_account(channel, now):
                        self._try_another(alarm, error)
        return self.sent

    def _deliver_or_blame(self, mail: Outgoing) -> bool:
        """A refusal in unknown words is the mail's own if the server takes one for someone else."""
        try:
            return self._deliver(mail)
        except _AccountError as error:
            queued = waiting(self.channel, self.now) if error.doubted else []
            others = (each for each in queued if each.recipient != mail.recipient)
            other = min(others, key=lambda each: each.attempts, default=None)
            if not (other and self._try_another(other, error)):
                raise
            return True

    def _try_another(self, other: Outgoing, error: _AccountError) -> bool:
        """Whether it went, and so showed the mail that was refused to be at fault."""
        before = self.sent.count
        self._deliver(other)
        if self.sent.count == before or not error.doubted:
            return False
        mail, words = error.doubted
        self._finish(mail, None, "failed", words)
        return True

    def _deliver(self, mail: Outgoing) -> bool:
        """False if the mail has lapsed, or its player has moved, since it was listed."""
        self.carrier.open()
        if not self.allowance:
            return self._attempt(mail)
        if limit := self.allowance.take(mail.kind in _FIRST):
            raise _LimitError(limit)
        before = self.sent.count
        try:
            return self._attempt(mail)
        finally:
            if self.sent.count == before:
                self.allowance.give_back()

    def _attempt(self, mail: Outgoing) -> bool:
        password = make_password() if KINDS[mail.kind].has_password else None
        hashed = hash_password(password) if password else None
        made = self._make(mail, password)
        if not begin(self.channel, mail, hashed):
            return False
        try:
            state, trouble = made if isinstance(made, tuple) else self._carry(mail, made, password)
        except _ClosedError:  # it never gives up over an outage
            finish(self.channel, mail._replace(attempts=0), hashed, "queued", None, self.now)
            raise
        self._finish(mail, hashed, state, trouble)
        return True

    def _finish(self, mail: Outgoing, hashed: str | None, state: State, why: str | None) -> None:
        state = finish(self.channel, mail, hashed, state, why, self.now)
        words = f"The {mail.kind} to {mail.recipient}"
        if state == "sent":
            self.sent.count += 1
        elif state == "failed":
            self.sent.failed.append(f"{words} failed: {why}")
        else:
            self.sent.put_off.append(f"{words} was put off: {why}")

    def _make(self, mail: Outgoing, password: str | None) -> EmailMessage | _Ending:
        if not is_address(mail.recipient):
            return "failed", "that is no address that mail can be sent to."
        try:
            return compose(self.game, mail, password, self.carrier.eight_bit)
        except Exception as error:  # even a bug in one player's report must not hold up the others
            return "queued", f"it could not be put together ({type(error).__name__}: {error})."

    def _carry(self, mail: Outgoing, message: EmailMessage, password: str | None) -> _Ending:
        try:
            self.carrier.carry(message, f"{mail.id:06}-{mail.kind}-{mail.message_id[1:7]}")
        except RefusedError as refusal:
            words = str(refusal).replace(password, "***") if password else str(refusal)
            if refusal.of_server:
                raise _ClosedError(f"The mail server takes no mail just now: {words}") from None
            if refusal.of_account:
                error = _AccountError(
                    f"The mail server refuses the game's account: {words.rstrip('.')}. "
                    "All mail stays queued. Wait if a quota is spent; otherwise ask the provider "
                    "to lift the block."
                )
                error.doubted = (mail, words) if refusal.in_doubt else None
                raise error from None
            return "failed" if refusal.permanent else "queued", words
        return "sent", None
