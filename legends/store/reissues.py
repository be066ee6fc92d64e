"""Whose report of the last turn is out of date, and which world it shows instead."""

from sqlalchemy import Connection, select

from legends.store import snapshots, turns
from legends.store.tables import departures


def inheritances(db: Connection) -> list[tuple[int, int]]:
    """Each player who has left since the last turn, and their heir."""
    last = turns.standing_turns(db)[-1].snapshot
    since = select(departures).where(departures.c.snapshot > last).order_by(departures.c.snapshot)
    return [(row.player, row.heir) for row in db.execute(since)]


def renamed_opening(db: Connection) -> int | None:
    """If no turn has been run, the snapshot in which a player was last given another name."""
    if len(turns.standing_turns(db)) > 1:
        return None
    snapshot = snapshots.present(db)
    after = snapshots.load_players(db, snapshot.id)
    while snapshot.parent is not None:
        before = snapshots.load_players(db, snapshot.parent)
        if any(before[n].name != after[n].name for n in before.keys() & after.keys()):
            return snapshot.id
        snapshot, after = snapshots.snapshot(db, snapshot.parent), before
    return None


def reissued(db: Connection) -> dict[int, int]:
    """By player of the last turn, the snapshot to show: an heir's is the present one."""
    last, present = turns.standing_turns(db)[-1].snapshot, snapshots.present(db).id
    if last == present:
        return {}
    stayers = snapshots.load_players(db, last).keys() & snapshots.load_players(db, present).keys()
    shown = dict.fromkeys(stayers, opening) if (opening := renamed_opening(db)) else {}
    return shown | {heir: present for _, heir in inheritances(db) if heir in stayers}
