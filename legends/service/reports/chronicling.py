"""The chronicle of a game that has ended, which anyone may read."""

from threading import Lock
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from legends.service.game import Game

if TYPE_CHECKING:
    from legends.present.blocks import Report

# It reads every turn, so it is made once for each ending. Those who ask meanwhile wait for it.
_MADE: "WeakKeyDictionary[Game, tuple[int, Report]]" = WeakKeyDictionary()
_MAKING = Lock()


def chronicle_of(game: Game, turn: int) -> "Report | None":
    """None unless the game is over, and ended with that turn."""
    from legends.present.chronicle.report import chronicle  # slow to import

    with game.reading():
        present, stored = game.present(), game.turns()
        if not present.winners or turn != stored[-1].turn:
            return None
        with _MAKING:
            if game not in _MADE or _MADE[game][0] != present.id:
                last = game.record()
                if not last.world.winners:
                    return None
                _MADE[game] = present.id, chronicle(last, (game.record(t.turn) for t in stored))
            return _MADE[game][1]
