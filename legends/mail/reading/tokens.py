"""The token in each of the game's Message-IDs, by which a reply or a bounce names that mail."""

import re

from legends.records import Outgoing
from legends.service.game import Game
from legends.service.mail_records import sent_with

TOKEN_HEADER = "X-Legends-Token"

_TOKEN = re.compile(r"(?<![0-9a-z])[0-9a-f]{24}(?![0-9a-z])")
_SEARCHED, _MOST_TOKENS = 400_000, 100  # bytes of a mail, and tokens in them


def token_of(mail: Outgoing) -> str:
    """Random, and told only to the mail's recipient."""
    return mail.message_id[1:].partition("@")[0]


def tokens_in(text: str) -> list[str]:
    unfolded = re.sub(r"=\r?\n", "", text)  # quoted-printable may break a line anywhere
    return list(dict.fromkeys(_TOKEN.findall(unfolded)))[:_MOST_TOKENS]


def ours_in(game: Game, raw: bytes) -> list[Outgoing]:
    """The game's mails that this one names, oldest first: the last is the one that it answers."""
    return sent_with(game, tokens_in(raw[:_SEARCHED].decode("latin-1")))
