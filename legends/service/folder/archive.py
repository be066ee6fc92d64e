"""A backup: a zip file that holds a game's database and settings."""

import errno
import logging
import os
import shutil
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from legends.common import limits
from legends.common.disk import sync
from legends.common.faults import LegendsError, faulty
from legends.service.folder.files import BACKUPS, DATABASE, LATEST, NOT_BACKED_UP, SETTINGS, scratch
from legends.service.folder.lock import Lock, when_free
from legends.store import snapshots
from legends.store.database import Database

# What reading a damaged zip can raise.
DAMAGE = BadZipFile, KeyError, EOFError, zlib.error, RuntimeError, ValueError
_PATIENCE = 600  # seconds to wait for another automatic backup


def write_archive(database: Database, file: Path, twin: Path | None = None) -> None:
    """Replaces `file` only once the new one is whole. The backup `twin` serves if it is current."""
    settings = database.path.with_name(SETTINGS)
    try:
        with scratch(file.parent) as site:
            copy, draft = site / DATABASE, site / "draft"
            database.copy_to(copy)
            if not (twin and _link_if_same(twin, [settings, copy], draft)):
                # The latest is written so often that it is not packed.
                _zip([settings, copy], draft, ZIP_STORED if file.name == LATEST else ZIP_DEFLATED)
            if file.parent != database.path.with_name(BACKUPS):
                draft.chmod(0o600)  # outside the game, no folder guards it
            sync(draft)
            draft.replace(file)
        sync(file.parent)
    except OSError as error:
        cause = f"{settings} is missing" if not settings.exists() else error.strerror
        raise LegendsError(
            f"The backup {file} could not be written ({cause}). Mend that, and try again."
        ) from None


def _zip(files: list[Path], to: Path, packing: int) -> None:
    with ZipFile(to, "w", packing, compresslevel=1, strict_timestamps=False) as archive:
        archive.comment = os.fsencode(files[0].parent.resolve())  # see `origin_of`
        for each in files:
            archive.write(each, each.name)


def _link_if_same(backup: Path, files: list[Path], link: Path) -> bool:
    with suppress(*DAMAGE, OSError), ZipFile(backup) as archive:
        for file in files:
            with archive.open(file.name) as old, file.open("rb") as new:
                while block := old.read(limits.MEGABYTE):
                    if block != new.read(len(block)):
                        return False
                if new.read(1):
                    return False
        backup.touch()  # a restore takes its time for that of the turn
        link.hardlink_to(backup)
        return True
    return False


def write_routine_archive(database: Database, occasion: str | None, keep: int) -> None:
    """Takes a backup into the game's own folder, and keeps only the newest few of those.

    It is named for the `occasion` that it comes before, so a turn that fails again and again
    pushes no others out. With none it is the latest, of which there is only one. One from before
    an upgrade is the only way back to that release, so it is neither counted nor thinned.
    """
    if not keep:
        return
    folder = database.path.with_name(BACKUPS)
    folder.mkdir(exist_ok=True)
    newest = folder / (f"auto-before-{occasion}.zip" if occasion else LATEST)
    # One at a time, or an older copy could take the place of a newer.
    with Lock(folder.with_suffix(".lock"), lambda: _PATIENCE)("backup"):
        write_archive(database, newest, folder / LATEST if occasion else None)
        counted = [*folder.glob("auto-before-turn-*.zip"), *folder.glob(LATEST)]
        counted.sort(key=lambda each: (each == newest, each.stat().st_mtime_ns, each.name))
        for each in counted[:-keep]:
            each.unlink()


@contextmanager
def backed_up_after(database: Database, keep: Callable[[], int]) -> Iterator[None]:
    """Takes the latest backup if what is committed within is a turn, an edit or the like."""

    def newest() -> int | None:
        with database.transaction(writing=False) as db:
            return snapshots.newest_id(db)

    before = None if database.connection.in_transaction() else newest()
    yield
    if before and newest() != before:
        write_latest(database, keep)


def write_latest(database: Database, keep: Callable[[], int]) -> None:
    """After a change, once its locks are free. The change stands even if this fails."""

    def write() -> None:
        mark = database.path.with_name(NOT_BACKED_UP)
        try:
            write_routine_archive(database, None, keep())
            mark.unlink(missing_ok=True)
        except (LegendsError, OSError) as error:
            with suppress(OSError):
                mark.touch()
            words = "Warning: the change is stored, but not backed up. Give `legends backup`."
            logging.getLogger(__name__).warning("%s\n%s", words, error)

    when_free(database.path.parent, write)


def origin_of(file: Path) -> Path:
    """The folder of the game that a backup was taken of, as far as can be told."""
    with ZipFile(file) as archive:
        if archive.comment and file.resolve().parent.name != BACKUPS:
            return Path(os.fsdecode(archive.comment))
    return file.resolve().parent.parent


def read_archive(file: Path, folder: Path) -> None:
    """Unpacks the two files of a backup, and nothing else that the zip may hold."""
    if not file.is_file():
        raise faulty(str(file), None, "there is no such file. Name one made by `legends backup`.")
    try:
        with ZipFile(file) as archive:
            if archive.getinfo(SETTINGS).file_size > limits.TOML_BYTES:
                raise BadZipFile
            if archive.getinfo(DATABASE).file_size > shutil.disk_usage(folder).free:
                raise faulty(str(file), None, "the disk has no room for this game. Free some.")
            for name in SETTINGS, DATABASE:
                sync(Path(archive.extract(name, folder)))
    except (*DAMAGE, OSError) as error:
        # A damaged index can ask for a place before the file's start, or for the wrong unpacking.
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            raise
        cure = "Name a file made by `legends backup`, or one in a game's backups folder."
        raise faulty(str(file), None, f"this is no backup, or a damaged one. {cure}") from None
