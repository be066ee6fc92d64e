"""The `[notices]` table of game.toml, and which URLs it lets a player give."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct


class Service(NamedTuple):
    """The pattern admits no host, port or query, and the URL is built afresh from its groups."""

    pattern: str
    url: str
    example: str


_TOPIC, _LOGIN = r"[\w-]{1,64}", r"((?:[\w.-]{1,200}(?::[\w.-]{1,100})?@)?)"
_HOSTED = {
    "discord": Service(
        r"(?:discord://|https://discord(?:app)?\.com/api/webhooks/)(\d{1,30})/([\w-]{1,100})",
        "discord://{}/{}",
        "https://discord.com/api/webhooks/ID/TOKEN",
    ),
    "telegram": Service(
        r"tgram://(?:bot)?(\d{1,20}:[\w-]{1,100})/(-?\d{1,20})",
        "tgram://{}/{}",
        "tgram://BOT_TOKEN/CHAT_ID",
    ),
    "slack": Service(
        r"(?:slack://|https://hooks\.slack\.com/services/)(T\w{1,20})/(B\w{1,20})/(\w{1,60})",
        "slack://{}/{}/{}",
        "https://hooks.slack.com/services/T…/B…/TOKEN",
    ),
    "ntfy": Service(
        rf"(?:ntfys?://(?:ntfy\.sh/)?|https://ntfy\.sh/)({_TOPIC})",
        "ntfys://ntfy.sh/{}?mode=cloud",
        "https://ntfy.sh/TOPIC",
    ),
    "pushover": Service(r"pover://(\w{1,40})@(\w{1,40})", "pover://{}@{}", "pover://USER@TOKEN"),
}
_SERVER = re.compile(r"(ntfys?|matrixs?)://([a-z0-9.-]+(?::\d{1,5})?)/?", re.ASCII)


def _service(name: str) -> Service | None:
    if not (server := _SERVER.fullmatch(name)):
        return _HOSTED.get(name.lower())
    scheme, host = server.groups()
    start, url = f"{scheme}://{_LOGIN}{re.escape(host)}/", f"{scheme}://{{}}{host}/{{}}"
    if scheme.startswith("ntfy"):
        return Service(f"{start}({_TOPIC})", f"{url}?mode=private", f"{scheme}://{host}/TOPIC")
    room = r"(![\w-]{1,100}(?::[\w.-]{1,100})?)"
    return Service(start + room, url, f"{scheme}://TOKEN@{host}/!ROOM_ID")


class NoticeSettings(Struct, frozen=True):
    channels: tuple[str, ...] = ()  # the club's, as Apprise URLs
    private: tuple[str, ...] = ()  # the services at which a player may have a channel

    @property
    def examples(self) -> list[str]:
        return [service.example for service in filter(None, map(_service, self.private))]

    def allowed(self, typed: str) -> str | None:
        """The Apprise URL for what a player gave, if it is at a service that the GM allows."""
        for service in filter(None, map(_service, self.private)):
            if found := re.fullmatch(f"{service.pattern}/?", typed, re.ASCII):
                return service.url.format(*found.groups())
        return None

    def misfits(self) -> Iterator[tuple[str, str]]:
        """No entry is repeated, since any may be a secret."""
        for number, url in enumerate(self.channels, 1):
            if not re.fullmatch(r"\w+://\S+", url):
                cure = 'Write it as in "discord://ID/TOKEN", with no spaces.'
                yield "notices.channels", f"entry {number} is no URL. {cure}"
        for number, name in enumerate(self.private, 1):
            if not _service(name):
                cure = (
                    f"Give one of {', '.join(_HOSTED)}, or a server alone, as in "
                    '"ntfys://ntfy.example.org" or "matrixs://matrix.org".'
                )
                yield "notices.private", f"entry {number} is no service for players. {cure}"
