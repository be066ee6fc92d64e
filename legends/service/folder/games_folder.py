"""A folder of games, which share a server, a mailbox and accounts. Each can leave and run alone."""

import re
import stat
from pathlib import Path

from msgspec import Struct

from legends.common import limits
from legends.common.files import read_text
from legends.common.prose import shorten
from legends.formats.toml_file import TomlFile
from legends.service.folder.files import DATABASE, SETTINGS
from legends.service.folder.mail_settings import MailSettings
from legends.service.folder.settings import WebSettings

FOLDER_SETTINGS = "club.toml"
PRIVATE = "club"
ARCHIVE = "archive"
_RESERVED = PRIVATE, ARCHIVE, "health", "static", "leaflet"  # the folder's own, or its server's
_NAME = re.compile(r"[\w~-][\w.~-]*", re.ASCII)


class FolderSettings(Struct, frozen=True):
    mail: MailSettings = MailSettings()
    web: WebSettings = WebSettings()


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
    def around(cls, game: Path) -> "GamesFolder | None":
        """The folder whose settings that game shares, if any."""
        found = cls(
            game.absolute().parent if game.name not in ("", "..") else game.resolve().parent
        )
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

    def settings(self) -> FolderSettings:
        """As the file stands now. With no file, the defaults."""
        file = self.settings_file
        if not file.exists():
            return FolderSettings()
        toml = TomlFile(read_text(file, limits.TOML_BYTES, "a settings file"), str(file))
        settings = toml.convert(FolderSettings)
        toml.refuse([*settings.mail.misfits(), *settings.web.misfits()])
        return settings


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
