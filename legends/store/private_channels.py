"""The URL of each player's own channel. It is a secret, and no other table holds it."""

from sqlalchemy import Column, Connection, Integer, Table, Text, delete, insert, select

from legends.store.tables import metadata

_channels = Table(
    "private_channels",
    metadata,
    Column("player", Integer, primary_key=True, autoincrement=False),
    Column("url", Text, nullable=False),
)


def url_of(db: Connection, player: int) -> str | None:
    found: str | None = db.scalar(select(_channels.c.url).where(_channels.c.player == player))
    return found


def save(db: Connection, player: int, url: str | None) -> None:
    db.execute(delete(_channels).where(_channels.c.player == player))
    if url:
        db.execute(insert(_channels).values(player=player, url=url))
