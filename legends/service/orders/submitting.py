"""Stores orders for the coming turn."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from legends.common.faults import LegendsError
from legends.common.prose import listing, several
from legends.engine.forecast import Forecast, forecast
from legends.engine.view import Views
from legends.language.sections import Line
from legends.present.forecast_text import forecast_text
from legends.service.game import Game
from legends.service.orders.order_files import Batch, is_orders, read_batch
from legends.store import submissions
from legends.store.submissions import Submission


class Stored(NamedTuple):
    id: int
    turn: int
    stands: bool  # False if a version that arrived later was already there
    rival: Submission | None  # the version that it replaced, or that stands in its stead

    def replacing(self, count: int) -> str:
        """The sentence that ends a receipt's headline, given the lines that now stand."""
        if self.rival is None:
            return ""
        return f" This replaces your {several(len(self.rival.lines), 'line')} with {count:,}."


def store_orders(
    game: Game,
    player: int,
    lines: Sequence[Line],
    *,
    name: str,
    text: str,
    source: str,
    received_at: datetime | None = None,
    faults: int | None = None,
    turn: int | None = None,
) -> Stored:
    """Keeps one player's orders for the coming turn. `text` must have its passwords blanked."""
    with game.writing("submit") as db:
        file = submissions.save_file(db, name, source, text)
        turn = game.present().turn + 1 if turn is None else turn
        return _store(game, file, turn, player, lines, received_at, faults)


def store_batch(game: Game, batch: Batch, faults: Mapping[int, int]) -> dict[int, Stored]:
    """Keeps the GM's files. `faults` counts those of each player whose orders were forecast."""
    stored = {}
    with game.writing("submit") as db:
        turn = game.present().turn + 1
        for file in batch.files:
            id = submissions.save_file(db, file.name, "gm", file.text)
            for s in filter(is_orders, file.sections):
                stored[s.player] = _store(
                    game, id, turn, s.player, s.lines, None, faults.get(s.player)
                )
    return stored


def submit(game: Game, paths: Iterable[Path]) -> list[str]:
    """Stores the GM's files, all or none, and gives any warnings and then each receipt."""
    with game.lock("submit"):
        refuse_if_over(game)
        batch = read_batch(game, paths)
        skipped = [f"Skipped {path}: it is hidden, or a backup." for path in batch.skipped]
        if not any(batch.sections):
            raise LegendsError("\n".join([*skipped, *batch.warnings, "There are no orders here."]))
        views, players, title = game.views(), game.players(), game.present().name
        receipts, faults = {}, {}
        for _, section in batch.sections:
            foreseen = forecast_for(views, section.player, section.lines)
            receipts[section.player] = forecast_text(foreseen).rstrip()
            faults[section.player] = foreseen.faults
        stored = store_batch(game, batch, faults)
    notes = "\n".join([*skipped, *batch.warnings])
    paragraphs = [notes] if notes else []
    for file, section in batch.sections:
        kept, count = stored[section.player], several(len(section.lines), "line")
        head = f"{players[section.player].label}: {count} stored for turn {kept.turn} of {title}"
        head += f", from {file.name}.{kept.replacing(len(section.lines))}"
        paragraphs.append(f"{head}\n{receipts[section.player]}")
    return paragraphs


def forecast_for(views: Views, player: int, lines: Sequence[Line]) -> Forecast:
    result = views.result(player)
    return forecast(result.world, lines, result.rules)


def refuse_if_over(game: Game) -> None:
    if (present := game.present()).winners:
        winners = listing(map(game.world().side_name, present.winners))
        raise LegendsError(
            f"The game is over: {winners} won it in turn {present.turn}. "
            "To play that turn again, take it back with `legends undo`."
        )


def _store(
    game: Game,
    file: int,
    turn: int,
    player: int,
    lines: Sequence[Line],
    received_at: datetime | None,
    faults: int | None,
) -> Stored:
    with game.reading() as db:  # within the caller's transaction
        rival = submissions.standing(db, turn, player).get(player)
        if received_at is None:
            # What the GM hands in stands, even if a mail server's clock runs ahead of this one.
            received_at = max([datetime.now(UTC), *([rival.received_at] if rival else [])])
        id = submissions.save_submission(db, file, turn, player, lines, received_at, faults)
    return Stored(id, turn, rival is None or rival.received_at <= received_at, rival)
