"""What a game's folder holds, and how files come to be there whole or not at all."""

import os
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from legends.common.disk import sync
from legends.common.faults import LegendsError

SETTINGS = "game.toml"
DATABASE = "game.sqlite"
REPORTS = "reports"
DRAFTS = "drafts"
BACKUPS = "backups"
LATEST = "auto-latest.zip"  # among the backups
NOT_BACKED_UP = ".backup-failed"  # an empty file, while the last automatic backup has failed
INCOMING = "incoming"  # piped mail that waits to be taken
SET_ASIDE = "set-aside"  # in no backup: these mails hold passwords
_SCRATCH = "legends-unfinished-"


def reports_folder(folder: Path, turn: int) -> Path:
    return folder / REPORTS / f"turn-{turn:04}"


def refuse_if_used(folder: Path) -> None:
    if (folder / DATABASE).exists():
        raise LegendsError(f"{folder} already holds a game. Name a new folder.")
    if folder.exists() and not folder.is_dir():
        raise LegendsError(f"{folder} is a file. Name a new folder.")
    if folder.exists() and any(not p.name.startswith((".", _SCRATCH)) for p in folder.iterdir()):
        raise LegendsError(f"{folder} is not empty. Name a new folder, or an empty one.")


@contextmanager
def building(folder: Path) -> Iterator[Path]:
    """A place to build a game in, which becomes `folder` only if all goes well."""
    refuse_if_used(folder)
    inside = folder.exists()  # then it must stay: it may be a mount, or someone's working folder
    with ExitStack() as stack:
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            site = stack.enter_context(scratch(folder if inside else folder.parent))
        except OSError as error:
            words = f"{folder} cannot be made ({error.strerror}). Name another."
            raise LegendsError(words) from None
        stack.enter_context(privately(folder if inside else site))
        yield site
        refuse_if_used(folder)
        if inside:
            for each in sorted(site.iterdir(), key=lambda path: path.name == DATABASE):
                each.rename(folder / each.name)
        else:
            site.rename(folder)
        sync(site.parent)


@contextmanager
def scratch(parent: Path) -> Iterator[Path]:
    """A private folder for unfinished work. One that a kill has left in `parent` is cleared.

    It holds secrets, so it is not hidden. Its lock tells whether its maker is still at work.
    """
    from filelock import FileLock  # slow to import, and readers never need it

    @contextmanager
    def holding(site: Path) -> Iterator[None]:
        lock = site.with_suffix(".lock")
        with FileLock(lock, timeout=0):
            try:
                yield
            finally:
                shutil.rmtree(site, ignore_errors=True)
                with suppress(OSError):
                    lock.unlink()

    for remnant in parent.glob(f"{_SCRATCH}*.part"):
        with suppress(OSError), holding(remnant):  # a Timeout is an OSError
            pass
    parent.stat()  # or the lock would make a folder that the GM has misspelt
    site = parent / f"{_SCRATCH}{secrets.token_hex(4)}.part"
    with holding(site):
        site.mkdir(mode=0o700)
        yield site


@contextmanager
def privately(folder: Path) -> Iterator[None]:
    """Closes a game's folder to outsiders, and so every file that this process makes within."""
    mode = folder.stat().st_mode
    barred = stat.S_IRWXO if mode & stat.S_IWGRP else stat.S_IRWXO | stat.S_IRWXG
    if mode & barred and os.name == "posix":
        # A link may lead to others' files, so none is followed.
        tops = [path for path in folder.glob("[!.]*") if not path.is_symlink()]
        below = [path for top in tops for path in top.rglob("*") if not path.is_symlink()]
        # The folder comes last, so that work which is cut short is taken up again.
        for path in [*tops, *below, folder]:
            with suppress(OSError):  # only its owner may change a file
                path.chmod(path.stat().st_mode & ~barred)
    before = os.umask(barred)
    try:
        yield
    finally:
        os.umask(before)
