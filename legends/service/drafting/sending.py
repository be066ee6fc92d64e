"""Sends the order text of a player who has signed in."""

from datetime import datetime
from hashlib import sha256
from typing import NamedTuple

from legends.service.drafting.drafts import StaleError
from legends.service.drafting.typed import read_typed
from legends.service.game import Game
from legends.service.orders.receiving import Receipt, SentOrders, receive
from legends.service.orders.submitting import Origin, stored_orders


class Sent(NamedTuple):
    """The orders that count."""

    mark: str  # tells one sending from another, and nothing of what other players have sent
    at: datetime
    source: str
    lines: list[str]


def sent_orders(game: Game, player: int, turn: int | None = None) -> Sent | None:
    stored = stored_orders(game, player, turn)
    if stored is None:
        return None
    lines = [line.text for line in stored.lines]
    mark = sha256(repr((stored.received_at, lines)).encode()).hexdigest()[:16]
    return Sent(mark, stored.received_at, stored.source, lines)


def send_text(game: Game, player: int, text: str, now: datetime) -> Receipt:
    """An empty text replaces nothing: it is more likely a slip than a wish to stand still."""
    return receive(game, _orders(player, text, now)._replace(has_orders=bool(text.strip())), now)


def send_in_place_of(
    game: Game, player: int, text: str, now: datetime, turn: int, seen: str | None
) -> Receipt:
    """Raises StaleError unless the orders that stand for that turn are those marked `seen`."""
    orders = _orders(player, text, now)
    with game.atomically("submit"):
        sent = sent_orders(game, player, turn)
        if sent and sent.mark != seen:
            raise StaleError("Other orders of yours have arrived meanwhile. Nothing was sent.")
        return receive(game, orders._replace(turn=orders.turn or turn), now)


def _orders(player: int, text: str, now: datetime) -> SentOrders:
    typed = read_typed(text, player)
    origin = Origin(f"player {player} on the web", "web", typed.text)
    return SentOrders(player, typed.lines, origin, now, typed.turn, typed.game)
