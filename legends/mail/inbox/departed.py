"""Remembers who plays in each game of a shared mailbox, for a while after the game has left it."""

from contextlib import suppress
from datetime import date, datetime, timedelta
from pathlib import Path

from msgspec import DecodeError, Struct, json

from legends.common.disk import write_whole
from legends.service.accounts.passwords import hashes_in_use
from legends.service.folder.games_folder import GamesFolder, folder_name
from legends.service.game import Game

_REMEMBERED = timedelta(days=60)


class Login(Struct, array_like=True):
    player: int
    address: str
    hashed: str
    until: date


def note_logins(folder: GamesFolder, game: Game, now: datetime) -> None:
    hashes, until = hashes_in_use(game), (now + _REMEMBERED).date()
    logins = [
        Login(number, player.email.lower(), hashes[number], until)
        for number, player in game.players().items()
        if player.email and number in hashes
    ]
    file = _files(folder) / f"{folder_name(game.folder)}.json"
    if logins != _read(file):
        with suppress(OSError):  # the mail must still be taken
            file.parent.mkdir(exist_ok=True)
            write_whole(file, json.encode(logins))


def departed_logins(folder: GamesFolder, sharing: list[Game]) -> list[Login]:
    names = {folder_name(game.folder) for game in sharing}
    files = (file for file in _files(folder).glob("*.json") if file.stem not in names)
    return [login for file in files for login in _read(file)]


def _files(folder: GamesFolder) -> Path:
    """Hidden, so that it is in no backup."""
    return folder.private() / ".logins"


def _read(file: Path) -> list[Login]:
    with suppress(OSError, DecodeError):
        return json.decode(file.read_bytes(), type=list[Login])
    return []
