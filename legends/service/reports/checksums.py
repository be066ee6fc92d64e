"""Knows a report file that is missing, cut short or otherwise not as it was written."""

from collections.abc import Iterable
from pathlib import Path

from legends.common.disk import digest
from legends.records import StoredTurn
from legends.service.game import Game
from legends.store import turns

_ENDINGS = {".pdf": b"%%EOF", ".xml": b"</result>"}


def save_checksums(game: Game, turn: StoredTurn, digests: dict[str, str]) -> None:
    with game.reading() as db:
        if digests.items() <= turns.checksums(db, turn.snapshot).items():
            return
    # Without the game's lock, whose holder may be waiting for these reports.
    with game.database.transaction(writing=True) as db:
        turns.save_checksums(db, turn.snapshot, digests)


def are_whole(game: Game, turn: StoredTurn, names: Iterable[str], surely: bool = False) -> bool:
    """A file with no stored checksum is judged by how it ends, but is never `surely` whole."""
    with game.reading() as db:
        known = turns.checksums(db, turn.snapshot)

    def is_whole(file: Path) -> bool:
        try:
            data = file.read_bytes()
        except OSError:
            return False
        if file.name in known:
            return known[file.name] == digest(data)
        return not surely and bool(data) and data.rstrip().endswith(_ENDINGS.get(file.suffix, b""))

    return all(is_whole(game.reports_folder(turn.turn) / name) for name in names)
