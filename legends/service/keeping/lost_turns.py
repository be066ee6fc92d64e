"""Finds out which turns were run after a backup was taken."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from legends.common.faults import LegendsError
from legends.service.archive import origin_of, read_archive
from legends.service.folder import BACKUPS, DATABASE, LATEST
from legends.service.game import Game
from legends.store.restores import Restore, first_runs, own_first_runs


def lost_since(file: Path, game: Game, now: datetime) -> Restore:
    """`game` is the backup, unpacked. The game that it was taken of is asked, if it is there."""
    with game.reading() as db:
        own, origin = own_first_runs(db), origin_of(file)
    turn = max(own) + 1
    runs = first_runs(origin / DATABASE) or _runs_in(origin / BACKUPS / LATEST, game.folder)
    if own.items() <= runs.items():
        return Restore(now, turn, [at for number, at in runs.items() if number >= turn], True)
    if re.fullmatch(rf"auto-before-turn-0*{turn}\.zip", file.name):
        return Restore(now, turn, [datetime.fromtimestamp(file.stat().st_mtime, UTC)], False)
    return Restore(now, turn, [], False)


def _runs_in(backup: Path, site: Path) -> dict[int, datetime]:
    with suppress(LegendsError, OSError), TemporaryDirectory(dir=site) as folder:
        read_archive(backup, Path(folder))
        return first_runs(Path(folder) / DATABASE)
    return {}
