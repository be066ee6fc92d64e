"""Signs players in by password, and limits wrong guesses by mail.

Each mail may be read by a process of its own, so its guesses are counted in the database. The
server counts a browser's in memory (`web/rate_limits.py`), so that they need no lock.
"""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import product
from typing import Literal, NamedTuple

from legends.service.accounts.passwords import (
    is_on_record,
    matches,
    offered,
    set_hash,
    valid_hashes,
)
from legends.service.accounts.sessions import stamp
from legends.service.game import Game
from legends.store import holders, inbox

GUESSES, GUESS_WINDOW = 5, timedelta(days=1)

Verdict = Literal["right", "wrong", "shut out"]


class Attempt(NamedTuple):
    """Passwords that have been checked, but neither believed nor counted yet."""

    player: int
    sender: str | None  # whose guesses it counts among: a mail's From
    at: datetime
    matched: str | None = None  # the hash that one of them fits


def check(game: Game, attempt: Attempt, passwords: Sequence[str]) -> Attempt:
    """The slow half of signing in, which takes no lock."""
    if _is_shut_out(game, attempt):
        return attempt
    return attempt._replace(matched=_matched(game, attempt.player, passwords))


def judge(game: Game, attempt: Attempt) -> Verdict:
    """The quick half. It asks again, since guesses or a new password may have come meanwhile."""
    with game.writing("mail") as db:
        if _is_shut_out(game, attempt):
            return "shut out"
        if _accept(game, attempt.player, attempt.matched):
            return "right"
        inbox.save_guess(db, _guesser(attempt), attempt.player, attempt.at)
    return "wrong"


def admit(game: Game, player: int, password: str) -> str | None:
    """The position's stamp, if the password is right. The server limits the guesses."""
    matched = _matched(game, player, [password])
    if matched in offered(game, player):
        with game.writing("sign in"):
            _accept(game, player, matched)
    with game.reading():
        return stamp(game, player) if matched in valid_hashes(game, player) else None


def _matched(game: Game, player: int, passwords: Sequence[str]) -> str | None:
    hashes: Sequence[str | None] = valid_hashes(game, player)
    tries = product(passwords, hashes or [None])
    return next((hashed for password, hashed in tries if matches(password, hashed)), None)


def _accept(game: Game, player: int, matched: str | None) -> bool:
    """Whether it is still good. One that FORGOT brought now takes the old one's place."""
    if matched not in valid_hashes(game, player):
        return False
    if matched in offered(game, player):
        set_hash(game, player, matched)
    return True


def _is_shut_out(game: Game, attempt: Attempt) -> bool:
    """The address on record never is, or forging it would lock the player out.

    A forger learns nothing by it, since the answers go to the player.
    """
    with game.reading() as db:
        guesses = inbox.guesses_since(db, _guesser(attempt), attempt.at - GUESS_WINDOW)
        player = game.players().get(attempt.player)
    return guesses >= GUESSES and not is_on_record(attempt.sender, player)


def _guesser(attempt: Attempt) -> str:
    return re.sub(r"\+[^@]*", "", (attempt.sender or "").lower())  # a+1@ and a+2@ are one mailbox


def held_once(game: Game, player: int, sender: str | None) -> bool:
    """Whether the address is that of an earlier holder, and not of the present one."""
    if not sender or is_on_record(sender, game.players().get(player)):
        return False
    with game.reading() as db:
        addresses = (holders.last_address(db, each) for each in holders.ended(db, player))
        return any(address and address.lower() == sender.lower() for address in addresses)
