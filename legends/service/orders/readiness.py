"""Whether the coming turn may be run: the game goes on, and enough orders have been stored."""

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from legends.common.faults import LegendsError, worded
from legends.common.prose import listing
from legends.service.club.automation import automated
from legends.service.deadlines.coming import coming_deadline
from legends.service.folder.lock import BusyError
from legends.service.folder.waiting_orders import are_waiting, wait_for
from legends.service.game import Game
from legends.store import submissions
from legends.world.world import Player

FORCE_CURE = "Look for the orders, or run the turn without them with --force."


class MissingOrdersError(LegendsError):
    """So many players have sent nothing that something has probably gone wrong."""


def refuse_if_over(game: Game) -> None:
    if winners := game.winners():
        cure = worded("take it back with `legends undo`", page="the GM can undo it")
        raise LegendsError(
            f"The game is over: {listing(winners)} won it in turn {game.present().turn}. "
            f"To play that turn again, {cure}."
        )


def refuse_if_too_few(game: Game, senders: Collection[int], scheduled: bool) -> None:
    """Too few is no one, or under half of those who sent orders last turn.

    A first turn has no last turn, so if it is `scheduled`, all who have an address are expected.
    The autoplayer's own positions count neither way, or they would hide the silence of the rest.
    Nor do players who own nothing.
    """
    with game.reading() as db:
        standing, players = game.turns(), game.players()
        people = players.keys() - automated(game).keys()
        if not people.issubset(senders):  # only then is it worth loading the world
            people -= game.players_out()
        usual = sorted(submissions.senders(db, standing[-1].snapshot) & people)
    turn = standing[-1].turn + 1
    tick = 'Look for the orders, or tick "Run even if most have sent nothing".'
    cure = worded(FORCE_CURE, page=tick)

    def expect(expected: list[Player], who: str, ending: str = "") -> None:
        missing = [player.label for player in expected if player.id not in senders]
        if len(missing) * 2 > len(expected):
            count = f"{len(missing)} of the {len(expected)}"
            raise MissingOrdersError(f"{count} {who} for turn {turn}: {listing(missing)}.{ending}")

    if scheduled and len(standing) == 1:
        by_mail = [players[n] for n in sorted(people) if players[n].email]
        expect(by_mail, "who play by mail sent no orders")
    if not senders or (people and people.isdisjoint(senders)):
        raise MissingOrdersError(f"No one has sent orders for turn {turn}. {cure}")
    expect([players[n] for n in usual], "who sent orders last turn sent none", f" {cure}")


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
