"""A folder of games, which share a server, a mailbox and accounts. Each can leave and run alone."""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from legends.common import limits
from legends.common.files import read_text
from legends.common.prose import shorten
from legends.formats.toml_file import TomlFile
from legends.service.folder.backup_settings import BackupSettings
from legends.service.folder.files import DATABASE, SETTINGS
from legends.service.folder.mail_settings import MailSettings
from legends.service.folder.notice_settings import NoticeSettings
from legends.service.folder.settings import WebSettings

FOLDER_SETTINGS = "club.toml"
PRIVATE = "club"
ARCHIVE = "archive"
_RESERVED = PRIVATE, ARCHIVE, "health", "static", "leaflet"  # the folder's own, or its server's
_SERVED_AT = ".address"  # among the private files
_NAME = re.compile(r"[\w~-][\w.~-]*", re.ASCII)


class FolderSettings(Struct, frozen=True):
    mail: MailSettings = MailSettings()
    notices: NoticeSettings = NoticeSettings()
    web: WebSettings = WebSettings()
    backup: BackupSettings = BackupSettings()


class GamesFolder:
    """It keeps nothing in memory, since games come and go while a server runs."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.settings_file = path / FOLDER_SETTINGS
        self.archive = path / ARCHIVE  # of games that are neither served nor ticked

    @classmethod
    def at(cls, path: Path) -> "GamesFolder | None":
        """None for a game, even a damaged one, and for a folder with no sign of games."""
        if not path.is_dir() or any((path / each).exists() for each in (DATABASE, SETTINGS)):
            return None
        found = cls(path)
        is_marked = found.settings_file.exists() or (path / PRIVATE).is_dir()
        return found if is_marked or found.games() else None

    @classmethod
    def to_serve(cls, path: Path) -> "GamesFolder | None":
        """As `at`, but an empty folder will do, since its games can come by the browser."""
        is_empty = path.is_dir() and all(each.name.startswith(".") for each in path.iterdir())
        return cls(path) if is_empty else cls.at(path)

    @classmethod
    def around(cls, game: Path) -> "GamesFolder | None":
        """The folder whose settings that game shares, if any."""
        found = cls(_in_full(game).parent)
        return found if found.settings_file.is_file() else None

    def games(self) -> dict[str, Path]:
        """By name, with any that is damaged, so that its fault is told."""
        return {each.name: each for each in sorted(self.path.iterdir()) if _is_game(each)}

    def game(self, name: str) -> Path | None:
        """The game that is served under that name, which may come from anyone."""
        is_found = not name_fault(name) and _is_game(self.path / name)
        return self.path / name if is_found else None

    def private(self) -> Path:
        """Where the folder's own files live, such as its accounts. It is made if need be."""
        (self.path / PRIVATE).mkdir(stat.S_IRWXU, exist_ok=True)
        return self.path / PRIVATE

    def note_address(self, address: str) -> None:
        """Leaves word of where the server listens, for links that another process makes."""
        with suppress(OSError):
            (self.private() / _SERVED_AT).write_text(address, "utf-8")

    def noted_address(self) -> str | None:
        with suppress(OSError):
            return (self.path / PRIVATE / _SERVED_AT).read_text("utf-8", "replace")
        return None

    @contextmanager
    def privately(self) -> Iterator[None]:
        """Closes all that this process makes to outsiders. The folder may hold other things too."""
        is_shared = self.path.stat().st_mode & stat.S_IWGRP
        before = os.umask(stat.S_IRWXO if is_shared else stat.S_IRWXO | stat.S_IRWXG)
        try:
            yield
        finally:
            os.umask(before)

    def settings(self) -> FolderSettings:
        """As the file stands now. With no file, the defaults."""
        file = self.settings_file
        if not file.exists():
            return FolderSettings()
        toml = TomlFile(read_text(file, limits.TOML_BYTES, "a settings file"), str(file))
        settings = toml.convert(FolderSettings)
        misfits = [*settings.mail.misfits(), *settings.web.misfits(), *settings.backup.misfits()]
        misfits += settings.notices.misfits()
        if (mail := settings.mail).address is None and (mail.imap or mail.maildir or mail.smtp):
            misfits.append(
                ("mail", 'add the games\' address, as in address = "games@example.org".')
            )
        toml.refuse(misfits)
        return settings


def folder_name(game: Path) -> str:
    """The name that a game goes by in its folder, even if its path is given as "."."""
    return _in_full(game).name


def _in_full(game: Path) -> Path:
    """A link to a game counts where the link lies."""
    return Path(os.path.abspath(game))  # noqa: PTH100


def name_fault(name: str) -> str | None:
    """Why no game can be served under that name, if so."""
    if name.lower() in _RESERVED:
        return f'The name "{name}" is kept for the server\'s own use. Choose another.'
    if len(name) > 100 or not _NAME.fullmatch(name):
        return f'"{shorten(name)}" cannot be part of an address. Use a to z, digits and hyphens.'
    return None


def _is_game(path: Path) -> bool:
    if path.name.startswith(".") or path.suffix == ".part":  # hidden, or still being built
        return False
    try:
        return (path / DATABASE).is_file() or (path / SETTINGS).is_file()
    except OSError:  # another user's folder, such as lost+found
        return False
