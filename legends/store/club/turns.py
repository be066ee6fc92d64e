"""Keeps the club's part of each turn."""

from sqlalchemy import Connection, insert, select

from legends.engine.club import Club
from legends.store.club.tables import club_turns
from legends.store.packing import pack, unpack


def save_club(db: Connection, snapshot: int, club: Club) -> None:
    db.execute(insert(club_turns).values(snapshot=snapshot, packed=pack(club)))


def load_club(db: Connection, snapshot: int) -> Club:
    packed = db.scalar(select(club_turns.c.packed).where(club_turns.c.snapshot == snapshot))
    return Club() if packed is None else unpack(packed, Club)
