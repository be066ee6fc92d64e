"""A player's unsent order text. It lies in a file of its own, where no turn can read it.

Saving takes none of the game's locks, so a player can type while a turn is run.
"""

import threading
from pathlib import Path
from typing import Annotated, Literal

from msgspec import DecodeError, Meta, Struct, json
from msgspec.structs import replace

from legends.common import limits
from legends.common.disk import write_whole
from legends.common.faults import LegendsError
from legends.language.passwords import BLANK
from legends.language.talk.privacy import is_a_login
from legends.service.drafts.typed import without_passwords
from legends.service.game import Game
from legends.store import accounts

DRAFTS = "drafts"
_LOCKS = [threading.Lock() for _ in range(64)]


class Draft(Struct, frozen=True):
    text: str = ""
    version: int = 0  # counts its saves
    seen: str | None = None  # the mark of the sent orders that its writer last knew of


class StaleError(LegendsError):
    """What the writer meant to replace has itself been replaced."""


def draft_file(game: Game, player: int, turn: int) -> Path:
    """A position's next holder starts afresh."""
    with game.reading() as db:
        tenure = accounts.tenures(db).get(player, 0)
    return game.folder / DRAFTS / f"turn-{turn:04}" / f"player-{player}-holder-{tenure}.json"


def load_draft(file: Path) -> Draft | None:
    try:
        return json.decode(file.read_bytes(), type=Draft)
    except (FileNotFoundError, DecodeError):
        return None
    except OSError as error:
        raise LegendsError(f"The draft cannot be read ({error.strerror}): {file.name}.") from None


def save_draft(file: Path, draft: Draft, player: int) -> Draft:
    """`draft.version` is the one that it replaces, if the file has not been lost since."""
    with _LOCKS[hash(file) % len(_LOCKS)]:
        if draft.version != (load_draft(file) or draft).version:
            raise StaleError("This draft has been changed in another window.")
        saved = Draft(without_passwords(draft.text, player), draft.version + 1, draft.seen)
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            write_whole(file, json.encode(saved))
        except OSError as error:
            raise LegendsError(f"The draft could not be saved ({error.strerror}).") from None
    return saved


Form = Literal["message", "article"]
_Short = Annotated[str, Meta(max_length=1_000)]


class Unsent(Struct, frozen=True):
    text: Annotated[str, Meta(max_length=10 * limits.MESSAGE_LENGTH)] = ""
    heading: _Short = ""  # a message's readers, or an article's headline
    unsigned: bool = False
    tried: bool = False  # it was sent and no answer came, so it may have gone


def load_unsent(game: Game, player: int, form: Form) -> Unsent:
    try:
        return json.decode(_file(game, player, form).read_bytes(), type=Unsent)
    except (FileNotFoundError, DecodeError):
        return Unsent()


def save_unsent(game: Game, player: int, form: Form, unsent: Unsent) -> None:
    lines = (BLANK if is_a_login(line) else line for line in unsent.text.split("\n"))
    _write(_file(game, player, form), replace(unsent, text="\n".join(lines)))


def messages_read(game: Game, player: int) -> int:
    """How many messages the player had been sent when the page last showed them."""
    try:
        return json.decode(_file(game, player, "read").read_bytes(), type=int)
    except (FileNotFoundError, DecodeError):
        return 0


def mark_read(game: Game, player: int, count: int) -> None:
    _write(_file(game, player, "read"), count)


def _file(game: Game, player: int, name: str) -> Path:
    return game.folder / DRAFTS / f"player-{player}-holder-{game.tenure(player)}-{name}.json"


def _write(file: Path, value: object) -> None:
    try:
        file.parent.mkdir(exist_ok=True)
        write_whole(file, json.encode(value))
    except OSError as error:
        raise LegendsError(f"What you wrote could not be saved ({error.strerror}).") from None
