"""Decides by password who is writing, and limits each sender's wrong guesses."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal

from legends.service.game import Game
from legends.service.players.passwords import matches
from legends.store import accounts
from legends.store.mail import inbox as mail_inbox
from legends.store.mail import outbox as mail_outbox
from legends.world.world import Player

GUESSES, GUESS_WINDOW = 5, timedelta(days=1)

Verdict = Literal["right", "wrong", "shut out"]


def is_on_record(sender: str | None, player: Player | None) -> bool:
    return bool(sender and player and player.email and sender.lower() == player.email.lower())


def judge(
    game: Game, number: int, passwords: Sequence[str], sender: str | None, arrived: datetime
) -> Verdict:
    """The address on record is never shut out, or forging it would lock the player out.

    A forger learns nothing by it, since the answers go to the player.
    """
    player = game.players().get(number)
    guesser = re.sub(r"\+[^@]*", "", (sender or "").lower())  # a+1@ and a+2@ are one mailbox
    with game.writing("mail") as db:
        guesses = mail_inbox.guesses_since(db, guesser, arrived - GUESS_WINDOW)
        if guesses >= GUESSES and not is_on_record(sender, player):
            return "shut out"
        hashes: Sequence[str | None] = _valid_hashes(game, number) if player else []
        for password in passwords:
            if any(matches(password, hashed) for hashed in hashes or [None]):
                return "right"
        mail_inbox.save_guess(db, guesser, number, arrived)
    return "wrong"


def may_mail_a_password(game: Game, player: int) -> bool:
    """A welcome never replaces a password that the GM handed out, or that the player chose."""
    with game.reading() as db:
        current = accounts.password_hash(db, player)
    return current is None or any(current in hashes for hashes in _mailed(game, player))


def _valid_hashes(game: Game, player: int) -> list[str]:
    with game.reading() as db:
        current = accounts.password_hash(db, player)
    mailed = _mailed(game, player)
    spare = mailed[-1] if mailed and may_mail_a_password(game, player) else []
    return list(dict.fromkeys([current, *spare] if current else spare))


def _mailed(game: Game, player: int) -> list[list[str]]:
    """The hashes of the passwords in each welcome to the position's present holder."""
    with game.reading() as db:
        welcomes = mail_outbox.of_kind(db, "welcome", player, accounts.tenures(db)[player])
        return [mail_outbox.passwords_of(db, welcome.id) for welcome in welcomes]
