"""Keeps messages, articles and whatever else people write."""

from sqlalchemy import ColumnElement, Connection, insert, select, update

from legends.records import Written
from legends.store import holders, snapshots
from legends.store.tables import club_texts

_t = club_texts.c
_FOR_PRINT = "message", "press", "rumour", "column"
_UNPRINTED = _t.printed.is_(None), _t.kind.in_(_FOR_PRINT), ~_t.withheld


def add(db: Connection, written: Written) -> Written:
    written = written._replace(snapshot=snapshots.present(db).id)
    values = written._asdict()
    del values["id"]
    return written._replace(id=db.execute(insert(club_texts), values).lastrowid)


def by_id(db: Connection, id: int) -> Written | None:
    return next(iter(_find(db, _t.id == id)), None)


def since(db: Connection, turn: int, writer: int | None = None) -> list[Written]:
    """With a `writer`, only what that position's present holder wrote."""
    if writer is None:
        return _find(db, _t.turn >= turn)
    return _find(db, _t.turn >= turn, _t.writer == writer, _in_tenure(db, writer))


def messages_of(db: Connection, player: int) -> list[Written]:
    """All that the position's present holder has sent and received."""
    every = _find(db, _t.kind.in_(("message", "word")), _in_tenure(db, player))
    return [each for each in every if player in (each.writer, *each.recipients)]


def printed_in(db: Connection, snapshot: int) -> list[Written]:
    return _find(db, _t.kind == "message", _t.printed == snapshot)


def waiting(db: Connection) -> list[Written]:
    return _find(db, _t.waiting.is_(True))


def unprinted(db: Connection) -> list[Written]:
    return _find(db, *_UNPRINTED)


def mark(db: Connection, id: int, **flags: bool) -> None:
    db.execute(update(club_texts).where(_t.id == id).values(flags))


def withdraw(db: Connection, id: int) -> None:
    """The row stays, so that its number never comes to mean another text."""
    gone = {"kind": "withdrawn", "text": "", "heading": ""}
    db.execute(update(club_texts).where(_t.id == id).values(gone))


def mark_printed(db: Connection, snapshot: int) -> None:
    db.execute(update(club_texts).where(*_UNPRINTED).values(printed=snapshot))


def mark_unprinted(db: Connection, snapshot: int) -> None:
    db.execute(update(club_texts).where(_t.printed == snapshot).values(printed=None))


def _in_tenure(db: Connection, player: int) -> ColumnElement[bool]:
    return _t.snapshot >= holders.held_since(db, player)


def _find(db: Connection, *wanted: ColumnElement[bool]) -> list[Written]:
    columns = select(*(_t[name] for name in Written._fields))
    rows = db.execute(columns.where(*wanted).order_by(_t.id))
    return [Written._make((*row[:7], tuple(row[7]), *row[8:])) for row in rows]
