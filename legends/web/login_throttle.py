"""Checks passwords: a right one is hashed once, and wrong ones are slowed."""

import hmac
import secrets
import threading

from legends.service.accounts.sessions import stamp
from legends.service.accounts.signing_in import admit
from legends.service.game import Game
from legends.web.rate_limits import Bucket, refuse_for

# Guesses count by address, so that no one elsewhere can keep a player out.
AT_ONE_PLAYER = 4, 1 / 30  # five at a stretch, and then one each half minute
AT_ANYONE = 19, 1 / 10
_IN_LINE = 8  # passwords that wait to be hashed


class LoginThrottle:
    def __init__(self, game: Game) -> None:
        self._game, self._key = game, secrets.token_bytes(32)
        self._at_one, self._at_any = Bucket(*AT_ONE_PLAYER), Bucket(*AT_ANYONE)
        self._known: dict[int, tuple[bytes, str]] = {}  # a quick digest, and the stamp it is for
        self._counting, self._hashing = threading.Lock(), threading.Lock()
        self._line = threading.Semaphore(_IN_LINE)

    def admits(self, address: str, player: int, password: str) -> bool:
        """A guess is counted before it is tried, or many could be made at once."""
        digest = hmac.digest(self._key, password.encode(errors="surrogatepass"), "sha256")
        known, mark = self._known.get(player, (b"", ""))
        fits = hmac.compare_digest(known, digest) and mark == stamp(self._game, player)
        with self._counting:
            wait = max(self._at_one.wait((address, player)), self._at_any.wait(address))
            refuse_for(wait, "There have been too many wrong guesses from your address.")
            if fits:
                return True
            self._count(address, player, 1)
        if not self._line.acquire(blocking=False):
            self._count(address, player, -1)
            refuse_for(2, "Many people are signing in.")
        try:
            with self._hashing:  # one at a time leaves the other processors to those who play
                right = admit(self._game, player, password)
        finally:
            self._line.release()
        if right:
            self._count(address, player, -1)
            self._known[player] = digest, right
        return bool(right)

    def _count(self, address: str, player: int, guesses: int) -> None:
        self._at_one.spend((address, player), guesses)
        self._at_any.spend(address, guesses)
