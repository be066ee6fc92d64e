"""Keeps who is away, who is ready, and whom each has muted."""

from sqlalchemy import Connection, insert, select

from legends.records import Member
from legends.store.tables import accounts, club_members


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


def save_member(db: Connection, player: int, member: Member) -> None:
    tenure = db.scalar(select(accounts.c.tenure).where(accounts.c.player == player))
    values = {"player": player, "tenure": tenure, **member._asdict()}
    db.execute(insert(club_members).prefix_with("OR REPLACE"), values)
