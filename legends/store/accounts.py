"""Who holds each position: its password, how often it has changed hands, and who inherited it."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, insert, select, update
from sqlalchemy.dialects.sqlite import insert as upsert

from legends.store import holders, private_channels
from legends.store.tables import accounts, departures

_TENURE = select(accounts.c.tenure).where(accounts.c.player == bindparam("player"))


def begin_tenure(db: Connection, player: int, lapsed: Sequence[str] | None = None) -> None:
    """Gives the position to someone new, who has no password yet. `lapsed` marks a hand-over."""
    first = upsert(accounts).values(player=player, tenure=1)
    later = {"tenure": accounts.c.tenure + 1, "password_hash": None}
    db.execute(first.on_conflict_do_update(index_elements=["player"], set_=later))
    private_channels.save(db, player, None)
    holders.begin(db, player, tenure(db, player), lapsed)


def tenure(db: Connection, player: int) -> int:
    return db.scalar(_TENURE, {"player": player}) or 0


def tenures(db: Connection) -> dict[int, int]:
    """By player, dropped ones included: 1 for a position's first holder, then 2 and so on."""
    return {row.player: row.tenure for row in db.execute(select(accounts))}


def password_hash(db: Connection, player: int) -> str | None:
    found: str | None = db.scalar(
        select(accounts.c.password_hash).where(accounts.c.player == player)
    )
    return found


def set_password_hash(db: Connection, player: int, hashed: str | None) -> None:
    db.execute(update(accounts).where(accounts.c.player == player).values(password_hash=hashed))


def save_departure(db: Connection, snapshot: int, player: int, heir: int) -> None:
    db.execute(insert(departures).values(snapshot=snapshot, player=player, heir=heir))
    private_channels.save(db, player, None)
    holders.end(db, player, snapshot)


def heirs(db: Connection) -> dict[int, int]:
    """Each dropped player's heir, in the order that they left."""
    rows = db.execute(select(departures).order_by(departures.c.snapshot))
    return {row.player: row.heir for row in rows}


def departures_at(db: Connection) -> dict[int, int]:
    """By dropped player, the first snapshot without them."""
    return {row.player: row.snapshot for row in db.execute(select(departures))}
