"""Whose report of the last turn no longer shows their position, and so is of the present world."""

from sqlalchemy import Connection, select

from legends.store import snapshots, turns
from legends.store.tables import departures


def inheritances(db: Connection) -> list[tuple[int, int]]:
    """Each player who has left since the last turn, and their heir."""
    last = turns.standing_turns(db)[-1].snapshot
    since = select(departures).where(departures.c.snapshot > last).order_by(departures.c.snapshot)
    return [(row.player, row.heir) for row in db.execute(since)]


def is_opening_outdated(db: Connection) -> bool:
    """Whether no turn has been run, and a player has been given another name or faction."""
    standing = turns.standing_turns(db)
    if len(standing) > 1:
        return False
    then = snapshots.load_players(db, standing[0].snapshot)
    now = snapshots.load_players(db, snapshots.present(db).id)
    return any(
        (p.name, p.faction) != (now[n].name, now[n].faction) for n, p in then.items() if n in now
    )


def reissued(db: Connection) -> set[int]:
    """Of those who were in the last turn: the heirs, or everyone if the opening is outdated."""
    last, present = turns.standing_turns(db)[-1].snapshot, snapshots.present(db).id
    if last == present:
        return set()
    stayers = snapshots.load_players(db, last).keys() & snapshots.load_players(db, present).keys()
    return stayers if is_opening_outdated(db) else stayers & {heir for _, heir in inheritances(db)}
