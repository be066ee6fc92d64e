"""Keeps each turn's deadline, and whether the clock is stopped."""

from datetime import datetime

from sqlalchemy import (
    Column,
    Connection,
    ForeignKey,
    Integer,
    Table,
    Text,
    delete,
    insert,
    select,
    update,
)

from legends.records import Deadline, Pause
from legends.store.tables import Moment, metadata, turns

# The deadline that followed each running of a turn. A later row moves it.
_deadlines = Table(
    "deadlines",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("snapshot", ForeignKey("turns.snapshot"), nullable=False),
    Column("schedule", Text, nullable=False),  # the settings that gave it
    Column("due", Moment, nullable=False),
    Column("held", Text),  # why `tick` would not run the turn
)

# One row while the GM has the clock stopped, with the deadline that it stopped short of.
_pauses = Table(
    "pauses",
    metadata,
    Column("snapshot", ForeignKey("turns.snapshot"), primary_key=True),
    Column("since", Moment, nullable=False),
    Column("due", Moment, nullable=False),
)


def deadline_after(db: Connection, snapshot: int) -> Deadline | None:
    wanted = select(_deadlines).where(_deadlines.c.snapshot == snapshot)
    row = db.execute(wanted.order_by(_deadlines.c.id.desc())).first()
    return Deadline(*row[1:]) if row else None


def save_deadline(db: Connection, deadline: Deadline) -> None:
    db.execute(insert(_deadlines).values(deadline._asdict()))


def hold(db: Connection, snapshot: int, why: str) -> None:
    db.execute(update(_deadlines).where(_deadlines.c.snapshot == snapshot).values(held=why))


def pause(db: Connection) -> Pause | None:
    row = db.execute(select(_pauses)).first()
    return Pause(*row) if row else None


def save_pause(db: Connection, pause: Pause) -> None:
    db.execute(insert(_pauses).values(pause._asdict()))


def end_pause(db: Connection) -> None:
    db.execute(delete(_pauses))


def first_run_at(db: Connection, turn: int) -> datetime:
    """When players first lost the chance to send orders for it, whatever was undone later."""
    times = select(turns.c.ran_at).where(turns.c.turn == turn).order_by(turns.c.snapshot)
    first: datetime = db.execute(times.limit(1)).scalar_one()
    return first


def undone_runs(db: Connection, turn: int) -> list[tuple[int, datetime]]:
    """The snapshot and time of each running of that turn that was taken back, newest first."""
    runs = select(turns.c.snapshot, turns.c.ran_at).where(turns.c.turn == turn, turns.c.undone)
    return [(id, at) for id, at in db.execute(runs.order_by(turns.c.snapshot.desc()))]
