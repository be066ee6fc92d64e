"""A backup: a zip file that holds a game's database and settings."""

import errno
import secrets
import shutil
from collections.abc import Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from legends.common import limits
from legends.common.disk import sync
from legends.common.faults import LegendsError, faulty
from legends.service.folder import BACKUPS, DATABASE, SETTINGS
from legends.service.repacking import DAMAGE, pack_into
from legends.store.database import Database


def write_archive(database: Database, file: Path, series: Sequence[Path] | None = None) -> None:
    """Replaces `file` only once the new one is whole.

    One of a `series`, given newest first, is packed with the help of the last.
    """
    ours = secrets.token_hex(4)  # a backup takes no lock, so another may be writing the same file
    copy, draft = (file.with_name(f".{file.name}.{ours}.{end}.part") for end in ("db", "zip"))
    settings = database.path.with_name(SETTINGS)
    try:
        for each in copy, draft:
            each.touch(0o600)  # they hold the seed and the hashes of passwords
        database.copy_to(copy)
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.write(settings, SETTINGS)
            if series is None:
                archive.write(copy, DATABASE)
            else:
                pack_into(archive, copy, DATABASE, next(iter(series), None))
        sync(draft)
        draft.replace(file)
        sync(file.parent)
    except OSError as error:
        cause = f"{settings} is missing" if not settings.exists() else error.strerror
        raise LegendsError(
            f"The backup {file} could not be written ({cause}). Mend that, and try again."
        ) from None
    finally:
        for each in copy, draft:
            if each.exists():
                each.unlink()


def write_routine_archive(database: Database, occasion: str, keep: int) -> None:
    """Takes a backup into the game's own folder, and keeps only the newest few of those."""
    if not keep:
        return
    folder = database.path.with_name(BACKUPS)
    folder.mkdir(exist_ok=True)
    for remnant in folder.glob(".auto-before-*.part"):
        remnant.unlink()
    # The name comes of the occasion, so a turn that fails again and again pushes no others out.
    newest = folder / f"auto-before-{occasion}.zip"
    series = list(folder.glob("auto-before-*.zip"))
    series.sort(key=lambda each: (each.stat().st_mtime_ns, each.name), reverse=True)
    write_archive(database, newest, series)
    for each in [each for each in series if each != newest][keep - 1 :]:
        each.unlink()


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
