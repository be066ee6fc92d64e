"""Keeps what the autoplayer remembers. It all comes from stored turns, so it can be made again."""

from typing import TypeVar

from sqlalchemy import Connection, insert, select

from legends.store.packing import DamageError, pack, unpack
from legends.store.tables import memories

T = TypeVar("T")


def load_memory(db: Connection, player: int, into: type[T]) -> tuple[int, T] | None:
    """With the snapshot of the last turn that it has taken in."""
    row = db.execute(select(memories).where(memories.c.player == player)).one_or_none()
    try:
        return (row.snapshot, unpack(row.packed, into)) if row else None
    except DamageError:  # as when another release wrote it
        return None


def save_memory(db: Connection, player: int, snapshot: int, memory: object) -> None:
    values = {"player": player, "snapshot": snapshot, "packed": pack(memory)}
    db.execute(insert(memories).prefix_with("OR REPLACE"), values)
