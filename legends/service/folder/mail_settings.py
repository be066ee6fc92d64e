"""The `[deadline]` and `[mail]` tables of game.toml. A game played by hand needs neither."""

import re
from collections.abc import Iterator
from datetime import date, time
from ipaddress import ip_address
from typing import Annotated, Literal, NamedTuple, TypeVar
from zoneinfo import ZoneInfo, available_timezones

from chardet.registry import lookup_encoding
from msgspec import Meta, Struct
from msgspec.structs import force_setattr, replace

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


class OAuthSettings(Struct, frozen=True):
    client_id: Filled
    client_secret: Filled | None = None  # Google gives one even to a program that cannot hide it
    tenant: Annotated[str, Meta(pattern=r"^[\w.-]+$")] = "common"  # at Microsoft
    token_file: Filled = "mail-token.json"
    authorize_url: str = ""
    token_url: str = ""
    scopes: tuple[str, ...] = ()
    redirect_host: Literal["127.0.0.1", "localhost"] | None = None
    parameters: dict[str, str] = {}  # more for the provider's page

    def misfits(self) -> Iterator[Misfit]:
        for key, url in ("authorize_url", self.authorize_url), ("token_url", self.token_url):
            if not url:
                yield "mail.oauth", f'add {key}, or provider = "gmail" or "microsoft" under [mail].'
            elif not re.match(r"https://\w|http://(127\.0\.0\.1|localhost)(:\d+)?/", url):
                yield f"mail.oauth.{key}", "give an address that starts with https://."


class Provider(NamedTuple):
    imap: str = ""
    smtp: str = ""
    authorize_url: str = ""
    token_url: str = ""
    scopes: tuple[str, ...] = ()
    redirect_host: Literal["127.0.0.1", "localhost"] = "127.0.0.1"
    parameters: tuple[tuple[str, str], ...] = ()


PROVIDERS = {
    "gmail": Provider(
        "imap.gmail.com",
        "smtp.gmail.com",
        "https://accounts.google.com/o/oauth2/v2/auth",
        "https://oauth2.googleapis.com/token",
        ("https://mail.google.com/",),
        parameters=(("access_type", "offline"), ("prompt", "consent")),
    ),
    "microsoft": Provider(
        "outlook.office365.com",
        "smtp.office365.com",
        "https://login.microsoftonline.com/{}/oauth2/v2.0/authorize",
        "https://login.microsoftonline.com/{}/oauth2/v2.0/token",
        (
            "https://outlook.office.com/IMAP.AccessAsUser.All",
            "https://outlook.office.com/SMTP.Send",
            "offline_access",
        ),
        "localhost",
    ),
}
# Mails a minute and a day, by host. Gmail's 500 is not exact, and counts the GM's own mail too.
_LIMITS = {
    "smtp.gmail.com": (0, 450),
    "smtp.office365.com": (30, 10_000),
    "smtp-mail.outlook.com": (30, 300),
}


