"""What has passed between the game and a player, by which a quotation of it can be known."""

from collections.abc import Sequence
from typing import NamedTuple

from legends.common.bundled import bundled
from legends.language.sections import Line
from legends.records import Outgoing
from legends.service.game import Game
from legends.store import outbox, submissions

_VERSIONS, _MAILS, _LONGEST = 100, 12, 20_000  # the latest, and the characters read of each mail


class Past(NamedTuple):
    versions: list[list[Line]]  # of the player's orders
    standing: list[Line]  # for the coming turn
    sent: list[str]  # what the game's mails to the player said
    is_answered: bool  # whether the mail in hand answers one of the game's


def past_of(game: Game, player: int, answered: Sequence[str], turn: int | None) -> Past:
    """`turn` is the one that the mail names. Orders for any other cannot be what it quotes.

    `answered` are the tokens of the mail that it answers.
    """
    with game.reading() as db:
        standing = submissions.standing(db, game.present().turn + 1, player).get(player)
        sent = [body[:_LONGEST] for body in outbox.bodies(db, player, _MAILS)]
        return Past(
            submissions.latest_lines(db, player, _VERSIONS, turn),
            standing.lines if standing else [],
            [*sent, *_wordings()],
            bool(outbox.by_token(db, answered)),
        )


def _wordings() -> list[str]:
    """A report or welcome is made as it is sent, so only its standing text is known."""
    return [file.read_text(encoding="utf-8") for file in bundled("templates/mail").iterdir()]


def sent_with(game: Game, tokens: Sequence[str]) -> list[Outgoing]:
    with game.reading() as db:
        return outbox.by_token(db, tokens)
