"""What has passed between the game and a player, by which a quotation of it can be known."""

from collections.abc import Sequence
from typing import NamedTuple

from legends.common.bundled import bundled
from legends.language.sections import Line
from legends.service.game import Game
from legends.service.mail.tokens import tokens_in
from legends.store import submissions
from legends.store.mail import outbox as mail_outbox
from legends.store.mail import past as mail_past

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
        sent = [body[:_LONGEST] for body in mail_past.bodies(db, player, _MAILS)]
        return Past(
            mail_past.versions(db, player, _VERSIONS, turn),
            standing.lines if standing else [],
            [*sent, *_wordings()],
            bool(mail_outbox.by_token(db, tokens_in(" ".join(references[-1:])))),
        )


def _wordings() -> list[str]:
    """A report or welcome is made as it is sent, so only its standing text is known."""
    return [file.read_text(encoding="utf-8") for file in bundled("templates/mail").iterdir()]
