"""Lets orders that came in time go ahead of the turn."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from legends.service.deadlines.coming import coming_deadline
from legends.service.folder.lock import BusyError
from legends.service.folder.waiting_orders import are_waiting, wait_for
from legends.service.game import Game


@contextmanager
def after_waiting_orders(game: Game) -> Iterator[None]:
    """The game's lock, at a moment when no orders that came in time are waiting for it.

    In time is by the deadline, or before the lock was first had. So later ones hold up nothing.
    """
    first = give_up = None
    while True:
        with game.lock("run"):
            first = first or datetime.now(UTC)
            deadline = coming_deadline(game, first)
            until = max(first, deadline.due) if deadline else first
            if not are_waiting(game.folder, until):
                yield
                return
        give_up = give_up or time.monotonic() + game.settings.wait_seconds
        if time.monotonic() >= give_up or not wait_for(game.folder, until, give_up):
            raise BusyError(
                "Orders that came in time are still being stored, so the turn has not been run. "
                "Try again in a moment. If this goes on, a `legends submit`, `mail` or `serve` "
                "has hung: end it."
            )
