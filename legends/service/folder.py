"""What a game's folder holds, and how files come to be there whole or not at all."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from legends.common.disk import sync
from legends.common.faults import LegendsError

SETTINGS = "game.toml"
DATABASE = "game.sqlite"
REPORTS = "reports"
BACKUPS = "backups"
SET_ASIDE = "set-aside"  # in no backup: these mails hold passwords


def reports_folder(folder: Path, turn: int) -> Path:
    return folder / REPORTS / f"turn-{turn:04}"


def refuse_if_used(folder: Path) -> None:
    if (folder / DATABASE).exists():
        raise LegendsError(f"{folder} already holds a game. Name a new folder.")
    if folder.exists() and not folder.is_dir():
        raise LegendsError(f"{folder} is a file. Name a new folder.")
    if folder.exists() and any(not each.name.startswith(".") for each in folder.iterdir()):
        raise LegendsError(f"{folder} is not empty. Name a new folder, or an empty one.")


@contextmanager
def building(folder: Path) -> Iterator[Path]:
    """A hidden folder to build a game in, which becomes `folder` only if all goes well."""
    refuse_if_used(folder)
    inside = folder.exists()  # then it must stay: it may be a mount, or someone's working folder
    site = (folder if inside else folder.parent) / f".legends-{secrets.token_hex(4)}.part"
    try:
        site.mkdir(parents=True)
    except OSError as error:
        raise LegendsError(f"{folder} cannot be made ({error.strerror}). Name another.") from None
    try:
        yield site
        refuse_if_used(folder)
        if inside:
            for each in sorted(site.iterdir(), key=lambda path: path.name == DATABASE):
                each.rename(folder / each.name)
        else:
            site.rename(folder)
        sync(site.parent)
    finally:
        shutil.rmtree(site, ignore_errors=True)
