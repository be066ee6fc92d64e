"""The ways by which notices reach people."""

import secrets
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum
from pkgutil import resolve_name
from typing import ClassVar, Self

from legends.common.faults import LegendsError, UnfinishedError
from legends.common.prose import several
from legends.service.game import Game
from legends.world.world import Player

# By name, since a channel stands above the service. They send in this order.
CHANNELS = [
    "legends.mail.outbox.sending:Mail",
    "legends.service.delivery.chat:ClubChat",
    "legends.service.delivery.chat:PrivateChat",
]
CLUB_PREFIX = "club-"  # of the name of each of the club's channels


class Audience(Enum):
    GM = "the GM"
    CLUB = "the club"  # a place that everyone may read


Recipient = Player | Audience | str  # a str is an address that someone wrote from, or gave


@dataclass
class Sent:
    count: int = 0  # of mails
    others: list[str] = field(default_factory=list)  # what each other channel sent, in words
    failed: list[str] = field(default_factory=list)  # for good, each in words
    put_off: list[str] = field(default_factory=list)
    refusal: LegendsError | None = None  # of a channel that could not start, and is also put off

    def add(self, more: "Sent") -> None:
        self.count += more.count
        self.others += more.others
        self.failed += more.failed
        self.put_off += more.put_off

    def lines(self) -> list[str]:
        mails = [f"Sent {several(self.count, 'mail')}."] if self.count else []
        return [*mails, *self.others, *self.failed]

    def raise_if_unfinished(self) -> None:
        if self.refusal and self.put_off == [str(self.refusal)]:
            raise self.refusal
        if self.put_off:
            again = "What is unsent stays queued for the next `mail send` or `tick`."
            raise UnfinishedError("\n".join([*self.put_off, again]))


@dataclass
class Channel(ABC):
    """Most channels extend `TextChannel`, which does the sending."""

    game: Game
    name: str = field(init=False)  # stored with each notice
    noun: ClassVar[str] = "notice"
    is_trusted: ClassVar[bool] = False  # with passwords, reports and messages

    @classmethod
    def all_in(cls, game: Game) -> list[Self]:
        return [cls(game)]

    @property
    def title(self) -> str:
        """Its name for the GM."""
        return self.name

    @abstractmethod
    def is_set_up(self) -> bool:
        """Whether the game's settings let it send."""

    @abstractmethod
    def address(self, to: Recipient) -> str | None:
        """None if it cannot reach them. It is stored and shown, so it must hold no secret."""

    @abstractmethod
    def send(self, now: datetime, again: bool) -> Sent:
        """With `again`, what failed or bounced is tried once more."""

    def reaches(self, player: Player) -> bool:
        return bool(self.address(player))

    def new_message_id(self) -> str:
        return secrets.token_hex(12)


def channels(game: Game) -> list[Channel]:
    return [each for name in CHANNELS for each in resolve_name(name).all_in(game)]


def can_send(game: Game) -> bool:
    return any(channel.is_set_up() for channel in channels(game))


def can_mail(game: Game) -> bool:
    return any(channel.is_trusted and channel.is_set_up() for channel in channels(game))
