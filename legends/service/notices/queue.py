"""Queues a notice on each channel that reaches its recipient and may carry it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from legends.common.prose import several, shorten
from legends.service.game import Game
from legends.service.notices.channels import Audience, Channel, Recipient, can_mail, channels
from legends.service.notices.notice import Notice, Privacy, paragraphs
from legends.store import outbox as stored
from legends.world.world import Player

NO_SERVER = "no server was set"  # the trouble of a notice that was queued then


@dataclass
class Outbox:
    game: Game
    now: datetime

    def tell(
        self,
        to: Recipient | None,
        notice: Notice,
        *,
        snapshot: int | None = None,  # the running of a turn that it lapses with
        once: str | None = None,  # names a notice that no channel may have twice
        thread: Sequence[str] = (),  # the ids of the messages that it answers
        by: Channel | None = None,  # or else every channel
    ) -> bool:
        """Whether it was queued. A Player's notice follows their address, and lapses with them."""
        if to is None or (to is Audience.CLUB and notice.privacy is not Privacy.PUBLIC):
            return False
        game, player, queued = self.game, to.id if isinstance(to, Player) else None, False
        for channel in [by] if by else channels(game):
            address = channel.address(to)
            may_carry = channel.is_trusted or notice.privacy is not Privacy.SECRET
            if not (address and may_carry):
                continue
            with game.writing("mail") as db:
                if once and stored.was_queued(db, once, channel.name):
                    continue
                body = notice.body(game) if channel.is_trusted else notice.brief(game)
                if cap := notice.cap:
                    since = self.now - cap.window
                    had = stored.count_since(db, channel.name, notice.kind, address, since)
                    if had >= cap.most:
                        continue
                    if had == cap.most - 1 and cap.warning:
                        body = paragraphs(body, cap.warning)
                stored.add(
                    db,
                    channel=channel.name,
                    kind=notice.kind,
                    recipient=address,
                    subject=shorten(notice.subject(game), 200),
                    body=body,
                    message_id=channel.new_message_id(),
                    queued_at=self.now,
                    thread=list(thread),
                    player=player,
                    tenure=game.tenure(player) if player else None,
                    snapshot=snapshot,
                    once=once,
                    trouble=None if channel.is_set_up() else NO_SERVER,
                )
                queued = True
        return queued


def queued_for(game: Game, count: int) -> str:
    """What the GM is told of a notice for that many players."""
    if not can_mail(game):
        return "No mail server is set, so no mail goes to the players. Tell them yourself."
    return f"Mail is queued for {several(count, 'player')}."
