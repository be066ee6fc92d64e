"""What a browser's session rests on."""

import secrets
from hashlib import sha256

from legends.service.game import Game
from legends.store import accounts

_KEY = "session.key"


def session_key(game: Game) -> bytes:
    """Signs sessions. It is in no backup; deleting it signs everyone out at the next start."""
    file = game.folder / _KEY
    file.touch(0o600)
    if len(file.read_bytes()) < 64:
        file.write_bytes(secrets.token_bytes(64))
    return file.read_bytes()


def stamp(game: Game, player: int) -> str | None:
    """Changes with the position's holder and password. None once it has been dropped."""
    with game.reading() as db:
        if player not in game.players():
            return None
        held = accounts.tenures(db).get(player), accounts.password_hash(db, player)
    return sha256(repr(held).encode()).hexdigest()[:32]