def is_this_machine(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


class ServerSettings(Struct, frozen=True):
    host: str = ""
    port: Annotated[int, Meta(ge=1, le=65535)] | None = None
    security: Literal["tls", "starttls", "none"] | None = None  # or else as the port implies
    ca_file: Filled | None = None
    user: Filled | None = None
    password_env: Filled | None = None
    password_file: Filled | None = None
    token_command: list[str] | None = None
    oauth: OAuthSettings | None = None  # [mail.oauth], where no other secret is named

    @property
    def uses_token(self) -> bool:
        return bool(self.token_command or self.oauth)

    def misfits(self, key: str) -> Iterator[Misfit]:
        if not self.host:
            yield key, 'add host, or provider = "gmail" or "microsoft" under [mail].'
        is_relay = isinstance(self, SmtpSettings) and is_this_machine(self.host)
        if self.security == "none" and not is_relay:
            yield f"{key}.security", 'only an SMTP relay on this machine may have "none".'
        if re.search(r"[\s/@]", self.host) or self.host.count(":") == 1:
            yield f"{key}.host", 'give the name alone, as in "mail.example.org", with no port.'
        secrets = [self.password_env, self.password_file, self.token_command, self.oauth]
        given = sum(secret is not None for secret in secrets)
        if given > 1 or (self.user and not given):
            cure = "give exactly one of password_env, password_file and token_command."
            yield key, cure + " Or add [mail.oauth] with a client_id." * (not given)
        if self.user is None and (given or isinstance(self, ImapSettings)):
            yield key, "add user, the name to log in with."
        if self.token_command == []:
            yield f"{key}.token_command", 'name a program, as in ["oama", "access", "a@b.org"].'


class ImapSettings(ServerSettings, frozen=True):
    folder: Filled = "INBOX"


class SmtpSettings(ServerSettings, frozen=True):
    per_minute: Annotated[int, Meta(ge=0)] | None = None  # 0 for no limit
    per_day: Annotated[int, Meta(ge=0)] | None = None


_Server = TypeVar("_Server", bound=ServerSettings)


class MailSettings(Struct, frozen=True):
    provider: Literal["gmail", "microsoft"] | None = None
    address: str | None = None  # the game's own
    aliases: tuple[str, ...] = ()  # others at which players write to this game
    gm: str | None = None
    maildir: Filled | None = None
    fallback_charset: str = "windows-1252"
    imap: ImapSettings | None = None
    smtp: SmtpSettings | None = None
    oauth: OAuthSettings | None = None

    def __post_init__(self) -> None:
        """Fills in what the provider implies, and the GM has not set."""
        known = PROVIDERS.get(self.provider or "", Provider())
        if oauth := self.oauth:
            oauth = replace(
                oauth,
                authorize_url=oauth.authorize_url or known.authorize_url.format(oauth.tenant),
                token_url=oauth.token_url or known.token_url.format(oauth.tenant),
                scopes=oauth.scopes or known.scopes,
                redirect_host=oauth.redirect_host or known.redirect_host,
                parameters=dict(known.parameters) | oauth.parameters,
            )
            force_setattr(self, "oauth", oauth)
        if self.imap or (self.provider and not self.maildir):
            force_setattr(self, "imap", self._filled(self.imap or ImapSettings(), known.imap))
        if self.smtp or self.provider:
            smtp = self._filled(self.smtp or SmtpSettings(), known.smtp)
            minute, day = _LIMITS.get(smtp.host.lower(), (0, 0))
            minute = minute if smtp.per_minute is None else smtp.per_minute
            day = day if smtp.per_day is None else smtp.per_day
            force_setattr(self, "smtp", replace(smtp, per_minute=minute, per_day=day))

    def _filled(self, server: _Server, host: str) -> _Server:
        has_secret = server.password_env or server.password_file or server.token_command
        if not (has_secret or server.security == "none"):
            server = replace(server, oauth=server.oauth or self.oauth)
        login = re.sub(r"\+[^@]*", "", self.address or "") or None  # the mailbox, without a +tag
        is_implied = server.oauth or (self.provider and has_secret)
        user = server.user or (login if is_implied else None)
        return replace(server, host=server.host or host, user=user)

    def misfits(self) -> Iterator[Misfit]:
        aliases = (("aliases", each) for each in self.aliases)
        for key, address in ("address", self.address), ("gm", self.gm), *aliases:
            if address is not None and not is_address(address):
                cure = 'Give the address alone, as in "avalon@example.org".'
                yield f"mail.{key}", f'"{shorten(address)}" will not do. {cure}'
        if lookup_encoding(self.fallback_charset) is None:
            yield "mail.fallback_charset", 'give a character set such as "windows-1251".'
        if self.oauth:
            yield from self.oauth.misfits()
        elif self.provider and not (self.smtp and self.smtp.user):
            yield "mail.provider", "add address, and [mail.oauth] with your client_id."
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
