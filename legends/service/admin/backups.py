"""Backs a game up to one file, and makes a game from such a file."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from legends.common.faults import LegendsError, faulty
from legends.common.progress import UNWATCHED, Watch
from legends.records import Restore, Snapshot
from legends.service.folder.archive import DAMAGE, origin_of, read_archive, write_archive
from legends.service.folder.files import BACKUPS, DATABASE, LATEST, building
from legends.service.game import Game, open_game
from legends.service.reports.publishing import write_turn
from legends.store.packing import DamageError
from legends.store.restores import first_runs, own_first_runs, save_restore


def backup(game: Game, file: Path) -> None:
    """It needs no lock. It will replace an earlier backup, but no other file."""
    if file.exists() and not _may_replace(file):
        raise faulty(str(file), None, "this is there already, and is no backup. Name a new file.")
    write_archive(game.database, file)


def restore(file: Path, folder: Path, watch: Watch = UNWATCHED) -> tuple[Snapshot, Restore]:
    """Makes the game, with every turn's reports, or else nothing."""
    with building(folder) as site:
        watch.stage("Unpacking")
        read_archive(file, site)
        try:
            with open_game(site, backed_up=True) as game, game.lock("restore"):
                if game.database.damage():
                    raise DamageError("its own check fails")
                since = lost_since(file, game, datetime.now(UTC))
                for stored in game.turns():
                    write_turn(game, stored, watch)
                if since.lost or not since.is_sure:
                    with game.writing("restore") as db:
                        save_restore(db, since)
                return game.present(), since
        except DamageError:
            message = "the game in this backup is damaged. Try an older one."
            raise faulty(str(file), None, message) from None


def _may_replace(file: Path) -> bool:
    if not file.is_file():
        return False
    with suppress(*DAMAGE, OSError), ZipFile(file) as archive:
        return DATABASE in archive.namelist()
    return file.stat().st_size == 0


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
