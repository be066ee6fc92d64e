"""Players' passwords, and which are good. Only a salted, slow hash is kept. Case is free."""

import secrets
import unicodedata
from datetime import timedelta

from passlib.hash import scrypt

from legends.service.folder.archive import write_latest
from legends.service.game import Game
from legends.service.notices.of_players import NewPassword
from legends.service.notices.queue import Outbox
from legends.store import accounts
from legends.store import outbox as stored
from legends.world.world import Player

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
        stored.forget_offered(db, player)


def is_on_record(sender: str | None, player: Player | None) -> bool:
    return bool(sender and player and player.email and sender.lower() == player.email.lower())


def forgot(outbox: Outbox, player: int) -> str:
    """FORGOT. Anyone may ask, so the words are the same whatever comes of it."""
    game = outbox.game
    with game.writing("mail") as db:
        if holder := game.players().get(player):
            earlier = stored.of_kind(db, NewPassword.kind, player, game.tenure(player))
            if not earlier or outbox.now - earlier[-1].queued_at >= timedelta(days=1):
                outbox.tell(holder, NewPassword())
    return (
        f"A new password for player {player} goes to the address on record, unless one has gone in "
        "the last day. Nothing changes until it is used. If none comes, write to the GM."
    )


def valid_hashes(game: Game, player: int) -> list[str]:
    with game.reading() as db:
        if player not in game.players():
            return []
        current, mailed = accounts.password_hash(db, player), _mailed(game, player)
        spare = mailed[-1] if mailed and may_mail_a_password(game, player) else []
        spare = [*spare, *offered(game, player)]
    return list(dict.fromkeys([current, *spare] if current else spare))


def hashes_in_use(game: Game) -> dict[int, str]:
    """By player."""
    with game.reading() as db:
        return {n: hashed for n in game.players() if (hashed := accounts.password_hash(db, n))}


def may_mail_a_password(game: Game, player: int) -> bool:
    """A welcome never replaces a password that the GM handed out, or that the player chose."""
    with game.reading() as db:
        current = accounts.password_hash(db, player)
    return current is None or any(current in hashes for hashes in _mailed(game, player))


def offered(game: Game, player: int) -> list[str]:
    """The hashes from the last FORGOT, if it went to the address that is on record today."""
    with game.reading() as db:
        mails = stored.of_kind(db, NewPassword.kind, player, game.tenure(player))
        if mails and is_on_record(mails[-1].recipient, game.players().get(player)):
            return stored.passwords_of(db, mails[-1].id)
    return []


def _mailed(game: Game, player: int) -> list[list[str]]:
    """The hashes of the passwords in each welcome to the position's present holder."""
    with game.reading() as db:
        welcomes = stored.of_kind(db, "welcome", player, game.tenure(player))
        return [stored.passwords_of(db, welcome.id) for welcome in welcomes]


def _folded(password: str) -> bytes:
    folded = unicodedata.normalize("NFKC", password).casefold()
    return folded.encode(errors="surrogatepass")[:_MOST_BYTES]
