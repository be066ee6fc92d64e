"""Which turn orders with no TURN line are for, in a game that was restored from a backup.

The mailbox is read again from where the backup left off, and may hold mail for later turns.
"""

from bisect import bisect_left
from datetime import datetime

from legends.service.deadlines.coming import coming_deadline
from legends.service.deadlines.timing import Timing, open_turn, timing
from legends.service.game import Game
from legends.service.orders.submitting import stored_orders
from legends.store import restores


def timing_for(
    game: Game, player: int, named: int | None, arrived: datetime, now: datetime
) -> Timing:
    """As `timing`, which it is in any game that has caught up since it was restored."""
    with game.reading() as db:
        restore = restores.last_restore(db)
    usual = timing(game, named, arrived, now)
    if restore is None or named is not None or game.present().winners:
        return usual
    is_old, coming = arrived < restore.restored_at, open_turn(game)
    if not is_old and coming > restore.turn:
        return usual
    meant = restore.turn + bisect_left(restore.lost, arrived)
    why = "the game has been restored from a backup"
    if is_old and not restore.is_sure:
        deadline = coming_deadline(game, now) if meant == coming else None
        if stored_orders(game, player, meant) or (deadline and arrived > deadline.due):
            cure = "If they are still wanted, send them again with a TURN line."
            return Timing(None, f"{why}, and it is not known which turn they were for. {cure}")
    if meant < coming:
        return Timing(None, f"{why}, and turn {meant}, which they were for, was run without them.")
    if meant == restore.turn and (restore.is_sure or not is_old or usual.turn is None):
        return usual
    cure = "If they are for another, send them again with a TURN line."
    return Timing(meant, f"Warning: {why}. These are taken to be for turn {meant}. {cure}")
