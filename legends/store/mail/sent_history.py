"""The latest orders that a player sent."""

from sqlalchemy import Connection, select

from legends.language.sections import Line
from legends.store.packing import unpack
from legends.store.tables import submissions


def versions(db: Connection, player: int, most: int, turn: int | None) -> list[list[Line]]:
    sent = submissions.c
    wanted = select(sent.packed).where(sent.player == player).order_by(sent.id.desc()).limit(most)
    packs = db.scalars(wanted if turn is None else wanted.where(sent.turn == turn))
    return [[Line(*each) for each in unpack(pack, list[tuple[int, str]])] for pack in packs]
