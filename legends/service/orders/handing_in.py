"""Stores the order files that a GM hands in, and words their receipts."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from legends.common.faults import Fault, InputError, LegendsError, RequestError, faulty
from legends.common.prose import several
from legends.language.sections import Line, OrderFile, OrderSection
from legends.language.talk.pleasantries import worth_telling
from legends.service.club.gm_inbox import leave_word
from legends.service.club.redaction import for_the_gm
from legends.service.folder.waiting_orders import waiting
from legends.service.game import Game
from legends.service.notices.queue import Outbox
from legends.service.orders.club_lines import asks, obey
from legends.service.orders.order_files import Batch, asks_the_club, misfits, read_batch
from legends.service.orders.readiness import refuse_if_over
from legends.service.orders.receiving import adding, unchanged
from legends.service.orders.showing import added, dropped_words, held_lines, show
from legends.service.orders.submitting import Origin, stored_orders, submit


class _RollBackError(Exception):
    """Takes back what was stored only for a look."""


def hand_in(game: Game, paths: Iterable[Path]) -> list[str]:
    """Stores the files, all or none, and gives any warnings and then each receipt."""
    with waiting(game.folder):
        refuse_if_over(game)
        batch = read_batch(game, paths)
        skipped = [f"Skipped {path}: it is hidden, or a backup." for path in batch.skipped]
        if not any(batch.sections) and not batch.asks_the_club:
            raise LegendsError("\n".join([*skipped, *batch.warnings, "There are no orders here."]))
        with game.lock("submit"):
            refuse_if_over(game)
            if faults := misfits(game, batch.files):  # the game may have moved on meanwhile
                raise InputError(faults)
            receipts = store_batch(game, batch, foresee=True)
    notes = "\n".join([*skipped, *batch.warnings])
    return [notes, *receipts] if notes else receipts


def store_batch(game: Game, batch: Batch, foresee: bool, now: datetime | None = None) -> list[str]:
    """Gives the receipts, if it is to `foresee`. What the club refuses is a warning."""
    receipts = []
    with game.writing("submit"):
        outbox, present = Outbox(game, now or datetime.now(UTC)), game.present()
        players, turn = game.players(), present.turn + 1
        for file in batch.files:
            combined = {
                s.player: _combined(game, file, s, foresee) for s in file.sections if s.is_orders
            }
            orders = {player: lines for player, (lines, _) in combined.items()}
            stored = submit(game, Origin(file.name, "gm", file.text), orders, foresee=foresee)
            _leave_the_talk(outbox, file)
            for section in (s for s in file.sections if s.is_orders or asks_the_club(s)):
                player = players[section.player]
                answers = obey(outbox, player.id, section.requests, section.blocks)
                refused = [Fault(file.name, a.line, a.words) for a in answers if a.refused]
                if not foresee:  # with no receipt to say so
                    file.warnings += [each for each in refused if each not in file.warnings]
                    for each in refused:
                        leave_word(outbox, player.label, each.message, player.id)
                    continue
                head, forecast = unchanged(player).headline, ""
                if kept := stored.get(player.id):
                    lines, held = combined[player.id]
                    head = f"{player.label}: {several(len(lines), 'line')} stored for turn {turn}"
                    head += f" of {present.name}, from {file.name}."
                    more = adding(len(held), len(lines) - len(held))
                    head += more if asks(section.requests, "ADD") else kept.replacing(len(lines))
                    forecast = dropped_words(held, lines) + kept.forecast
                if asks(section.requests, "SHOW"):
                    forecast = show(game, player.id, turn, forecast)
                receipts.append("\n".join([head, *(a.words for a in answers), forecast]).rstrip())
    return receipts


@contextmanager
def as_if_stored(game: Game, batch: Batch, now: datetime) -> Iterator[dict[int, list[Line]]]:
    """Within this, the game is as if the batch were stored, but for the orders that it gives."""
    if not batch.asks_the_club:
        yield {section.player: section.lines for _, section in batch.sections}
        return
    with suppress(_RollBackError), game.writing("run"):
        store_batch(game, batch, foresee=False, now=now)
        yield {}
        raise _RollBackError


def _leave_the_talk(outbox: Outbox, file: OrderFile) -> None:
    """A GM who hands in a folder has not read every file. Talk goes with the section above it."""
    starts, said = [section.line for section in file.sections], defaultdict(list)
    for number, text in file.talk:
        said[file.sections[max(bisect(starts, number) - 1, 0)].player].append(text)
    for player, lines in said.items():
        if talk := for_the_gm(outbox.game, [], worth_telling(lines)):
            leave_word(outbox, outbox.game.player(player).label, talk, player)


def _combined(
    game: Game, file: OrderFile, section: OrderSection, foresee: bool
) -> tuple[list[Line], list[Line]]:
    """The lines that are to stand, and those that stood before."""
    adds = asks(section.requests, "ADD")
    held = held_lines(game, section.player, game.present().turn + 1) if adds or foresee else []
    if not adds:
        return section.lines, held
    # `submit` and then `run --orders` hand in the same file twice, and so does a turn run again.
    earlier, texts = stored_orders(game, section.player), [line.text for line in section.lines]
    same_file = (
        earlier and earlier.source == "gm" and Path(earlier.name).name == Path(file.name).name
    )
    if same_file and [line.text for line in held[-len(texts) :]] == texts:
        return held, held
    try:
        return added(held, section.lines), held
    except RequestError as error:
        raise faulty(file.name, section.line, str(error)) from None
