"""What a restored game knows of the time between its backup and its restoring."""

from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from sqlalchemy import Connection, func, insert, select

from legends.common.faults import LegendsError
from legends.records import Restore
from legends.store.database import Database
from legends.store.tables import restores, turns


def save_restore(db: Connection, restore: Restore) -> None:
    lost = [each.isoformat() for each in restore.lost]
    db.execute(insert(restores).values(restore._asdict() | {"lost": lost}))


def last_restore(db: Connection) -> Restore | None:
    row = db.execute(select(restores).order_by(restores.c.id.desc())).first()
    if row is None:
        return None
    lost = [datetime.fromisoformat(each) for each in row.lost]
    return Restore(row.restored_at, row.turn, lost, row.is_sure)


def own_first_runs(db: Connection) -> dict[int, datetime]:
    """When each turn was first run, whatever was undone later."""
    runs = select(turns.c.turn, func.min(turns.c.ran_at)).group_by(turns.c.turn)
    return {row[0]: row[1] for row in db.execute(runs.order_by(turns.c.turn))}


def first_runs(file: Path) -> dict[int, datetime]:
    """The same of another database, of any release. Empty if it cannot be read."""
    with suppress(LegendsError, OSError), closing(Database(file)) as other:
        if file.is_file():
            with other.transaction(writing=False) as db:
                return own_first_runs(db)
    return {}
