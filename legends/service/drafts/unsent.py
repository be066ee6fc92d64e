"""A player's unsent message and article. Like the order draft, each is a file of its own."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import DecodeError, Meta, Struct, json
from msgspec.structs import replace

from legends.common import limits
from legends.common.disk import write_whole
from legends.common.faults import LegendsError
from legends.language.passwords import BLANK
from legends.language.talk.privacy import is_a_login
from legends.service.drafts.saving import DRAFTS
from legends.service.game import Game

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
