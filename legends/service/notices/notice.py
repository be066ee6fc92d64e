"""What every notice has: its words, and the traits by which the queue treats it."""

from datetime import timedelta
from enum import Enum, auto
from string import Template
from typing import ClassVar, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from legends.common.bundled import bundled
from legends.records import Outgoing
from legends.service.game import Game

Contents = tuple[str, dict[str, bytes]]  # a body, and files by name

KINDS: dict[str, type["Notice"]] = {}  # each class that names a kind enters itself


class Privacy(Enum):
    SECRET = auto()  # only a trusted channel carries it
    PERSONAL = auto()  # any channel of the recipient's own
    PUBLIC = auto()  # the club's channels too


class Cap(NamedTuple):
    """How many of a kind one recipient may be sent."""

    most: int
    window: timedelta
    warning: str = ""  # ends the last one


class Notice(Struct):
    """The queue stores its words and its kind, so traits belong to the class that names a kind."""

    kind: ClassVar[str]
    heading: ClassVar[str]  # the subject, with {game} and any field
    template: ClassVar[str] = ""  # the body, with $game, $address and any field
    privacy: ClassVar[Privacy] = Privacy.SECRET
    cap: ClassVar[Cap | None] = None
    series: ClassVar[str | None] = None  # only the latest of a series goes, and only in its turn
    keeps: ClassVar[bool] = False  # whether it goes however long it has waited for a server
    has_password: ClassVar[bool] = False  # which is made as it is sent, and never stored

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            KINDS[cls.kind] = cls

    def subject(self, game: Game) -> str:
        return self.heading.format(game=game.present().name, **asdict(self))

    def body(self, game: Game) -> str:
        facts = {"game": game.present().name, "address": game_address(game), **asdict(self)}
        return text(self.template, **facts) if self.template else ""

    def brief(self, game: Game) -> str:
        """The body for a channel that is not trusted."""
        return self.body(game)

    @classmethod
    def contents(cls, game: Game, queued: Outgoing, password: str | None) -> Contents:
        """What a trusted channel carries. A secret or a file is made only now."""
        return queued.body, {}

    @classmethod
    def has_lapsed(cls, game: Game, queued: Outgoing) -> bool:
        """Whether it has stopped being true since it was queued."""
        return False

    @classmethod
    def password_went(cls, game: Game, player: int, hashed: str) -> None:
        """Called once the password in it has been sent."""


def game_address(game: Game) -> str:
    """Where orders are sent."""
    return game.settings.mail.address or "the GM"


def text(name: str, /, **values: object) -> str:
    template = bundled(f"templates/mail/{name}.txt").read_text(encoding="utf-8")
    return Template(template).substitute(values)


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part.strip("\n") for part in parts if part) + "\n"
