"""Stores the orders of a player who has given the right password, and words the receipt."""

from dataclasses import dataclass, field
from datetime import datetime

from legends.common.prose import several, shorten
from legends.engine.forecast import forecast
from legends.language.passwords import BLANK
from legends.language.sections import Line, same_game
from legends.mail.reading.claims import Claim, Secrets
from legends.mail.reading.letter import Letter
from legends.present.forecast_text import forecast_text
from legends.service.game import Game
from legends.service.orders.submitting import store_orders
from legends.service.orders.timing import timing
from legends.service.turns.deadline import coming_deadline
from legends.service.turns.schedule import in_words
from legends.store import submissions


@dataclass
class Receipt:
    headline: str
    notes: list[str] = field(default_factory=list)
    forecast: str = ""  # for the address on record only
    puzzling: bool = False  # orders may have gone unread, so the GM should see the mail


def take_orders(
    game: Game, claim: Claim, letter: Letter, secrets: Secrets, arrived: datetime, now: datetime
) -> Receipt:
    title, who = game.present().name, game.player(claim.player).label

    def refused(why: str, puzzling: bool = False) -> Receipt:
        notes = ["Any orders that you sent before still stand."]
        return Receipt(f"{who}: your orders are NOT stored: {why}", notes, puzzling=puzzling)

    if not claim.has_orders and letter.unread:
        return refused("none could be read.", puzzling=True)
    if not claim.has_orders and claim.requests:
        return Receipt(f"{who}: your stored orders are as they were.")
    if claim.conflict:
        return refused(claim.conflict, puzzling=True)
    if claim.game is not None and not same_game(claim.game, title):
        named = shorten(secrets.hide(claim.game))
        return refused(
            f'they are for the game "{named}", and this is "{title}". Mend the GAME line.'
        )
    turn, warning = timing(game, claim.turn, arrived, now)
    if turn is None:
        return refused(warning)
    with game.reading() as db:
        earlier = submissions.standing(db, turn, claim.player).get(claim.player)
    if not claim.has_orders and earlier and earlier.lines:
        return Receipt(
            f"{who}: this mail holds no orders, so your {several(len(earlier.lines), 'line')} for "
            f"turn {turn} still stand. To give no orders instead, send the one order WAIT."
        )
    if not claim.section.lines and letter.notes:
        return refused("none could be read.", puzzling=True)
    rules = game.rules()
    lines = [secrets.hide_in(line, rules) for line in claim.section.lines]
    foreseen, faults = _forecast(game, claim.player, lines, turn)
    stored = store_orders(
        game,
        claim.player,
        lines,
        name=secrets.hide(claim.name),
        text=_extract(claim, lines),
        source="mail",
        received_at=arrived,
        faults=faults,
        turn=turn,
    )
    if not stored.stands:
        return Receipt(
            f"{who}: these orders for turn {turn} do NOT stand, since others arrived after them."
        )
    headline = f"{who}: {several(len(lines), 'line')} stored for turn {turn} of {title}."
    empty = "" if lines else "Your mail holds no orders. If it was meant to, send them as text."
    notes = [empty, warning, _deadline(game, now)]
    return Receipt(headline + stored.replacing(len(lines)), notes, foreseen)


def _forecast(game: Game, player: int, lines: list[Line], turn: int) -> tuple[str, int | None]:
    """Made from the last report, not the present world, so that it shows nothing new."""
    present = game.present()
    if turn != present.turn + 1:
        return "", None
    result = game.result(player)
    try:
        foreseen = forecast(result.world, lines, result.rules)
    except Exception:  # a bug in the forecast must not cost the player the orders
        return "No forecast could be made of these orders. Please tell the GM.", None
    edited = present.id != game.turn().snapshot
    return forecast_text(foreseen), None if edited else foreseen.faults


def _extract(claim: Claim, lines: list[Line]) -> str:
    """The orders on the lines where the player had them, and nothing else of the mail."""
    kept = {claim.section.line: f"PLAYER {claim.player} {BLANK}", **dict(lines)}
    return "".join(kept.get(number, "") + "\n" for number in range(1, max(kept) + 1))


def _deadline(game: Game, now: datetime) -> str:
    deadline = coming_deadline(game, now)
    if deadline is None or deadline.due <= now:
        return ""
    return f"You may send new orders until {in_words(deadline.due, game.settings.deadline)}."
