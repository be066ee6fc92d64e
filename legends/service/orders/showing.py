"""SHOW, and ADD: a player's orders as they are stored."""

from collections.abc import Sequence
from datetime import UTC, datetime

from legends.common import limits
from legends.common.prose import several
from legends.language.sections import Line, below
from legends.service.club.absence import presence
from legends.service.club.absence.standing import as_lines, dropped, standing_orders
from legends.service.club.faults import RequestError
from legends.service.game import Game
from legends.service.orders.submitting import forecast_words, stored_orders


def held_lines(game: Game, player: int, turn: int) -> list[Line]:
    """The orders stored for that turn, or else the standing orders."""
    if stored := stored_orders(game, player, turn):
        return stored.lines
    return as_lines(standing_orders(game).get(player, []))


def added(held: Sequence[Line], more: Sequence[Line]) -> list[Line]:
    if len(held) + len(more) > limits.ORDERS:
        raise RequestError(f"they would pass the limit of {limits.ORDERS:,} orders. Send fewer.")
    if sum(len(line.text) for line in (*held, *more)) > limits.ORDER_FILE_BYTES:
        most = limits.ORDER_FILE_BYTES // limits.MEGABYTE
        raise RequestError(f"they would pass the limit of {most} MB of orders. Send fewer.")
    return below(held, more)


def dropped_words(held: Sequence[Line], lines: Sequence[Line]) -> str:
    gone = dropped(held, lines)
    head = "These standing orders are dropped. To keep one, send it again with its @, under ADD."
    return "\n".join([head, *(f"  - {text}" for text in gone)]) + "\n\n" if gone else ""


def show(game: Game, player: int, turn: int, forecast: str = "") -> str:
    """The lines as they could be sent again, and their `forecast` or else a fresh one."""
    stored, lines = stored_orders(game, player, turn), held_lines(game, player, turn)
    head = f"Your {several(len(lines), 'line')} for turn {turn}:"
    if not stored:
        head = f"You have sent no orders for turn {turn}."
        if player in presence.away_in(game, turn, datetime.now(UTC)):
            return f"{head} You are away, so the autoplayer will stand in.\n"
        if not lines:
            return f"{head}\n"
        head += " Unless you do, these standing orders will run:"
    forecast = forecast or forecast_words(game, player, lines, turn)[0]
    return "\n".join([head, "", *(f"  {line.text}" for line in lines), "", forecast])
