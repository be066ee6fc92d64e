"""Knows the game's own mails again in a reply or a bounce, though the Message-ID was replaced."""

import re

from legends.service.game import Game
from legends.store.mail import outbox as mail_outbox
from legends.store.mail.outbox import Outgoing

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
    with game.reading() as db:
        return mail_outbox.by_token(db, tokens_in(raw[:_SEARCHED].decode("latin-1")))
