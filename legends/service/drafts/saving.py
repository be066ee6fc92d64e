"""A player's unsent orders, message and article. Each lies in a file of its own.

No turn reads these, and saving takes none of the game's locks, so a player can type during a turn.
"""

import threading
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from msgspec import DecodeError, Meta, Struct, json
from msgspec.structs import replace

from legends.common import limits
from legends.common.disk import write_whole
from legends.common.faults import LegendsError
from legends.language.passwords import BLANK
from legends.language.talk.privacy import blanked, is_a_login
from legends.service.drafts.typed import without_passwords
from legends.service.folder.files import DRAFTS
from legends.service.game import Game

T = TypeVar("T")
Form = Literal["message", "article"]
_Short = Annotated[str, Meta(max_length=1_000)]
_Key = Annotated[str, Meta(max_length=50)]
_KEYS_KEPT = 100
_LOCKS = [threading.Lock() for _ in range(64)]


class Draft(Struct, frozen=True):
    text: str = ""
    version: int = 0  # counts its saves
    seen: str | None = None  # the mark of the sent orders that its writer last knew of


class StaleError(LegendsError):
    """What the writer meant to replace has itself been replaced."""


def draft_file(game: Game, player: int, turn: int) -> Path:
    """A position's next holder starts afresh."""
    name = f"player-{player}-holder-{game.tenure(player)}.json"
    return game.folder / DRAFTS / f"turn-{turn:04}" / name


def load_draft(file: Path) -> Draft | None:
    try:
        return json.decode(file.read_bytes(), type=Draft)
    except (FileNotFoundError, DecodeError):
        return None
    except OSError as error:
        raise LegendsError(f"The draft cannot be read ({error.strerror}): {file.name}.") from None


def save_draft(file: Path, draft: Draft, player: int) -> Draft:
    """`draft.version` is the one that it replaces, if the file has not been lost since."""
    with _lock(file):
        if draft.version != (load_draft(file) or draft).version:
            raise StaleError("This draft has been changed in another window.")
        saved = Draft(without_passwords(draft.text, player), draft.version + 1, draft.seen)
        _write(file, saved, "The draft")
    return saved


class Unsent(Struct, frozen=True):
    text: Annotated[str, Meta(max_length=10 * limits.MESSAGE_LENGTH)] = ""
    heading: _Short = ""  # a message's readers, or an article's headline
    unsigned: bool = False
    tried: bool = False  # it was sent and no answer came, so it may have gone
    key: _Key = ""  # the same each time that this text is sent
    window: _Key = ""  # in which it was typed
    version: int = 0  # counts its saves


def load_unsent(game: Game, player: int, form: Form) -> Unsent:
    return _read(_file(game, player, form), Unsent)


def save_unsent(game: Game, player: int, form: Form, unsent: Unsent) -> Unsent:
    """Gives what is kept now. Another window's text is replaced only by one who has seen it."""
    text, heading = _hidden(unsent.text), _hidden(unsent.heading)
    with _lock(file := _file(game, player, form)):
        kept = _read(file, Unsent)
        if kept.text and kept.window != unsent.window and kept.version != unsent.version:
            return kept
        saved = replace(unsent, text=text, heading=heading, version=kept.version + 1)
        _write(file, saved)
    return saved


def was_sent(game: Game, who: int, key: str) -> bool:
    """Whether a form with that key, a player's or the GM's, has been carried out."""
    return key in _read(_file(game, who, "sent"), list[str])


def mark_sent(game: Game, who: int, key: str) -> None:
    file = _file(game, who, "sent")
    if key:
        with suppress(LegendsError):  # it is done, and must not be told as a failure
            _write(file, [*_read(file, list[str]), key][-_KEYS_KEPT:])


def messages_read(game: Game, player: int) -> int:
    """How many messages the player had been sent when the page last showed them."""
    return _read(_file(game, player, "read"), int)


def mark_read(game: Game, player: int, count: int) -> None:
    _write(_file(game, player, "read"), count)


def report_read(game: Game, player: int) -> int:
    """The snapshot of the last turn whose report the page has shown."""
    return _read(_file(game, player, "report"), int)


def mark_report_read(game: Game, player: int) -> None:
    if report_read(game, player) != (snapshot := game.turn().snapshot):
        with suppress(LegendsError):  # the report must still be shown
            _write(_file(game, player, "report"), snapshot)


def tasks_done(game: Game, player: int) -> dict[str, list[int]]:
    """By lesson, the numbers of the tasks that stay done."""
    return _read(_file(game, player, "tasks"), dict[str, list[int]])


def mark_tasks_done(game: Game, player: int, done: dict[str, list[int]]) -> None:
    _write(_file(game, player, "tasks"), done, "Your place in the lesson")


def _hidden(text: str) -> str:
    """Without what may be a password. The tab that it was typed in keeps it whole."""
    return blanked("\n".join(BLANK if is_a_login(line) else line for line in text.split("\n")))


def _file(game: Game, player: int, name: str) -> Path:
    return game.folder / DRAFTS / f"player-{player}-holder-{game.tenure(player)}-{name}.json"


def _lock(file: Path) -> "threading.Lock":
    return _LOCKS[hash(file) % len(_LOCKS)]


def _read(file: Path, shape: type[T]) -> T:
    try:
        return json.decode(file.read_bytes(), type=shape)
    except (FileNotFoundError, DecodeError):
        return shape()


def _write(file: Path, value: object, what: str = "What you wrote") -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, json.encode(value))
    except OSError as error:
        raise LegendsError(f"{what} could not be saved ({error.strerror}).") from None
