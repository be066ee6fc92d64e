"""The one way to store orders, whoever hands them in, and the one forecast of them."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from legends.common.faults import LegendsError
from legends.common.prose import several
from legends.engine.forecast import Forecast, forecast
from legends.engine.lines.reading import read_order
from legends.language.sections import Line
from legends.language.words import Refusal
from legends.present.text.forecast_text import forecast_text
from legends.records import Submission
from legends.service.club.redaction import for_the_holder
from legends.service.game import Game
from legends.store import submissions


class Origin(NamedTuple):
    """The file or mail that orders came in."""

    name: str
    source: str  # "gm", "mail", "web", "autoplay", "stand-in" or "standing"
    text: str  # with its passwords blanked


class Stored(NamedTuple):
    stands: bool  # False if a version that arrived later was already there
    rival: Submission | None  # the version that it replaced, or that stands in its stead
    forecast: str

    def replacing(self, count: int) -> str:
        """The sentence that ends a receipt's headline, given the lines that now stand."""
        if self.rival is None:
            return ""
        return f" This replaces your {several(len(self.rival.lines), 'line')} with {count:,}."


def forecast_for(game: Game, player: int, lines: Sequence[Line]) -> Forecast:
    """Made from the player's last report, not the present world, so that it shows nothing new."""
    result = game.result(player)
    return forecast(result.world, lines, result.rules)


def stored_orders(game: Game, player: int, turn: int | None = None) -> Submission | None:
    """The version that stands for that turn, or else for the coming one."""
    with game.reading() as db:
        turn = game.present().turn + 1 if turn is None else turn
        return for_the_holder(game, submissions.standing(db, turn, player).get(player))


def submit(
    game: Game,
    origin: Origin,
    orders: Mapping[int, Sequence[Line]],
    *,
    arrived: datetime | None = None,
    turn: int | None = None,
    foresee: bool = True,
) -> dict[int, Stored]:
    """Keeps each player's lines for that turn, or else the coming one, and forecasts them."""
    stored = {}
    with game.writing("submit") as db:
        coming = game.present().turn + 1
        turn = coming if turn is None else turn
        file = submissions.save_file(db, *origin)
        for player, lines in orders.items():
            rival = stored_orders(game, player, turn)
            # What the GM hands in stands, even if a mail server's clock runs ahead of this one.
            at = arrived or max([datetime.now(UTC), *([rival.received_at] if rival else [])])
            words, faults = forecast_words(game, player, lines, turn) if foresee else ("", None)
            submissions.save_submission(db, file, turn, player, lines, at, faults)
            stored[player] = Stored(rival is None or rival.received_at <= at, rival, words)
    return stored


def forecast_words(
    game: Game, player: int, lines: Sequence[Line], turn: int
) -> tuple[str, int | None]:
    """A later turn's world is not known yet, so its lines can only be read."""
    if turn == game.present().turn + 1:
        return _foresee(game, player, lines)
    rules = game.rules()
    readings = ((line, read_order(line.text, rules).order) for line in lines)
    faults = [
        f"  Line {line.number}: {line.text}\n    {order.message}\n"
        for line, order in readings
        if isinstance(order, Refusal)
    ]
    head = f"Turn {turn} cannot be forecast yet; send SHOW once it is the coming turn."
    return f"{head} " + (
        "To mend:\n" + "".join(faults) if faults else "Every line can be read.\n"
    ), None


def _foresee(game: Game, player: int, lines: Sequence[Line]) -> tuple[str, int | None]:
    """The forecast in words, and its faults unless the world has been edited since the report."""
    try:
        foreseen = forecast_for(game, player, lines)
    except LegendsError:
        raise  # the game or the disk is at fault
    except Exception:  # a bug in the forecast must not cost the player the orders
        return "No forecast could be made of these orders. Please tell the GM.", None
    edited = game.present().id != game.turn().snapshot
    return forecast_text(foreseen), None if edited else foreseen.faults
