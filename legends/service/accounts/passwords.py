"""Players' passwords. Only a salted, slow hash is kept. Letter case is free, as in orders."""

import hashlib
import hmac
import secrets
import unicodedata

from legends.service.folder.archive import write_latest
from legends.service.game import Game
from legends.store import accounts
from legends.store.mail import outbox as mail_outbox

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is easily read as another
LENGTH = 12  # some 59 bits
_COST = (2**14, 8, 5)  # scrypt's n, r and p: 16 MB, and a fifth of a second or so


def make_password() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(LENGTH))


def hash_password(password: str) -> str:
    return _hashed(password, secrets.token_bytes(16), *_COST)


def matches(password: str, hashed: str | None) -> bool:
    """It takes as long when there is no hash, so the time tells nothing of who has one."""
    if hashed is None:
        hash_password(password)
        return False
    _, n, r, p, salt, _ = hashed.split("$")
    tried = _hashed(password, bytes.fromhex(salt), int(n), int(r), int(p))
    return hmac.compare_digest(tried, hashed)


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


def _hashed(password: str, salt: bytes, n: int, r: int, p: int) -> str:
    folded = unicodedata.normalize("NFKC", password).casefold().encode(errors="surrogatepass")
    key = hashlib.scrypt(folded, salt=salt, n=n, r=r, p=p, dklen=32)
    return f"scrypt${n}${r}${p}${salt.hex()}${key.hex()}"
