"""SHOW, and ADD: a player's orders as they are stored."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from legends.common import limits
from legends.common.faults import LegendsError, RequestError, worded
from legends.common.prose import several
from legends.language.sections import Line, below
from legends.records import Submission
from legends.service.club import presence
from legends.service.club.standing_orders import as_lines, dropped, standing_orders
from legends.service.game import Game
from legends.service.orders.submitting import forecast_words, stored_orders
from legends.store import snapshots, submissions
from legends.world.world import Player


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


class Versions(NamedTuple):
    player: Player
    turn: int
    was_run: bool
    standing: Submission | None  # those that the turn ran, or will run
    every: list[Submission]  # in order of arrival


def order_versions(game: Game, number: int, turn: int | None = None) -> Versions:
    """For that turn, or else the coming one. One who has left can be looked up in their turns."""
    with game.reading() as db:
        first, last = game.first_turn(), game.present().turn
        turn = last + 1 if turn is None else turn
        if turn <= first:
            raise LegendsError(f"Turn {turn} took no orders. Give a turn from {first + 1} on.")
        every = submissions.versions(db, turn, number)
        if turn > last:
            standing = submissions.standing(db, turn, number).get(number)
            return Versions(game.player(number), turn, False, standing, every)
        snapshot = game.turn(turn).snapshot
        if not (player := snapshots.load_players(db, snapshot).get(number)):
            cure = worded("`legends status` lists the players.", page="Choose a later turn.")
            raise LegendsError(f"There was no player {number} in turn {turn}. {cure}")
        return Versions(player, turn, True, submissions.used_in(db, snapshot).get(number), every)
