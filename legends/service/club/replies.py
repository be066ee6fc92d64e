"""A plain reply to a message: whom it goes back to."""

from collections.abc import Sequence
from typing import NamedTuple

from legends.common.faults import RequestError
from legends.language.sections import Block, Line
from legends.records import GM, Outgoing
from legends.service.accounts.passwords import is_on_record
from legends.service.club import gm_inbox
from legends.service.club.messages import TEXT_KEY, send
from legends.service.game import Game
from legends.service.notices.queue import Outbox


class Thread(NamedTuple):
    text: int  # the one that is answered
    replier: int  # 0 for the GM


def thread_of(game: Game, named: Sequence[Outgoing], sender: str | None) -> Thread | None:
    """`named` are our mails whose tokens the reply holds. It must come from their recipient."""
    if not (named and sender and (key := named[-1].once) and key.startswith(TEXT_KEY)):
        return None
    mail, text = named[-1], int(key.split("/")[1])
    if mail.player is None:
        is_gm = sender.lower() == (game.settings.mail.gm or "").lower()
        return Thread(text, GM) if is_gm else None
    with game.reading():
        player, tenure = game.players().get(mail.player), game.tenure(mail.player)
    if tenure == mail.tenure and is_on_record(sender, player):
        return Thread(text, mail.player)
    return None


def reply(outbox: Outbox, thread: Thread, text: str, withheld: Sequence[int] = ()) -> str:
    """The text has been screened. It goes to the writer alone, whoever else read the message."""
    try:
        if thread.replier == GM:
            return gm_inbox.answer(outbox, thread.text, text)
        answered = gm_inbox.find(outbox.game, thread.text)
        if gm_inbox.has_left(outbox.game, answered):
            raise RequestError(
                f"the person who wrote as {answered.name} has left the game. To write to "
                "anyone else, send a MESSAGE under your PLAYER line."
            )
        lines = tuple(Line(*each) for each in enumerate(text.split("\n"), 1))
        block = Block(0, "MESSAGE", str(answered.writer or "gm"), lines, withheld=tuple(withheld))
        return send(outbox, thread.replier, block, may_repeat=True)
    except RequestError as error:
        return f"Your reply is NOT passed on: {error}"
