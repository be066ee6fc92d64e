"""Takes the orders of a player who has signed in, if they are in time, and words the receipt."""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from legends.common.faults import RequestError
from legends.common.prose import several, shorten
from legends.language.sections import Line, same_game
from legends.service.club.presence import covered
from legends.service.deadlines.coming import coming_deadline, in_words
from legends.service.deadlines.timing import Timing, open_turn, timing
from legends.service.game import Game
from legends.service.orders.showing import added, dropped_words, held_lines
from legends.service.orders.submitting import Origin, stored_orders, submit
from legends.store import restores
from legends.world.world import Player


class SentOrders(NamedTuple):
    """What a player sent, as a door read it. It holds no password."""

    player: int
    lines: Sequence[Line]
    origin: Origin
    arrived: datetime
    turn: int | None = None  # what its TURN and GAME lines name
    game: str | None = None
    has_orders: bool = True  # False if the lines are only talk, which replaces no stored orders
    has_unread: bool = False  # whether the door passed over something that may have been orders
    adds: bool = False  # ADD: the lines go below the stored ones


class Receipt(NamedTuple):
    headline: str
    notes: Sequence[str] = ()
    forecast: str = ""  # for the player's eyes only
    stands: bool = False  # whether these are now the player's orders
    puzzling: bool = False  # orders may have gone unread, so the GM should see what was sent


def receive(game: Game, sent: SentOrders, now: datetime) -> Receipt:
    """The turn cannot be run between judging the orders to be in time and storing them."""
    with game.writing("submit"):
        title, player, lines = game.present().name, game.player(sent.player), sent.lines
        if sent.game is not None and not same_game(sent.game, title):
            why = f'they are for the game "{shorten(sent.game)}", and this is "{title}".'
            return not_stored(player, f"{why} Mend the GAME line.")
        turn, warning = _timing(game, player.id, sent.turn, sent.arrived, now)
        if turn is None:
            return not_stored(player, warning)
        who, earlier = player.label, stored_orders(game, player.id, turn)
        this = "this mail" if sent.origin.source == "mail" else "what you sent"
        if not sent.has_orders and not earlier and player.id in covered(game, now):
            return unchanged(player)
        if not sent.has_orders and earlier and earlier.lines:
            return Receipt(
                f"{who}: {this} holds no orders, so your {several(len(earlier.lines), 'line')} "
                f"for turn {turn} still stand. To give no orders instead, send the one order WAIT."
            )
        if not lines and sent.has_unread:
            return not_stored(player, "none could be read.", puzzling=True)
        held = held_lines(game, player.id, turn)
        try:
            lines = added(held, lines) if sent.adds else lines
        except RequestError as error:
            return not_stored(player, str(error))
        orders = {player.id: lines}
        stored = submit(game, sent.origin, orders, arrived=sent.arrived, turn=turn)[player.id]
        if not stored.stands:
            why = "since others arrived after them."
            return Receipt(f"{who}: these orders for turn {turn} do NOT stand, {why}")
        headline = f"{who}: {several(len(lines), 'line')} stored for turn {turn} of {title}."
        empty = f"{this.capitalize()} holds no orders. If it was meant to, send them as text."
        notes = [
            empty * (not lines),
            warning,
            _repeated(held, sent.lines) if sent.adds else "",
            _deadline(game, now) if turn == open_turn(game) else "",
        ]
        headline += (
            adding(len(held), len(sent.lines)) if sent.adds else stored.replacing(len(lines))
        )
        return Receipt(headline, notes, dropped_words(held, lines) + stored.forecast, stands=True)


def adding(held: int, more: int) -> str:
    return f" This adds {several(more, 'line')} below your {held:,}."


def _repeated(held: Sequence[Line], more: Sequence[Line]) -> str:
    """Someone who mends a mail's message and sends it again sends its ADD again too."""
    had = {line.text.casefold() for line in held}
    if not (again := [line.text for line in more if line.text.casefold() in had]):
        return ""
    return (
        f'Warning: {len(again):,} of these, such as "{shorten(again[0], 80)}", you had already '
        "stored, and each will run again. If that is wrong, send all your orders without ADD."
    )


def unchanged(player: Player) -> Receipt:
    return Receipt(f"{player.label}: your stored orders are as they were.")


def not_stored(player: Player, why: str, puzzling: bool = False) -> Receipt:
    notes = ["Any orders that you sent before still stand."]
    return Receipt(f"{player.label}: your orders are NOT stored: {why}", notes, puzzling=puzzling)


def _deadline(game: Game, now: datetime) -> str:
    deadline = coming_deadline(game, now)
    if deadline is None or deadline.due <= now:
        return ""
    return f"You may send new orders until {in_words(deadline.due, game.settings.deadline)}."


def _timing(game: Game, player: int, named: int | None, arrived: datetime, now: datetime) -> Timing:
    """As `timing`, which it is in any game that has caught up since it was restored.

    Until then the mailbox is read again from where the backup left off, so mail with no TURN line
    may be for a later turn.
    """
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
