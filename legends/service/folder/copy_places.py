"""Puts a copy in a folder or gives it to a command, checks it, and thins the older ones.

A copy is named as in `avalon.3fa9c1.turn-0012.zip`. The middle part is drawn anew for a restored
game, or a new one of the same name, so that neither can replace the copies of another.
"""

import glob
import os
import re
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from legends.common.disk import sync
from legends.common.faults import LegendsError
from legends.service.folder.backup_settings import BackupSettings

COPY = re.compile(r".+\.[0-9a-f]{6}\.(?:turn|day|recent)-(\d+)\.zip")
_KEPT_FOR_GOOD = 10  # every tenth
_PATIENCE = 600  # seconds for a command


class CopyName(NamedTuple):
    series: str  # avalon.3fa9c1
    unit: str  # turn or day
    number: int

    def __str__(self) -> str:
        return f"{self.series}.{self.unit}-{self.number:04}.zip"


def put_in_folder(file: Path, name: CopyName, place: Path, keep: int) -> None:
    """An earlier copy of that name is replaced only by one that has been read back whole."""
    part = place / f".{name.series}.part"
    try:
        with open(part, "wb", opener=_private) as copy, file.open("rb") as original:
            shutil.copyfileobj(original, copy)
        sync(part)
        with part.open("rb") as copy:
            _check(copy, file)
        part.replace(place / str(name))
    finally:
        part.unlink(missing_ok=True)
    sync(place)
    found = (COPY.fullmatch(each.name) for each in place.glob(f"{glob.escape(name.series)}.*"))
    for number, old in sorted((int(each[1]), each[0]) for each in found if each)[:-keep]:
        if number % _KEPT_FOR_GOOD and number != name.number:
            (place / old).unlink()


def give_to_command(file: Path, name: CopyName, settings: BackupSettings, beside: Path) -> None:
    """A command cannot be asked to delete, so the recent copies take a few names by turns."""
    assert settings.command
    if name.number % _KEPT_FOR_GOOD:
        name = name._replace(unit="recent", number=name.number % settings.keep)
    file = file.rename(file.with_name(str(name))).resolve()
    _run(settings.command, file, beside, subprocess.DEVNULL)
    if settings.check_command:
        with TemporaryFile(dir=file.parent) as copy:
            _run(settings.check_command, file, beside, copy)
            copy.seek(0)
            _check(copy, file)


def _private(name: str, flags: int) -> int:
    return os.open(name, flags, 0o600)


def _check(copy: IO[bytes], file: Path) -> None:
    if copy.read() != file.read_bytes():
        raise LegendsError("what was read back is not what was sent")


def _run(command: tuple[str, ...], file: Path, beside: Path, output: IO[bytes] | int) -> None:
    filled = {"{file}": str(file), "{name}": file.name}
    words = [re.sub(r"\{(file|name)\}", lambda found: filled[found[0]], word) for word in command]
    try:
        subprocess.run(
            [Path(words[0]).expanduser() if words[0].startswith("~") else words[0], *words[1:]],
            cwd=beside,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.DEVNULL,  # it may hold a key, so the GM must see it at first hand
            timeout=_PATIENCE,
            check=True,
        )
    except subprocess.CalledProcessError as error:
        cause = f"ended with status {error.returncode}; run it by hand to see why"
    except subprocess.TimeoutExpired:
        cause = f"did not finish in {_PATIENCE} seconds"
    except (OSError, ValueError, RuntimeError):
        cause = "could not be started; give its path in full"
    else:
        return
    raise LegendsError(f"`{command[0]}` {cause}")
