"""FORGOT: a new password, which changes nothing until it is used."""

from datetime import timedelta

from legends.service.notices.of_players import NewPassword
from legends.service.notices.queue import Outbox
from legends.store import accounts
from legends.store import outbox as stored


def forgot(outbox: Outbox, player: int) -> str:
    """Anyone may ask, so the words are the same whatever comes of it."""
    game = outbox.game
    with game.writing("mail") as db:
        if holder := game.players().get(player):
            earlier = stored.of_kind(db, NewPassword.kind, player, accounts.tenures(db)[player])
            if not earlier or outbox.now - earlier[-1].queued_at >= timedelta(days=1):
                outbox.tell(holder, NewPassword())
    return (
        f"A new password for player {player} goes to the address on record, unless one has gone in "
        "the last day. Nothing changes until it is used. If none comes, write to the GM."
    )
