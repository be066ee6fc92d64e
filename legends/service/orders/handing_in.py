"""Stores the order files that a GM hands in, and words their receipts."""

from collections.abc import Iterable
from pathlib import Path

from legends.common.faults import LegendsError
from legends.common.prose import several
from legends.service.game import Game
from legends.service.orders.order_files import Batch, is_orders, read_batch
from legends.service.orders.submitting import Origin, Stored, submit
from legends.service.turns.readiness import refuse_if_over


def hand_in(game: Game, paths: Iterable[Path]) -> list[str]:
    """Stores the files, all or none, and gives any warnings and then each receipt."""
    with game.lock("submit"):
        refuse_if_over(game)
        batch = read_batch(game, paths)
        skipped = [f"Skipped {path}: it is hidden, or a backup." for path in batch.skipped]
        if not any(batch.sections):
            raise LegendsError("\n".join([*skipped, *batch.warnings, "There are no orders here."]))
        players, title = game.players(), game.present().name
        stored = store_batch(game, batch, foresee=True)
    notes = "\n".join([*skipped, *batch.warnings])
    paragraphs = [notes] if notes else []
    for file, section in batch.sections:
        kept, count = stored[section.player], several(len(section.lines), "line")
        head = f"{players[section.player].label}: {count} stored for turn {kept.turn} of {title}"
        head += f", from {file.name}.{kept.replacing(len(section.lines))}"
        paragraphs.append(f"{head}\n{kept.forecast.rstrip()}")
    return paragraphs


def store_batch(game: Game, batch: Batch, foresee: bool) -> dict[int, Stored]:
    stored: dict[int, Stored] = {}
    with game.writing("submit"):
        for file in batch.files:
            orders = {each.player: each.lines for each in filter(is_orders, file.sections)}
            stored |= submit(game, Origin(file.name, "gm", file.text), orders, foresee=foresee)
    return stored
