"""Keeps who is away, who is ready, and whom each has muted."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, insert, select

from legends.store.club.tables import club_members
from legends.store.tables import accounts


class Member(NamedTuple):
    away_until: int = 0
    ready_for: int = 0
    muted: tuple[int, ...] = ()
    style: str | None = None  # if the holder is the autoplayer
    away_date: datetime | None = None


def members(db: Connection) -> dict[int, Member]:
    """The present holders of positions who have ever asked for anything."""
    ours, theirs = club_members.c, accounts.c
    present = (ours.player == theirs.player) & (ours.tenure == theirs.tenure)
    rows = db.execute(select(club_members).join(accounts, present))
    return {
        row.player: Member(
            row.away_until, row.ready_for, tuple(row.muted), row.style, row.away_date
        )
        for row in rows
    }


def member(db: Connection, player: int) -> Member:
    return members(db).get(player, Member())


def save_member(db: Connection, player: int, member: Member) -> None:
    tenure = db.scalar(select(accounts.c.tenure).where(accounts.c.player == player))
    values = {"player": player, "tenure": tenure, **member._asdict()}
    db.execute(insert(club_members).prefix_with("OR REPLACE"), values)
