"""Keeps each turn's deadline, and what stands in the way of the week's mail."""

from datetime import datetime
from typing import Literal, NamedTuple

from sqlalchemy import Connection, delete, insert, select, update
from sqlalchemy.dialects.sqlite import insert as upsert

from legends.store.mail.tables import mail_deadlines, mail_outages, mail_pauses
from legends.store.tables import turns

Job = Literal["fetch", "send"]


class Deadline(NamedTuple):
    snapshot: int  # of the turn before the one that is due
    schedule: str
    due: datetime
    held: str | None = None


class Pause(NamedTuple):
    snapshot: int
    since: datetime
    due: datetime


class Outage(NamedTuple):
    job: Job
    since: datetime
    words: str


def deadline_after(db: Connection, snapshot: int) -> Deadline | None:
    wanted = select(mail_deadlines).where(mail_deadlines.c.snapshot == snapshot)
    row = db.execute(wanted.order_by(mail_deadlines.c.id.desc())).first()
    return Deadline(*row[1:]) if row else None


def save_deadline(db: Connection, deadline: Deadline) -> None:
    db.execute(insert(mail_deadlines).values(deadline._asdict()))


def hold(db: Connection, snapshot: int, why: str) -> None:
    db.execute(update(mail_deadlines).where(mail_deadlines.c.snapshot == snapshot).values(held=why))


def pause(db: Connection) -> Pause | None:
    row = db.execute(select(mail_pauses)).first()
    return Pause(*row) if row else None


def save_pause(db: Connection, pause: Pause) -> None:
    db.execute(insert(mail_pauses).values(pause._asdict()))


def end_pause(db: Connection) -> None:
    db.execute(delete(mail_pauses))


def first_run_at(db: Connection, turn: int) -> datetime:
    """When players first lost the chance to send orders for it, whatever was undone later."""
    times = select(turns.c.ran_at).where(turns.c.turn == turn).order_by(turns.c.snapshot)
    first: datetime = db.execute(times.limit(1)).scalar_one()
    return first


def undone_runs(db: Connection, turn: int) -> list[tuple[int, datetime]]:
    """The snapshot and time of each running of that turn that was taken back, newest first."""
    runs = select(turns.c.snapshot, turns.c.ran_at).where(turns.c.turn == turn, turns.c.undone)
    return [(id, at) for id, at in db.execute(runs.order_by(turns.c.snapshot.desc()))]


def outages(db: Connection) -> dict[Job, Outage]:
    return {row.job: Outage(*row) for row in db.execute(select(mail_outages))}


def begin_outage(db: Connection, outage: Outage) -> None:
    """One that is already going on keeps its start."""
    adding = upsert(mail_outages).values(outage._asdict())
    db.execute(adding.on_conflict_do_update(index_elements=["job"], set_={"words": outage.words}))


def end_outage(db: Connection, job: Job) -> None:
    db.execute(delete(mail_outages).where(mail_outages.c.job == job))
