"""Checks a password for a door that slows guesses itself, and must not wait for a turn."""

from datetime import datetime

from legends.service.game import Game
from legends.service.players.credentials import Attempt, judge, valid_hashes
from legends.service.players.passwords import matches
from legends.service.players.sessions import stamp
from legends.store import accounts


def admit(game: Game, player: int, password: str, now: datetime) -> str | None:
    """The position's stamp, if the password is right."""
    hashes: list[str | None] = [*valid_hashes(game, player)]
    matched = next((each for each in hashes or [None] if matches(password, each)), None)
    if matched is None:
        return None
    with game.reading() as db:
        is_spare = matched != accounts.password_hash(db, player)
    if is_spare:  # one that FORGOT brought takes the old one's place
        judge(game, Attempt(player, f"browser {player}", now, matched))
    with game.reading():
        return stamp(game, player) if matched in valid_hashes(game, player) else None
