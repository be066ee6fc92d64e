"""What is wrong just now with the mailbox, or with a channel."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Column, Connection, Table, Text, delete, select
from sqlalchemy.dialects.sqlite import insert as upsert

from legends.store.tables import Moment, metadata

_outages = Table(
    "outages",
    metadata,
    Column("job", Text, primary_key=True),  # fetch, or the name of a channel
    Column("since", Moment, nullable=False),
    Column("words", Text, nullable=False),
)


class Outage(NamedTuple):
    job: str
    since: datetime
    words: str


def outages(db: Connection) -> dict[str, Outage]:
    return {row.job: Outage(*row) for row in db.execute(select(_outages))}


def begin_outage(db: Connection, outage: Outage) -> None:
    """One that is already going on keeps its start."""
    adding = upsert(_outages).values(outage._asdict())
    db.execute(adding.on_conflict_do_update(index_elements=["job"], set_={"words": outage.words}))


def end_outage(db: Connection, job: str) -> None:
    db.execute(delete(_outages).where(_outages.c.job == job))
