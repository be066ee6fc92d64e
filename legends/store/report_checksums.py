"""The digest of each report file as it was written, by which a damaged one is known."""

from collections.abc import Mapping

from sqlalchemy import Column, Connection, ForeignKey, Table, Text, insert, select

from legends.store.tables import metadata

report_seals = Table(
    "report_seals",
    metadata,
    Column("snapshot", ForeignKey("turns.snapshot"), primary_key=True),
    Column("name", Text, primary_key=True),
    Column("digest", Text, nullable=False),
    sqlite_with_rowid=False,
)


def save(db: Connection, snapshot: int, digests: Mapping[str, str]) -> None:
    rows = [{"snapshot": snapshot, "name": name, "digest": each} for name, each in digests.items()]
    if rows:
        db.execute(insert(report_seals).prefix_with("OR REPLACE"), rows)


def load(db: Connection, snapshot: int) -> dict[str, str]:
    rows = db.execute(select(report_seals).where(report_seals.c.snapshot == snapshot))
    return {row.name: row.digest for row in rows}
