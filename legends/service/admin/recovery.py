"""Brings back a game, or a whole folder of games, from the copies kept off the machine."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

import msgspec

from legends.common.disk import write_whole
from legends.common.faults import LegendsError, UnfinishedError, faulty
from legends.common.progress import UNWATCHED, Watch
from legends.common.prose import listing
from legends.service.admin.backups import restore
from legends.service.folder.archive import DAMAGE
from legends.service.folder.copy_places import COPY
from legends.service.folder.copy_sources import LABEL, Label
from legends.service.folder.files import DATABASE, privately, refuse_if_used
from legends.service.folder.games_folder import ARCHIVE, FOLDER_SETTINGS, PRIVATE, GamesFolder

Say = Callable[[str], None]


class _Copy(NamedTuple):
    file: Path
    label: Label

    @property
    def path(self) -> str:
        return self.label.home if self.label.path is None else self.label.path

    @property
    def when(self) -> str:
        return f"{self.label.taken:%Y-%m-%d %H:%M} UTC"


def recover(place: Path, folder: Path, say: Say, watch: Watch = UNWATCHED) -> None:
    """Takes the newest sound copy of each. It replaces nothing, so it can be given again."""
    copies = _wanted(sorted(_copies(place, say), key=lambda c: c.label.taken), place, folder)[::-1]
    if {(copy.label.home, copy.label.path) for copy in copies} == {(copies[0].label.home, None)}:
        refuse_if_used(folder)
        return _restore_game(copies, folder, say, watch)
    if not GamesFolder.at(folder):
        refuse_if_used(folder)
    folder.mkdir(0o700, parents=True, exist_ok=True)
    troubles, paths = [], {copy.path for copy in copies if copy.path}
    with privately(folder):
        if own := next((copy for copy in copies if not copy.path), None):
            _restore_own_files(own, folder, say)
            paths = {*own.label.games, *(copy.path for copy in copies[: copies.index(own)])}
            _name_the_rest(copies, paths, say)
        else:
            say("There is no copy of a folder's own settings and accounts here.")
        for path in sorted(paths):
            try:
                if (folder / path / DATABASE).exists():
                    say(f"{folder / path} is there already, and was left as it is.")
                else:
                    _restore_game([c for c in copies if c.path == path], folder / path, say, watch)
            except LegendsError as error:
                troubles.append(str(error))
    if troubles:
        raise UnfinishedError("\n".join(troubles))
    return None


def _copies(place: Path, say: Say) -> Iterator[_Copy]:
    for file in sorted(each for each in place.iterdir() if COPY.fullmatch(each.name)):
        try:
            with ZipFile(file) as archive:
                label = msgspec.json.decode(archive.read(LABEL), type=Label)
                # A game's copy is checked as it is unpacked.
                is_whole = label.path != "" or not archive.testzip()
            copy = _Copy(file, label)
            if is_whole and all(_is_game_path(each) for each in (copy.path, *label.games)):
                yield copy
                continue
        except (*DAMAGE, OSError, msgspec.DecodeError):
            pass
        say(f"{file} is damaged, and was passed over.")


def _is_game_path(path: str) -> bool:
    """Whether it is a plain name, or one in the archive."""
    name = path.removeprefix(f"{ARCHIVE}/")
    return name == Path(name).name != ".."


def _wanted(copies: list[_Copy], place: Path, folder: Path) -> list[_Copy]:
    """Several games or folders may keep their copies in one place."""
    if not copies:
        cure = "Name the folder that [backup] copied to, or one backup file."
        raise faulty(str(place), None, f"this holds no copies. {cure}")
    if named := [copy for copy in copies if copy.label.home == folder.resolve().name]:
        return named
    homes = sorted({copy.label.home for copy in copies})
    if len(homes) > 1 and any(copy.label.path is not None for copy in copies):
        cure = "Give the new folder the name of the one that you want."
        raise faulty(str(place), None, f"this holds copies of {listing(homes)}. {cure}")
    return copies


def _name_the_rest(copies: list[_Copy], paths: set[str], say: Say) -> None:
    """A game that was moved out may run elsewhere, and one that was deleted may be missed."""
    seen = {"", *(Path(path).name for path in paths)}
    for copy in copies:
        if (name := Path(copy.path).name) not in seen:
            seen.add(name)
            say(f"{name} had left the folder, and stays out. To have it, restore {copy.file}")


def _restore_own_files(copy: _Copy, folder: Path, say: Say) -> None:
    with ZipFile(copy.file) as archive:
        GamesFolder(folder).private()
        for name in archive.namelist():
            if _is_own(name) and not (folder / name).exists():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                write_whole(folder / name, archive.read(name))
                say(f"Restored {folder / name}, as it stood at {copy.when}.")


def _is_own(name: str) -> bool:
    """Whether it is the folder's settings, or a file at any depth in its private folder."""
    top, *below = name.split("/")
    is_plain = all(part and part == Path(part).name != ".." for part in below)
    return top == (PRIVATE if below else FOLDER_SETTINGS) and is_plain


def _restore_game(copies: list[_Copy], folder: Path, say: Say, watch: Watch) -> None:
    for copy in copies:
        refuse_if_used(folder)
        try:
            present, _ = restore(copy.file, folder, watch)
        except LegendsError as error:
            say(str(error))
        else:
            after = f"after turn {present.turn} at {copy.when}"
            return say(f"Restored {present.name} to {folder}, as it stood {after}.")
    raise LegendsError(f"{folder} was not restored: no copy of it here can be used.")
