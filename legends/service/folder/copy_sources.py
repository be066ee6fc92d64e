"""What is copied off the machine: a game, or what a folder of games has of its own."""

import os
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from msgspec import Struct

from legends.common import limits
from legends.common.faults import LegendsError
from legends.common.files import read_text
from legends.formats.toml_file import TomlFile
from legends.service.folder.backup_settings import BackupSettings
from legends.service.folder.files import DATABASE, SETTINGS
from legends.service.folder.games_folder import ARCHIVE, FOLDER_SETTINGS, PRIVATE, GamesFolder
from legends.store import snapshots
from legends.store.database import Database

LABEL = "copy.json"
_PASSING = ".lock", ".holder", ".part"


class Label(Struct, frozen=True):
    """Within each copy, so that a restore can tell where it belongs."""

    home: str  # the name of the folder of games, or of a game that stands alone
    path: (
        str | None
    )  # within the folder of games: empty for its own files, None with no such folder
    taken: datetime
    games: list[str] = []  # the paths of that folder's games, in the copy of its own files


class _Table(Struct):
    backup: BackupSettings = BackupSettings()


class Source:
    def __init__(self, folder: Path, is_game: bool = True) -> None:
        self.folder, self.is_game = Path(os.path.abspath(folder)), is_game  # noqa: PTH100
        around = self.folder.parent if is_game else self.folder
        if is_game and around.name == ARCHIVE:
            around = around.parent
        self.home = around if not is_game or _has_own_files(around) else None

    def settings(self) -> tuple[BackupSettings, Path]:
        """Its own or else its folder's, and the file that gives them.

        Only that table is read, so a slip in another stops no backup. A folder that has none
        sends its accounts where its first game that has any goes.
        """
        files = [self.folder / SETTINGS] if self.is_game else []
        for file in [*files, *([self.home / FOLDER_SETTINGS] if self.home else [])]:
            if file.exists():
                toml = TomlFile(read_text(file, limits.TOML_BYTES, "a settings file"), str(file))
                if "backup" in toml.tree:
                    toml.tree = {"backup": toml.tree["backup"]}
                    backup = toml.convert(_Table).backup
                    toml.refuse(list(backup.misfits()))
                    if backup.is_set:
                        return backup, file
        for game in (
            _games_in(self.folder) if not self.is_game and _has_own_files(self.folder) else []
        ):
            with suppress(LegendsError):  # that game's own copying tells of it
                if (found := Source(game).settings())[0].is_set:
                    return found
        return BackupSettings(), self.folder / SETTINGS

    def stamp(self) -> str:
        """It changes whenever a copy would, and is had without opening a database."""
        marks: list[object] = [self.folder, self.home, self._games()]
        for file in [*self._files(), self.folder / f"{DATABASE}-wal"]:
            with suppress(OSError):
                if (found := file.stat()).st_size:  # a mere reader makes an empty log
                    marks.append((file.name, found.st_mtime_ns, found.st_size))
        return repr(marks)

    def pack(self, to: Path, now: datetime) -> tuple[str, int]:
        """Gives the turn, or else the day. A damaged game is refused, to spare its good copies."""
        moment, path = ("day", int(f"{now:%Y%m%d}")), None
        if self.home:
            path = self.folder.relative_to(self.home).as_posix() if self.is_game else ""
        with ZipFile(to, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.comment = os.fsencode(self.folder.resolve())  # see `origin_of`
            label = Label((self.home or self.folder).name, path, now, self._games())
            archive.writestr(LABEL, msgspec.json.encode(label))
            for file in self._files():
                name, copy = file.relative_to(self.folder), file
                if file.name == DATABASE:
                    copy = to.with_name(DATABASE)
                    moment = "turn", _copy_database(file, copy)
                archive.write(copy, name)
        return moment

    def _files(self) -> list[Path]:
        if self.is_game:
            return [self.folder / SETTINGS, self.folder / DATABASE]
        own = [self.folder / FOLDER_SETTINGS, *sorted((self.folder / PRIVATE).glob("[!.]*"))]
        own += sorted((self.folder / PRIVATE).glob("scenarios/*/[!.]*"))
        return [each for each in own if each.is_file() and each.suffix not in _PASSING]

    def _games(self) -> list[str]:
        every = [] if self.is_game else _games_in(self.folder)
        return [each.relative_to(self.folder).as_posix() for each in every]


def sources(folder: Path) -> list[Source]:
    """Of a game, or of a folder of games. The first stands for `folder` itself."""
    if GamesFolder.at(folder):
        return [Source(folder, is_game=False), *map(Source, _games_in(folder))]
    return [Source(folder)]


def _has_own_files(folder: Path) -> bool:
    return any((folder / each).is_file() for each in (FOLDER_SETTINGS, f"{PRIVATE}/accounts.json"))


def _games_in(folder: Path) -> list[Path]:
    shelves = [each for each in (folder, folder / ARCHIVE) if each.is_dir()]
    return [game for shelf in shelves for game in GamesFolder(shelf).games().values()]


def _copy_database(file: Path, to: Path) -> int:
    file.stat()  # or opening it would make an empty one
    with closing(Database(file)) as database:
        database.copy_to(to)
    with closing(Database(to)) as copy:
        if copy.damage():
            raise LegendsError(f"{file} is damaged, so its last good copy was left in place")
        with copy.transaction(writing=False) as db:
            return snapshots.present(db).turn
