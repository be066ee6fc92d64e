"""Players' passwords. Only a salted, slow hash is kept. Letter case is free, as in orders."""

import secrets
import unicodedata

from passlib.hash import scrypt

from legends.service.folder.archive import write_latest
from legends.service.game import Game
from legends.store import accounts
from legends.store import outbox as mail_outbox

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is easily read as another
LENGTH = 12  # some 59 bits
_MOST_BYTES = 4_096  # passlib refuses more, and no password is so long
_COST = (2**14, 8, 5)  # scrypt's n, r and p: 16 MB, and a fifth of a second or so


def make_password() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(LENGTH))


def hash_password(password: str) -> str:
    n, r, p = _COST
    hasher = scrypt.using(rounds=n.bit_length() - 1, block_size=r, parallelism=p)
    return str(hasher.hash(_folded(password)))


def matches(password: str, hashed: str | None) -> bool:
    """It takes as long when there is no hash, so the time tells nothing of who has one."""
    if hashed is None:
        hash_password(password)
        return False
    return bool(scrypt.verify(_folded(password), hashed))


def set_password(game: Game, player: int, password: str) -> None:
    """The GM's doing. It is backed up, or a restore would bring back the one that it ended."""
    hashed = hash_password(password)
    with game.lock("player password"):
        set_hash(game, player, hashed)
        write_latest(game.database, lambda: game.settings.keep_backups)


def set_hash(game: Game, player: int, hashed: str) -> None:
    with game.writing("player password") as db:
        accounts.set_password_hash(db, game.player(player).id, hashed)
        mail_outbox.forget_offered(db, player)


def _folded(password: str) -> bytes:
    folded = unicodedata.normalize("NFKC", password).casefold()
    return folded.encode(errors="surrogatepass")[:_MOST_BYTES]
