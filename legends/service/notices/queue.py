"""Queues the game's mail, and caps what any one address is sent."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from legends.common.prose import several, shorten
from legends.service.game import Game
from legends.service.notices.texts import paragraphs
from legends.store import accounts
from legends.store.mail import outbox as mail_outbox
from legends.store.mail.outbox import MailKind
from legends.world.world import Player

NOWHERE = "legends.invalid"  # for a game with no address; by RFC 2606 it is no one's domain
NO_SERVER = "no server was set"  # the trouble of a mail that was queued then

# An auto-reply that does not say what it is would otherwise be answered for ever. The counts are
# apart, so that mail forged in a player's name cannot use up the player's receipts.
CAPS: dict[MailKind, tuple[int, timedelta]] = {
    "receipt": (20, timedelta(hours=1)),
    "notice": (20, timedelta(hours=1)),
    "refusal": (8, timedelta(days=1)),
    "resend": (5, timedelta(days=1)),
    "link": (5, timedelta(hours=1)),
}
_LAST: dict[MailKind, str] = {
    "receipt": "That is many mails in an hour, so the next may get no receipt. "
    "Its orders will still be stored.",
    "refusal": "No more mails like this one will be sent to this address today.",
}


@dataclass
class Outbox:
    game: Game
    now: datetime
    shunned: str | None = None  # a stranger whose mail was marked as spam, and gets no answer

    def post(
        self,
        kind: MailKind,
        to: Player | str | None,
        subject: str,
        body: str = "",
        *,
        thread: Sequence[str] = (),  # Message-IDs, ending with the one that it answers
        snapshot: int | None = None,
        once: str | None = None,
    ) -> bool:
        """Whether it was queued. Mail for a Player follows their address, and lapses with them."""
        player = to.id if isinstance(to, Player) else None
        recipient = to.email if isinstance(to, Player) else to
        if not recipient or recipient == self.shunned:
            return False
        with self.game.writing("mail") as db:
            if kind in CAPS:
                most, window = CAPS[kind]
                left = most - mail_outbox.count_since(db, kind, recipient, self.now - window)
                if left <= 0:
                    return False
                if left == 1 and kind in _LAST:
                    body = paragraphs(body, _LAST[kind])
            domain = (self.game.settings.mail.address or NOWHERE).rpartition("@")[2]
            return mail_outbox.add(
                db,
                kind=kind,
                recipient=recipient,
                subject=shorten(subject, 200),
                body=body,
                message_id=f"<{secrets.token_hex(12)}@{domain}>",
                queued_at=self.now,
                thread=list(thread),
                player=player,
                tenure=accounts.tenures(db)[player] if player else None,
                snapshot=snapshot,
                once=once,
                trouble=None if self.game.settings.mail.smtp else NO_SERVER,
            )


def queued_for(game: Game, count: int) -> str:
    """What the GM is told of mail for that many players."""
    if game.settings.mail.smtp is None:
        return "No mail server is set, so no mail goes to the players. Tell them yourself."
    return f"Mail is queued for {several(count, 'player')}."
