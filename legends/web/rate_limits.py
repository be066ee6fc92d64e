"""How much of the server one person may have, and how fast anyone may guess at passwords."""

import hmac
import secrets
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from ipaddress import ip_network
from math import ceil
from time import monotonic, thread_time
from typing import TypeVar

from flask import Flask, current_app, g, request
from werkzeug.exceptions import TooManyRequests

from legends.common.prose import several
from legends.service.accounts.sessions import stamp
from legends.service.accounts.signing_in import admit
from legends.service.game import Game

T = TypeVar("T")

AT_ONCE = 8  # requests of one player's; a browser makes six
REQUESTS = 300, 30.0  # so many at a stretch, and so many more each second
STRANGERS = 60, 2.0  # the same, for each address, on the pages for signing in
# Seconds of processor time. They are apart, so that no amount of typing uses up sending.
WORK = {
    "forecasts": (5.0, 0.25),
    "reading": (20.0, 0.1),
    "sending": (20.0, 0.05),
    "writing": (20.0, 0.1),
}
# By the name of the route's function.
_KINDS = dict.fromkeys(("forecast", "foresee", "forces", "add_order", "add_transfer"), "forecasts")
_KINDS |= dict.fromkeys(("send", "store"), "sending")
_MOST_KEPT = 10_000
# Guesses count by address, so that no one elsewhere can keep a player out.
AT_ONE_PLAYER = 4, 1 / 30  # five at a stretch, and then one each half minute
AT_ANYONE = 19, 1 / 10
_IN_LINE = 8  # passwords that wait to be hashed


class Bucket:
    """For each key, a store of something that is spent and trickles back."""

    def __init__(self, size: float, rate: float) -> None:
        self._size, self._rate = size, rate
        self._spent: dict[object, tuple[float, float]] = {}  # how much, and as of when
        self._lock = threading.Lock()

    def wait(self, key: object) -> float:
        """The seconds until there is some again."""
        return max(0.0, (self._used(key) - self._size) / self._rate)

    def spend(self, key: object, amount: float = 1) -> None:
        with self._lock:
            used = max(0.0, self._used(key) + amount)
            self._spent.pop(key, None)
            self._spent[key] = used, monotonic()
            if len(self._spent) > _MOST_KEPT:
                del self._spent[next(iter(self._spent))]

    def _used(self, key: object) -> float:
        used, then = self._spent.get(key, (0.0, 0.0))
        return max(0.0, used - (monotonic() - then) * self._rate) if used else 0.0


def refuse_for(seconds: float, why: str) -> None:
    """Does nothing if there is no need to wait."""
    if wait := ceil(seconds):
        raise TooManyRequests(f"{why} Try again in {several(wait, 'second')}.", retry_after=wait)


class RateLimits:
    def __init__(self, app: Flask) -> None:
        self._requests, self._strangers = Bucket(*REQUESTS), Bucket(*STRANGERS)
        self._work = {kind: Bucket(*limit) for kind, limit in WORK.items()}
        self._open: Counter[int] = Counter()
        self._queues: dict[tuple[int, str], threading.Lock] = {}
        self._lock = threading.Lock()
        app.extensions["rate_limits"] = self
        app.teardown_request(lambda _: g.pop("limits", ExitStack()).close())

    def admit_stranger(self, address: str) -> None:
        refuse_for(self._strangers.wait(address), "There are too many requests from your address.")
        self._strangers.spend(address)

    def admit(self, player: int) -> None:
        """What the request costs is charged when it ends."""
        view = (request.endpoint or "").rpartition(".")[2]
        kind = "reading" if request.method in ("GET", "HEAD") else _KINDS.get(view, "writing")
        g.limits = ExitStack()
        g.limits.enter_context(self._place(player, kind))
        if view != "run":  # a turn played alone slows no one, and must not use up saving
            g.limits.enter_context(self._charged(player, kind))

    @contextmanager
    def _place(self, player: int, kind: str) -> Iterator[None]:
        with self._lock:
            refuse_for(self._requests.wait(player), "You have made too many requests.")
            refuse_for(self._open[player] >= AT_ONCE, "You have too many requests under way.")
            self._requests.spend(player)
            self._open[player] += 1
            queue = self._queues.setdefault((player, kind), threading.Lock())
        try:
            with queue:
                yield
        finally:
            with self._lock:
                self._open[player] -= 1

    @contextmanager
    def _charged(self, player: int, kind: str) -> Iterator[None]:
        work, start = self._work[kind], thread_time()
        refuse_for(work.wait(player), f"You have had your share of the server for {kind}.")
        try:
            yield
        finally:
            work.spend(player, thread_time() - start)


def rate_limits() -> RateLimits:
    found: RateLimits = current_app.extensions["rate_limits"]
    return found


class Guesses:
    """Slows wrong passwords, and hashes one at a time."""

    def __init__(self) -> None:
        self._at_one, self._at_any = Bucket(*AT_ONE_PLAYER), Bucket(*AT_ANYONE)
        self._counting, self._hashing = threading.Lock(), threading.Lock()
        self._line = threading.Semaphore(_IN_LINE)

    def refuse_if_many(self, address: str, whom: object) -> None:
        wait = max(self._at_one.wait((address, whom)), self._at_any.wait(address))
        refuse_for(wait, "There have been too many wrong guesses from your address.")

    def check(self, address: str, whom: object, attempt: Callable[[], T | None]) -> T | None:
        """A guess is counted before it is tried, or many could be made at once."""
        with self._counting:
            self.refuse_if_many(address, whom)
            self._count(address, whom, 1)
        if not self._line.acquire(blocking=False):
            self._count(address, whom, -1)
            refuse_for(2, "Many people are signing in.")
        try:
            with self._hashing:  # one at a time leaves the other processors to those who play
                right = attempt()
        finally:
            self._line.release()
        if right:
            self._count(address, whom, -1)
        return right

    def _count(self, address: str, whom: object, guesses: int) -> None:
        self._at_one.spend((address, whom), guesses)
        self._at_any.spend(address, guesses)


class LoginThrottle:
    """Checks a game's passwords. A right one is hashed once."""

    def __init__(self, game: Game) -> None:
        self._game, self._key, self._guesses = game, secrets.token_bytes(32), Guesses()
        self._known: dict[int, tuple[bytes, str]] = {}  # a quick digest, and the stamp it is for

    def admits(self, address: str, player: int, password: str) -> bool:
        digest = hmac.digest(self._key, password.encode(errors="surrogatepass"), "sha256")
        known, mark = self._known.get(player, (b"", ""))
        if hmac.compare_digest(known, digest) and mark == stamp(self._game, player):
            self._guesses.refuse_if_many(address, player)
            return True
        right = self._guesses.check(address, player, lambda: admit(self._game, player, password))
        if right:
            self._known[player] = digest, right
        return bool(right)


def asking_address() -> str:
    """One household has a whole /64 of IPv6."""
    address = request.remote_addr or ""
    try:
        is_wide = ":" in address and "." not in address
        return str(ip_network((address, 64), strict=False)) if is_wide else address
    except ValueError:
        return address
