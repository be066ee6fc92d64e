"""Sends the queue by every channel, and keeps the record of each attempt.

No lock on the game is held while a notice is made or carried, so each step looks at it afresh.
"""

from abc import abstractmethod
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from copy import copy
from datetime import datetime, timedelta
from threading import Thread
from typing import ClassVar

from legends.common.faults import LegendsError
from legends.common.prose import several
from legends.records import Outgoing, State
from legends.service.delivery.due import lapsed, queue_what_is_due
from legends.service.delivery.status import undelivered
from legends.service.folder.lock import BusyError, Lock
from legends.service.game import Game
from legends.service.notices.channels import Channel, Sent, channels
from legends.service.notices.notice import KINDS
from legends.service.notices.queue import Outbox
from legends.store import outages
from legends.store import outbox as stored

# A notice that is put off for this long, and this often, has failed.
_PATIENCE, _ATTEMPTS = timedelta(days=5), 10
GRACE = 2  # seconds that a command waits to hear how a text channel fared
_LOCK_PATIENCE = 15  # seconds that a channel's sending waits for the one before

_slow: set[Future[Sent]] = set()  # sendings that have outlasted the grace, and still go on


def send_notices(game: Game, now: datetime, again: bool = False) -> Sent:
    """By each channel that is set up. The trouble of one never stops the next."""
    sent = Sent()
    for channel in channels(game):
        try:
            if channel.is_set_up():
                sent.add(channel.send(now, again))
        except LegendsError as error:
            sent.put_off.append(str(error))
            sent.refusal = error
    return sent


class TextChannel(Channel):
    """Carries no file and makes no password, so it is never trusted. While down, it keeps all.

    It sends in a thread of its own, which a command leaves to finish if it is slow.
    """

    is_the_gms: ClassVar[bool] = True  # to mend, so that its trouble fails the GM's command

    @abstractmethod
    def carry(self, address: str, subject: str, body: str) -> None:
        """Raises LegendsError if it did not go."""

    def send(self, now: datetime, again: bool) -> Sent:
        if not waiting(self, now, again):
            note_outage(self.game, self.name, now, None)
            return Sent()
        twin = copy(self)  # with a game of its own, since the caller may close this one
        twin.game = Game(self.game.folder)
        twin.game.settings = self.game.settings
        worker = ThreadPoolExecutor(1, "notices")
        sending = worker.submit(twin._send_all, now)
        worker.shutdown(wait=False)
        # While one is slow no other is waited for, or fifty games would each add their wait.
        if wait([sending], 0 if _slow else GRACE).done:
            return sending.result()
        _slow.add(sending)
        sending.add_done_callback(_slow.discard)
        return Sent(others=[f"Still sending by {self.title}. `status` will show any trouble."])

    def _send_all(self, now: datetime) -> Sent:
        game, went, troubles = self.game, list[Outgoing](), list[str]()

        def send_to(address: str) -> None:
            """In their order, as far as the first that does not go."""
            try:
                for notice in queued:
                    if notice.recipient == address and begin(self, notice):
                        self.carry(address, notice.subject, notice.body)
                        finish(self, notice, None, "sent", None, now)
                        went.append(notice)
            except LegendsError as error:
                troubles.append(f"By {self.title} to {address}: {error}")

        lock = Lock(game.folder / f"{self.name}.lock", lambda: _LOCK_PATIENCE)
        with closing(game), suppress(BusyError), lock("mail send"):
            with game.reading() as db:
                queued = stored.in_state(db, self.name, "queued")
            addresses = {notice.recipient for notice in queued}
            senders = [Thread(target=send_to, args=[address]) for address in addresses]
            for sender in senders:
                sender.start()
            for sender in senders:
                sender.join()
            note_outage(game, self.name, now, " ".join(sorted(troubles)) or None)
        words = [f"Sent {several(len(went), self.noun)} by {self.title}."] if went else []
        return Sent(others=words, put_off=troubles if self.is_the_gms else [])


def waiting(channel: Channel, now: datetime, again: bool = False) -> list[Outgoing]:
    """Queues what is due, and gives all that is queued. `again` requeues what never arrived."""
    with channel.game.writing("mail send") as db:
        for notice in undelivered(channel) if again else []:
            stored.mark(db, notice.id, "queued")
        queue_what_is_due(Outbox(channel.game, now), channel)
        return stored.in_state(db, channel.name, "queued")


def begin(channel: Channel, notice: Outgoing, hashed: str | None = None) -> bool:
    """Whether the notice may still go as it is. `hashed` is of the password in it.

    The attempt is stored first: on a disk that refuses writes, it would go again at every tick.
    """
    game = channel.game
    with game.writing("mail send") as db:
        if stored.by_id(db, notice.id).state != "queued" or lapsed(channel, [notice]):
            return False
        if notice.player and channel.address(game.player(notice.player)) != notice.recipient:
            return False
        stored.count_attempt(db, notice.id)
        if hashed:  # once it may have gone, its password must work
            stored.save_password(db, notice.id, hashed)
    return True


def finish(
    channel: Channel,
    notice: Outgoing,
    hashed: str | None,
    state: State,
    trouble: str | None,
    now: datetime,
) -> State:
    """Stores how an attempt ended, and gives the state that it leaves the notice in."""
    is_overdue = notice.attempts >= _ATTEMPTS and now - notice.queued_at > _PATIENCE
    if state == "queued" and is_overdue and notice.trouble:  # tries in an outage leave no trouble
        state = "failed"
    with channel.game.writing("mail send") as db:
        if stored.by_id(db, notice.id).state == "queued":  # or its bounce has come already
            stored.mark(db, notice.id, state, trouble)
        # While it was on its way, the position may have got another holder or password.
        if hashed and notice.player and state == "sent" and not lapsed(channel, [notice]):
            KINDS[notice.kind].password_went(channel.game, notice.player, hashed)
        elif hashed:
            stored.forget_password(db, hashed)
    return state


def note_outage(game: Game, job: str, now: datetime, trouble: str | None) -> None:
    """With no trouble, the outage is over."""
    with game.writing("mail fetch" if job == "fetch" else "mail send") as db:
        if trouble is None:
            outages.end_outage(db, job)
        else:
            outages.begin_outage(db, outages.Outage(job, now, trouble))
