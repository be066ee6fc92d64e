"""Sends a signed-in player's order text, and compares a draft with what was sent."""

from datetime import datetime
from difflib import SequenceMatcher
from hashlib import sha256
from typing import Literal, NamedTuple

from msgspec import Struct

from legends.common.faults import InputError
from legends.engine.lines.reading import read_order
from legends.language.words import Refusal
from legends.service.drafts.saving import StaleError, draft_file, load_draft
from legends.service.drafts.typed import Typed, read_typed
from legends.service.game import Game
from legends.service.orders.club_lines import CLUB_WORDS, take_section
from legends.service.orders.receiving import Receipt, SentOrders, not_stored, receive, unchanged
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
    """Does all that the text asks of the club too, as a mail would."""
    typed = read_typed(text, player)
    if why := _slip(game, typed):
        return not_stored(game.player(player), why)
    receipt = take_section(game, typed.section, _origin(typed), now)
    unheard = (each.word for each in typed.section.requests if each.word not in CLUB_WORDS)
    notes = [f"{word} works only by mail, and was not done." for word in unheard]
    only_asks = receipt.headline == unchanged(game.player(player)).headline
    return receipt._replace(notes=[*receipt.notes, *notes], stands=receipt.stands or only_asks)


def send_in_place_of(
    game: Game, player: int, text: str, now: datetime, turn: int, seen: str | None
) -> Receipt:
    """Raises StaleError unless the orders that stand for that turn are those marked `seen`."""
    typed = read_typed(text, player)
    named = typed.section.turn or turn
    orders = SentOrders(player, typed.lines, _origin(typed), now, named, typed.section.game)
    with game.atomically("submit"):
        sent = sent_orders(game, player, turn)
        if sent and sent.mark != seen:
            raise StaleError("Other orders of yours have arrived meanwhile. Nothing was sent.")
        receipt = receive(game, orders, now)
    left = [f"Line {each.line}: {each.message}" for each in typed.asides]
    return receipt._replace(notes=[*receipt.notes, *left])


def _slip(game: Game, typed: Typed) -> str | None:
    """A text with no order is more likely the wrong file than a wish to stand still."""
    if not typed.lines:
        asks = typed.section.requests or typed.section.blocks
        return None if asks else "the text holds none. To give no orders, send the one order WAIT."
    rules, first = game.result(typed.section.player).rules, None
    for number, text in typed.lines:
        order = read_order(text, rules).order
        if not isinstance(order, Refusal):
            return None
        first = first or f"no line can be read as an order. Line {number}: {order.message}"
    return first


def _origin(typed: Typed) -> Origin:
    return Origin(f"player {typed.section.player} on the web", "web", typed.text)


class Compared(Struct):
    text: str
    where: Literal["both", "counting", "draft"]


def left_unsent(game: Game, player: int, turn: int) -> str | None:
    """The draft of a turn that was run without it."""
    draft, sent = load_draft(draft_file(game, player, turn)), sent_orders(game, player, turn)
    if draft is None:
        return None
    rows = comparison(sent.lines if sent else [], draft.text, player)
    return draft.text if any(row.where == "draft" for row in rows) else None


def comparison(counting: list[str], text: str, player: int) -> list[Compared]:
    try:
        draft = [line.text for line in read_typed(text, player).lines]
    except InputError:
        draft = [row for row in text.split("\n") if row.strip()]
    rows = []
    for change, start, stop, first, last in SequenceMatcher(None, counting, draft).get_opcodes():
        if change == "equal":
            rows += [Compared(line, "both") for line in counting[start:stop]]
        else:
            rows += [Compared(line, "counting") for line in counting[start:stop]]
            rows += [Compared(line, "draft") for line in draft[first:last]]
    return rows
