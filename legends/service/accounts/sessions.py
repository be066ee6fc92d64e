"""Tickets: the links that sign someone in once, and the sessions of those who have signed in.

Each is a file named by its token's hash. So it takes none of the game's locks, outlives a server,
and is in no backup.
"""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Literal

from msgspec import DecodeError, Struct, json

from legends.common.faults import LegendsError
from legends.records import GM
from legends.service.game import Game
from legends.store import accounts
from legends.world.world import Player

Kind = Literal["link", "session"]

SESSIONS = "sessions"
_MOST = 20  # of one kind for one person; the oldest gives way
_TOKEN = re.compile(r"(0|[1-9][0-9]{0,8})-[0-9a-f]{48}")


class _Ticket(Struct):
    stamp: str
    expires: datetime
    mailed_to: str | None = None  # it lapses with that address
    next_stamp: str | None = None  # one that it outlasts a change to


def issue(
    game: Game, kind: Kind, who: int, now: datetime, life: timedelta, *, mailed: bool = False
) -> str:
    """Gives its token."""
    token, mark = f"{who}-{secrets.token_hex(24)}", stamp(game, who)
    if mark is None:
        raise LegendsError(f"There is no player {who}.")
    ticket = _Ticket(mark, now + life, _address(game, who) if mailed else None)
    keep_ticket(_file(game, kind, token), json.encode(ticket))
    return token


def keep_ticket(file: Path, ticket: bytes) -> None:
    """Those whose names agree up to the last hyphen are of one kind, for one person."""
    alike = f"{file.name.rpartition('-')[0]}-*"
    try:
        file.parent.mkdir(mode=0o700, exist_ok=True)
        with suppress(FileNotFoundError):  # another thread is tidying too
            held = sorted(file.parent.glob(alike), key=lambda f: -f.stat().st_mtime)
            for old in held[_MOST - 1 :]:
                old.unlink()
        file.write_bytes(ticket)
    except OSError as error:
        raise LegendsError(f"No one can sign in: {SESSIONS}/ ({error.strerror}).") from None


def holder(game: Game, kind: Kind, token: str, now: datetime) -> int | None:
    """A player's number, or GM, while the ticket is good."""
    if not (parts := _TOKEN.fullmatch(token)):
        return None
    try:
        ticket = json.decode(_file(game, kind, token).read_bytes(), type=_Ticket)
    except (OSError, DecodeError):
        return None
    who = int(parts[1])
    with game.reading():
        if not _fits(ticket, stamp(game, who)) or now >= ticket.expires:
            return None
        return who if not ticket.mailed_to or ticket.mailed_to == _address(game, who) else None


def has_ticket(game: Game, player: int, now: datetime) -> bool:
    """Whether anyone is signed in as the player, or holds a link that would do it."""
    for file in (game.folder / SESSIONS).glob(f"*-{player}-*"):
        with suppress(OSError, DecodeError):
            ticket = json.decode(file.read_bytes(), type=_Ticket)
            if now < ticket.expires and _fits(ticket, stamp(game, player)):
                return True
    return False


def is_for(token: str, who: int) -> bool:
    """Whether it was made for them, though it may be good no longer."""
    return token.startswith(f"{who}-")


def use_up(game: Game, kind: Kind, token: str, now: datetime) -> int | None:
    """As `holder`, for the last time. Of two who race, one gets None."""
    if (who := holder(game, kind, token, now)) is not None:
        with suppress(FileNotFoundError):
            _file(game, kind, token).unlink()
            return who
    return None


def sign_out_everywhere(game: Game, who: int) -> None:
    for file in (game.folder / SESSIONS).glob(f"*-{who}-*"):
        file.unlink(missing_ok=True)


@contextmanager
def staying_signed_in(game: Game, player: int) -> Iterator[None]:
    """For a change of password that no one asked for, such as the one that a welcome brings."""
    old = stamp(game, player)
    yield
    for file in (game.folder / SESSIONS).glob(f"*-{player}-*"):
        with suppress(OSError, DecodeError), file.open("r+b") as held:  # never made anew
            ticket = json.decode(held.read(), type=_Ticket)
            if old and _fits(ticket, old):
                ticket.stamp, ticket.next_stamp = old, stamp(game, player)
                held.seek(0)
                held.write(json.encode(ticket))


def stamp(game: Game, who: int) -> str | None:
    """Changes with the position's holder and password. None once it has been dropped."""
    if who == GM:
        return ""
    with game.reading() as db:
        players, tenures = _holders(game, game.present().id)
        if who not in players:
            return None
        held = tenures.get(who), accounts.password_hash(db, who)
    return sha256(repr(held).encode()).hexdigest()[:32]


def _fits(ticket: _Ticket, mark: str | None) -> bool:
    return mark is not None and mark in (ticket.stamp, ticket.next_stamp)


def _address(game: Game, who: int) -> str | None:
    return game.settings.mail.gm if who == GM else game.player(who).email


@lru_cache(maxsize=1)
def _holders(game: Game, snapshot: int) -> tuple[dict[int, Player], dict[int, int]]:
    """Every request asks, and neither changes without a new snapshot."""
    with game.reading() as db:
        return game.players(), accounts.tenures(db)


def _file(game: Game, kind: Kind, token: str) -> Path:
    who, digest = token.partition("-")[0], sha256(token.encode()).hexdigest()
    return game.folder / SESSIONS / f"{kind}-{who}-{digest}"
