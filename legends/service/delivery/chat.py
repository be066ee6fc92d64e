"""Discord, Telegram and the like, through Apprise: the club's channels, and each player's own.

A URL is a secret, so no name, address or trouble repeats any part of one but its scheme.
"""

import logging
import re
import threading
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import Self

from legends.common.faults import LegendsError, RequestError
from legends.common.prose import listing
from legends.service.delivery.sending import TextChannel
from legends.service.game import Game
from legends.service.notices.channels import CLUB_PREFIX, Audience, Recipient
from legends.service.notices.of_turns import ChannelSet
from legends.service.notices.queue import Outbox
from legends.store import private_channels
from legends.world.world import Player

TIMEOUT = 10  # seconds for one notice

# Each service has its own markup and its own escapes, but none acts on these likenesses.
_LIKENESSES = str.maketrans("@<>[]*_~`|#\\", "＠‹›()∗＿∼ˋ∣＃＼")
_LINK = re.compile(r"(?<=\S[.。])(?=[^\W\d_]{2})|(?<=\d\.)(?=\d+\.\d)|(?<=:)(?=//)|(?<=&)(?=\S)")
_COMMAND = re.compile(r"(?<![\w/])/(?=\w)")

for _name in "apprise", "urllib3":  # both log the URLs that they call
    logging.getLogger(_name).setLevel(logging.CRITICAL + 1)


def inert(words: str) -> str:
    """The same to a reader, but with no mention, markup, link or bot's command in it."""
    return _COMMAND.sub("∕", _LINK.sub("\N{HAIR SPACE}", words.translate(_LIKENESSES)))


def post(url: str, subject: str, body: str) -> None:
    from apprise import Apprise, AppriseAsset, NotifyFormat, OverflowMode  # slow to import

    # A redirect would lead to an address that the GM has not allowed.
    look = AppriseAsset(app_id="Legends", image_url_mask="", http_redirects=False)
    if (service := Apprise.instantiate(url, look)) is None:
        raise LegendsError("Apprise cannot read its URL. Check that against Apprise's guide.")
    service.socket_read_timeout = TIMEOUT  # to give up on a slow answer is to send it twice
    went = threading.Event()

    def notify() -> None:
        form = {"body_format": NotifyFormat.TEXT, "overflow": OverflowMode.TRUNCATE}
        with suppress(Exception):  # its words may hold the URL
            if service.notify(body=inert(body), title=inert(subject), **form):
                went.set()

    call = threading.Thread(target=notify, daemon=True)  # a socket's timeout allows a trickle
    call.start()
    call.join(TIMEOUT)
    if not went.is_set():
        raise LegendsError("It is down, or its URL is wrong. Notices wait until it takes them.")


@dataclass(repr=False)
class ClubChat(TextChannel):
    """Its name comes from its URL, so the list may be put in any order."""

    number: int
    url: str

    def __post_init__(self) -> None:
        self.name = CLUB_PREFIX + sha256(self.url.encode()).hexdigest()[:6]

    @classmethod
    def all_in(cls, game: Game) -> list[Self]:
        urls = game.settings.notices.channels
        return [cls(game, urls.index(url) + 1, url) for url in dict.fromkeys(urls)]

    @property
    def title(self) -> str:
        return f"channel {self.number} ({self.url.partition(':')[0]})"

    def is_set_up(self) -> bool:
        return True

    def address(self, to: Recipient) -> str | None:
        return Audience.CLUB.value if to is Audience.CLUB else None

    def carry(self, address: str, subject: str, body: str) -> None:
        post(self.url, subject, body)


class PrivateChat(TextChannel):
    name, is_the_gms = "private", False

    @property
    def title(self) -> str:
        return "private channel"

    def is_set_up(self) -> bool:
        return bool(self.game.settings.notices.private)

    def address(self, to: Recipient) -> str | None:
        return f"player {to.id}" if isinstance(to, Player) and self.url(to.id) else None

    def carry(self, address: str, subject: str, body: str) -> None:
        if url := self.url(int(address.removeprefix("player "))):
            post(url, subject, body)

    def url(self, player: int) -> str | None:
        """It is judged at each use, since the GM may stop allowing a service."""
        if not self.is_set_up():
            return None
        with self.game.reading() as db:
            return self.game.settings.notices.allowed(private_channels.url_of(db, player) or "")


def channel_of(game: Game, number: int) -> str:
    """In words for the player, or the GM."""
    url, who = PrivateChat(game).url(number), game.player(number).label
    return f"{who} has " + (f"a private channel ({url.split(':')[0]})." if url else "no channel.")


def set_channel(outbox: Outbox, number: int, typed: str) -> str:
    """`typed` is a URL, or OFF. Raises RequestError, which never repeats it."""
    game, typed = outbox.game, typed.strip().strip("<>")
    settings, url = game.settings.notices, None if typed.lower() == "off" else typed
    if url is not None and not settings.allowed(url):
        why = "The GM allows no private channels."
        if settings.private:
            why = f"Give a URL with nothing after it, as in {listing(settings.examples, 'or')}."
        raise RequestError(f"The channel is not changed. {why}")
    with game.writing("player notify") as db:
        player = game.player(number)
        private_channels.save(db, number, url)
        outbox.tell(player, ChannelSet(player.label), by=PrivateChat(game))
        return channel_of(game, number) + " A first notice is on its way to it." * bool(url)
