"""Who has held each position, and from when to when. What a holder wrote or was sent is theirs."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, insert, select, update

from legends.store import snapshots
from legends.store.tables import snapshots as snapshot_table
from legends.store.tables import tenures

_t = tenures.c


class Tenure(NamedTuple):
    player: int
    tenure: int
    since: int  # the first snapshot of it
    until: int | None  # the first that is not
    lapsed: list[str] | None  # of the last holder's, in words, if it began with a hand-over
    cleared: bool  # whether its drafts are deleted and its reports rewritten, once it has ended
    turn: int  # the last one run when it began


_TENURES = select(tenures, snapshot_table.c.turn).join(
    snapshot_table, _t.since == snapshot_table.c.id
)


def begin(db: Connection, player: int, tenure: int, lapsed: Sequence[str] | None) -> None:
    """From the present snapshot on."""
    end(db, player, now := snapshots.present(db).id)
    db.execute(insert(tenures).values(player=player, tenure=tenure, since=now, lapsed=lapsed))


def end(db: Connection, player: int, snapshot: int) -> None:
    db.execute(
        update(tenures).where(_t.player == player, _t.until.is_(None)).values(until=snapshot)
    )


def successors(db: Connection) -> dict[int, Tenure]:
    """By player, the latest holder of each position that has had more than one."""
    rows = db.execute(_TENURES.where(_t.tenure > 1).order_by(_t.tenure))
    return {row.player: Tenure(*row) for row in rows}


def held_since(db: Connection, player: int) -> int:
    """The snapshot before which nothing is this holder's."""
    wanted = select(_t.since).where(_t.player == player).order_by(_t.tenure.desc()).limit(1)
    return db.scalar(wanted) or 0


def left_since(db: Connection, player: int, snapshot: int) -> Tenure | None:
    """Whoever held the position then, if they hold it no longer."""
    wanted = _TENURES.where(_t.player == player, _t.since <= snapshot, _t.until > snapshot)
    row = db.execute(wanted).first()
    return Tenure(*row) if row else None


def ended(db: Connection, player: int) -> list[Tenure]:
    rows = db.execute(_TENURES.where(_t.player == player, _t.until.is_not(None)))
    return [Tenure(*row) for row in rows]


def uncleared(db: Connection) -> list[Tenure]:
    return [Tenure(*row) for row in db.execute(_TENURES.where(_t.until.is_not(None), ~_t.cleared))]


def mark_cleared(db: Connection, over: Tenure) -> None:
    that = _t.player == over.player, _t.tenure == over.tenure
    db.execute(update(tenures).where(*that).values(cleared=True))


def last_address(db: Connection, over: Tenure) -> str | None:
    assert over.until
    player = snapshots.load_players(db, over.until - 1).get(over.player)
    return player.email if player else None
