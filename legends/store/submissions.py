"""Keeps every version of every player's orders."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, bindparam, select, update

from legends.language.sections import Line
from legends.records import Submission
from legends.store import accounts
from legends.store.database import insert_row
from legends.store.packing import pack, unpack
from legends.store.tables import order_files, submissions, turn_submissions

_s = submissions.c
_SUBMISSIONS = select(
    *(_s.id, _s.turn, _s.player, _s.received_at, _s.tenure, _s.faults),
    *(order_files.c.name, order_files.c.source, _s.packed),
).join_from(submissions, order_files)
_LIVE = _SUBMISSIONS.where(_s.turn == bindparam("turn"), ~_s.lapsed).order_by(
    _s.player, _s.received_at, _s.id
)
_LIVE_OF_ONE = _LIVE.where(_s.player == bindparam("player"))


def save_file(db: Connection, name: str, source: str, text: str) -> int:
    """`text` must have its passwords blanked."""
    return insert_row(db, order_files, name=name, source=source, text=text)


def save_submission(
    db: Connection,
    file: int,
    turn: int,
    player: int,
    lines: Sequence[Line],
    received_at: datetime,
    faults: int | None = None,
) -> int:
    values = {
        "file": file,
        "turn": turn,
        "player": player,
        "received_at": received_at,
        "faults": faults,
        "lapsed": False,
        "tenure": accounts.tenure(db, player),
        "packed": pack([(line.number, line.text) for line in lines]),
    }
    return insert_row(db, submissions, **values)


def standing(db: Connection, turn: int, player: int | None = None) -> dict[int, Submission]:
    """By player, the version that stands: the last to arrive, whenever it was stored."""
    rows = db.execute(_LIVE if player is None else _LIVE_OF_ONE, {"turn": turn, "player": player})
    latest = {row.player: row for row in rows}
    return {number: _submission(row) for number, row in latest.items()}


def from_turn_on(db: Connection, player: int, turn: int) -> list[Submission]:
    """The version that stands for each turn from that one on."""
    wanted = _SUBMISSIONS.where(_s.player == player, _s.turn >= turn, ~_s.lapsed)
    rows = db.execute(wanted.order_by(_s.turn, _s.received_at, _s.id))
    return list(map(_submission, {row.turn: row for row in rows}.values()))


def versions(db: Connection, turn: int, player: int) -> list[Submission]:
    """All that the player sent for that turn, in order of arrival."""
    wanted = _SUBMISSIONS.where(_s.turn == turn, _s.player == player)
    return [_submission(row) for row in db.execute(wanted.order_by(_s.received_at, _s.id))]


def used_in(db: Connection, snapshot: int) -> dict[int, Submission]:
    """By player, the orders that this running of a turn ran."""
    wanted = _SUBMISSIONS.join(turn_submissions).where(turn_submissions.c.snapshot == snapshot)
    return {row.player: _submission(row) for row in db.execute(wanted.order_by(_s.player))}


def senders(db: Connection, snapshot: int) -> set[int]:
    used = turn_submissions.c
    return set(db.scalars(select(used.player).where(used.snapshot == snapshot)))


def sources(db: Connection, snapshot: int) -> dict[int, str]:
    """By player, how the orders came that this running of a turn ran."""
    ran = turn_submissions.join(submissions).join(order_files)
    wanted = select(_s.player, order_files.c.source).select_from(ran)
    rows = db.execute(wanted.where(turn_submissions.c.snapshot == snapshot))
    return {row.player: row.source for row in rows}


def lapse(db: Connection, player: int, from_turn: int) -> None:
    db.execute(
        update(submissions).where(_s.player == player, _s.turn >= from_turn).values(lapsed=True)
    )


def forget_forecasts(db: Connection, from_turn: int) -> None:
    db.execute(update(submissions).where(_s.turn >= from_turn).values(faults=None))


def latest_lines(db: Connection, player: int, most: int, turn: int | None) -> list[list[Line]]:
    wanted = select(_s.packed).where(_s.player == player).order_by(_s.id.desc()).limit(most)
    return list(map(_lines, db.scalars(wanted if turn is None else wanted.where(_s.turn == turn))))


def _submission(row: Sequence[Any]) -> Submission:
    return Submission._make((*row[:-1], _lines(row[-1])))


def _lines(packed: bytes) -> list[Line]:
    return [Line(*each) for each in unpack(packed, list[tuple[int, str]])]
