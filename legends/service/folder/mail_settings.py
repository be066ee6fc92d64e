"""The `[deadline]` and `[mail]` tables of game.toml. A game played by hand needs neither."""

import re
from collections.abc import Iterator
from datetime import date, time
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, available_timezones

from chardet.registry import lookup_encoding
from msgspec import Meta, Struct

from legends.common.prose import nearest, shorten, suggest

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

Filled = Annotated[str, Meta(min_length=1)]
Misfit = tuple[str, str]  # a dotted key, and what is wrong with its value

_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_ADDRESS = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*")
_CLOCK = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])")


def is_address(text: str) -> bool:
    """Whether this is one bare address that any mail server takes, and that no header can bend."""
    return len(text) <= 254 and "=?" not in text and _ADDRESS.fullmatch(text) is not None


class DeadlineSettings(Struct, frozen=True):
    weekday: str | None = None
    every_days: Annotated[int, Meta(ge=1, le=366)] | None = None
    first: date | None = None  # no deadline falls before this day
    time: str | None = None
    zone: str | None = None
    remind_hours: Annotated[int, Meta(ge=0, le=8760)] = 24

    @property
    def is_set(self) -> bool:
        return self.weekday is not None or self.every_days is not None

    def misfits(self) -> Iterator[Misfit]:
        if self.weekday is not None and self.weekday.capitalize() not in WEEKDAYS:
            yield "deadline.weekday", f"there is no such day. {suggest(self.weekday, WEEKDAYS)}"
        if self.weekday is not None and self.every_days is not None:
            yield "deadline.every_days", "give weekday or every_days, but not both."
        if self.every_days is not None and self.first is None:
            yield "deadline.every_days", "add the day to count from, as in first = 2027-01-08."
        if self.first is not None and not 2000 <= self.first.year <= 3000:
            yield "deadline.first", "give a date of our own time, as in first = 2027-01-08."
        if self.time is not None and not _CLOCK.fullmatch(self.time):
            yield "deadline.time", 'give a time from "00:00" to "23:59".'
        if self.zone is not None and not _is_zone(self.zone):
            # Only places are offered: the nearest name to BST is MST, seven hours away.
            places = [zone for zone in available_timezones() if "/" in zone]
            near = nearest(self.zone, places) or "Europe/London"
            yield "deadline.zone", f'there is no such time zone. Give one such as "{near}".'
        if self.is_set and (self.time is None or self.zone is None):
            yield "deadline", 'give both time and zone, as in time = "18:00" and zone = "UTC".'
        if not self.is_set and (self.time or self.zone or self.first):
            yield "deadline", 'add weekday or every_days, as in weekday = "Friday".'


class ServerSettings(Struct, frozen=True):
    host: Filled
    port: Annotated[int, Meta(ge=1, le=65535)] | None = None
    security: Literal["tls", "starttls"] | None = None  # unless set, whichever the port implies
    ca_file: Filled | None = None
    user: Filled | None = None
    password_env: Filled | None = None
    password_file: Filled | None = None
    token_command: list[str] | None = None

    def misfits(self, key: str) -> Iterator[Misfit]:
        if re.search(r"[\s/@]", self.host) or self.host.count(":") == 1:
            yield f"{key}.host", 'give the name alone, as in "mail.example.org", with no port.'
        secrets = [self.password_env, self.password_file, self.token_command]
        given = sum(secret is not None for secret in secrets)
        if given > 1 or (self.user and not given):
            yield key, "give exactly one of password_env, password_file and token_command."
        if self.user is None and (given or isinstance(self, ImapSettings)):
            yield key, "add user, the name to log in with."
        if self.token_command == []:
            yield f"{key}.token_command", 'name a program, as in ["oama", "access", "a@b.org"].'


class ImapSettings(ServerSettings, frozen=True):
    folder: Filled = "INBOX"


class MailSettings(Struct, frozen=True):
    address: str | None = None  # the game's own
    aliases: tuple[str, ...] = ()  # others at which players write to this game
    gm: str | None = None
    maildir: Filled | None = None
    fallback_charset: str = "windows-1252"
    imap: ImapSettings | None = None
    smtp: ServerSettings | None = None

    def misfits(self) -> Iterator[Misfit]:
        aliases = (("aliases", each) for each in self.aliases)
        for key, address in ("address", self.address), ("gm", self.gm), *aliases:
            if address is not None and not is_address(address):
                cure = 'Give the address alone, as in "avalon@example.org".'
                yield f"mail.{key}", f'"{shorten(address)}" will not do. {cure}'
        if lookup_encoding(self.fallback_charset) is None:
            yield "mail.fallback_charset", 'give a character set such as "windows-1251".'
        if self.imap and self.maildir:
            yield "mail.maildir", "give maildir or [mail.imap], but not both."
        for key, server in ("mail.imap", self.imap), ("mail.smtp", self.smtp):
            if server:
                yield from server.misfits(key)


def clock_time(text: str) -> time:
    hour, minute = text.split(":")
    return time(int(hour), int(minute))


def _is_zone(name: str) -> bool:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return False
    return True
