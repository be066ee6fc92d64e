"""Keeps each running of a turn, with all that its reports print."""

from collections.abc import Mapping
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec
from sqlalchemy import Connection, func, insert, select, update

from legends.engine.club import Club
from legends.engine.events import Events
from legends.engine.record import Header, TurnRecord
from legends.records import StoredTurn
from legends.store import snapshots
from legends.store.database import insert_rows
from legends.store.packing import DamageError, pack, unpack
from legends.store.tables import (
    club_turns,
    fonts,
    order_lines,
    report_checksums,
    turn_events,
    turn_submissions,
    turns,
)

_TURNS = select(*(turns.c[name] for name in StoredTurn._fields))


def standing_turns(db: Connection) -> list[StoredTurn]:
    """Those not undone, from the game's opening to its last turn."""
    rows = db.execute(_TURNS.where(~turns.c.undone).order_by(turns.c.turn))
    standing = [StoredTurn(*row) for row in rows]
    if not standing or standing[-1].turn - standing[0].turn != len(standing) - 1:
        raise DamageError("a turn is gone")
    return standing


def times_run(db: Connection, turn: int) -> int:
    return db.execute(select(func.count()).where(turns.c.turn == turn)).scalar_one()


def save_turn(
    db: Connection,
    snapshot: int,
    record: TurnRecord,
    submissions: Mapping[int, int],
    ran_at: datetime,
    engine: str,
) -> None:
    """`submissions` are the ids of the orders that it ran, by player."""
    values = {
        "snapshot": snapshot,
        "turn": record.world.turn,
        "revision": record.header.revision,
        "ran_at": ran_at,
        "engine": engine,
        "undone": False,
        "reported": False,
        "imprint": msgspec.to_builtins(_with_font_kept(db, record.header)),
    }
    db.execute(insert(turns).values(values))
    insert_rows(db, turn_events, [(snapshot, pack(record.events))])
    insert_rows(db, turn_submissions, [(snapshot, *each) for each in submissions.items()])
    insert_rows(db, order_lines, _order_lines(snapshot, record.events))
    insert_rows(db, club_turns, [(snapshot, pack(record.club))])


def first_altered_line(db: Connection, snapshot: int, events: Events) -> tuple[int, int] | None:
    """The player and line of the first row of `order_lines` that the turn's events do not give."""
    rows = db.execute(select(order_lines).where(order_lines.c.snapshot == snapshot))
    altered = set(map(tuple, rows)) ^ set(_order_lines(snapshot, events))
    return min(((row[1], row[2]) for row in altered), default=None)


def load_record(db: Connection, snapshot: int) -> TurnRecord:
    packed = select(turn_events.c.packed).where(turn_events.c.snapshot == snapshot)
    events = unpack(db.execute(packed).scalar_one(), Events)
    return TurnRecord(
        snapshots.load_world(db, snapshot),
        snapshots.load_rules(db, snapshot),
        events,
        load_header(db, snapshot),
        snapshots.edits_up_to(db, snapshots.snapshot(db, snapshot).parent),
        load_club(db, snapshot),
    )


def load_club(db: Connection, snapshot: int) -> Club:
    packed = db.scalar(select(club_turns.c.packed).where(club_turns.c.snapshot == snapshot))
    return Club() if packed is None else unpack(packed, Club)


def load_header(db: Connection, snapshot: int) -> Header:
    """Its fallback font is no file's name, but a digest for `load_font`."""
    stored = db.scalar(select(turns.c.imprint).where(turns.c.snapshot == snapshot))
    return msgspec.convert(stored, Header)


def load_font(db: Connection, digest: str) -> bytes:
    return bytes(db.execute(select(fonts.c.data).where(fonts.c.digest == digest)).scalar_one())


def save_checksums(db: Connection, snapshot: int, digests: Mapping[str, str]) -> None:
    """Of its report files, by name. There is at least one."""
    rows = [{"snapshot": snapshot, "name": name, "digest": each} for name, each in digests.items()]
    db.execute(insert(report_checksums).prefix_with("OR REPLACE"), rows)


def checksums(db: Connection, snapshot: int) -> dict[str, str]:
    rows = db.execute(select(report_checksums).where(report_checksums.c.snapshot == snapshot))
    return {row.name: row.digest for row in rows}


def mark_reported(db: Connection, snapshot: int) -> None:
    db.execute(update(turns).where(turns.c.snapshot == snapshot).values(reported=True))


def mark_undone(db: Connection, snapshot: int) -> None:
    db.execute(update(turns).where(turns.c.snapshot == snapshot).values(undone=True))


def _order_lines(snapshot: int, events: Events) -> list[tuple[Any, ...]]:
    return [
        (snapshot, player, o.line, o.text, o.when, o.status, o.reason, o.reason and o.message)
        for player, outcomes in sorted(events.outcomes.items())
        for o in outcomes
    ]


def _with_font_kept(db: Connection, header: Header) -> Header:
    if header.fallback_font is None:
        return header
    data = Path(header.fallback_font).read_bytes()
    digest = sha256(data).hexdigest()
    db.execute(insert(fonts).prefix_with("OR IGNORE"), {"digest": digest, "data": data})
    return msgspec.structs.replace(header, fallback_font=digest)
