"""Lets a folder's tick pass over a game without opening it, while nothing can be due there."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from hashlib import sha256
from pathlib import Path

from msgspec import DecodeError, Struct, json

from legends.service.deadlines.coming import coming_deadline
from legends.service.folder.files import DRAFTS
from legends.service.folder.games_folder import GamesFolder
from legends.service.game import Game
from legends.service.notices.channels import channels
from legends.service.scheduler.tick import reminder_time
from legends.store import outbox

_LONGEST = timedelta(days=1)
_NEAR_DEADLINE = timedelta(hours=1)  # an absence may end, and its player be due a reminder


class _Idle(Struct):
    state: str
    since: datetime
    until: datetime


def state_of(folder: GamesFolder, game: Path) -> str:
    """Differs once anything that a tick reads has changed."""
    return sha256(repr(list(_marks(folder, game))).encode()).hexdigest()


def is_idle(folder: GamesFolder, game: Path, now: datetime) -> bool:
    with suppress(OSError, DecodeError):
        idle = json.decode(_file(folder, game).read_bytes(), type=_Idle)
        return idle.since <= now < idle.until and idle.state == state_of(folder, game)
    return False


def note_idle(folder: GamesFolder, game: Game, state: str, now: datetime) -> None:
    """After a tick that left nothing undone. `state` is from before it, so no change is missed."""
    until = now + _LONGEST
    with game.reading() as db:
        if any(c.is_set_up() and outbox.in_state(db, c.name, "queued") for c in channels(game)):
            return
        if deadline := coming_deadline(game, now):
            reminder = reminder_time(game, deadline)
            until = min(until, deadline.due, reminder if reminder > now else now + _NEAR_DEADLINE)
    with suppress(OSError):  # then it is only ticked again
        file = _file(folder, game.folder)
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(json.encode(_Idle(state, now, until)))


def _file(folder: GamesFolder, game: Path) -> Path:
    """Hidden, so that it is in no backup."""
    return folder.private() / ".idle" / f"{game.name}.json"


def _marks(folder: GamesFolder, game: Path) -> Iterator[tuple[object, ...]]:
    for path in [folder.settings_file, *sorted(game.iterdir())]:
        if path.name == DRAFTS or path.name.endswith((".lock", ".holder", "-shm")):
            continue
        with suppress(FileNotFoundError):
            facts = path.stat()
            if facts.st_size or not path.name.endswith("-wal"):  # any reader makes an empty log
                yield path.name, facts.st_ino, facts.st_size, facts.st_mtime_ns
