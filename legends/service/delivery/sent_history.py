"""What has passed between the game and a player, by which a quotation of it can be known."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from legends.common.bundled import bundled
from legends.language.sections import Line
from legends.records import Outgoing
from legends.service.game import Game
from legends.store import submissions
from legends.store.mail import outbox as mail_outbox
from legends.store.mail import sent_history as mail_past

_VERSIONS, _MAILS, _LONGEST = 100, 12, 20_000  # the latest, and the characters read of each mail


class Past(NamedTuple):
    versions: list[list[Line]]  # of the player's orders
    standing: list[Line]  # for the coming turn
    sent: list[str]  # what the game's mails to the player said
    is_answered: bool  # whether the mail in hand answers one of the game's


def past_of(game: Game, player: int, references: Sequence[str], turn: int | None) -> Past:
    """`turn` is the one that the mail names. Orders for any other cannot be what it quotes."""
    with game.reading() as db:
        standing = submissions.standing(db, game.present().turn + 1, player).get(player)
        sent = [body[:_LONGEST] for body in mail_outbox.bodies(db, player, _MAILS)]
        return Past(
            mail_past.versions(db, player, _VERSIONS, turn),
            standing.lines if standing else [],
            [*sent, *_wordings()],
            bool(mail_outbox.by_token(db, tokens_in(" ".join(references[-1:])))),
        )


def _wordings() -> list[str]:
    """A report or welcome is made as it is sent, so only its standing text is known."""
    return [file.read_text(encoding="utf-8") for file in bundled("templates/mail").iterdir()]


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
