"""A player's unsent order text. It lies in a file of its own, where no turn can read it.

Saving takes none of the game's locks, so a player can type while a turn is run.
"""

import threading
from pathlib import Path

from msgspec import DecodeError, Struct, json

from legends.common.disk import write_whole
from legends.common.faults import LegendsError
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
