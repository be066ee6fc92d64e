"""Saves and loads the world. Each snapshot writes only the rows that differ from the last."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import lru_cache

from sqlalchemy import ColumnElement, Connection, Table, bindparam, func, select, update

from legends.common.faults import InputError
from legends.formats.rules_file import read_whole_rules, write_rules
from legends.records import Cause, Snapshot
from legends.store.database import insert_row, insert_rows
from legends.store.packing import DamageError
from legends.store.tables import edits, rule_sets, snapshots
from legends.store.world import tables as world_tables
from legends.store.world.rows import TableRow, fill, fill_extras, rows_of
from legends.store.world.tables import STILL, WORLD_TABLES
from legends.world.map import Map
from legends.world.rules.rule_set import Rules
from legends.world.world import Player, World

_PRESENT = select(snapshots).order_by(snapshots.c.id.desc()).limit(1)


def present(db: Connection) -> Snapshot:
    return Snapshot(*db.execute(_PRESENT).one())


def newest_id(db: Connection) -> int | None:
    """None while a game is being made."""
    id: int | None = db.scalar(select(func.max(snapshots.c.id)))
    return id


def snapshot(db: Connection, id: int) -> Snapshot:
    return Snapshot(*db.execute(select(snapshots).where(snapshots.c.id == id)).one())


def was_undone_since_last_run(db: Connection) -> bool:
    causes = select(snapshots.c.cause).where(snapshots.c.cause.in_(["start", "turn", "undo"]))
    return bool(db.scalar(causes.order_by(snapshots.c.id.desc()).limit(1)) == "undo")


def load_world(db: Connection, id: int) -> World:
    s = snapshot(db, id)
    world = World(s.name, s.turn, Map(s.width, s.height, []), next_id=s.next_id)
    world.seed, world.winners = None if s.seed is None else int(s.seed), tuple(s.winners)
    try:
        fill(world, {table: _rows(db, table, id) for table in WORLD_TABLES})
    except KeyError as error:
        raise DamageError(f"it names a force, slot or character {error} that it lacks") from None
    return world


def load_players(db: Connection, id: int) -> dict[int, Player]:
    players = {row[0]: Player(*row) for row in sorted(_rows(db, world_tables.players, id))}
    theirs = world_tables.extras.c.holder.startswith("world/players/")
    fill_extras(
        World("", 0, Map(0, 0), players=players), _rows(db, world_tables.extras, id, theirs)
    )
    return players


def load_rules(db: Connection, id: int) -> Rules:
    toml = select(rule_sets.c.toml).join(snapshots).where(snapshots.c.id == id)
    return _parsed(db.execute(toml).scalar_one())


def save_world(
    db: Connection,
    world: World,
    rules: Rules,
    cause: Cause,
    parent: int | None,
    now: datetime,
    changes: Sequence[str] = (),
) -> int:
    """Makes this world the present one. `changes` are the GM's, in words."""
    values = {
        "parent": parent,
        "cause": cause,
        "made_at": now,
        "rule_set": _rule_set(db, rules),
        "name": world.name,
        "turn": world.turn,
        "width": world.map.width,
        "height": world.map.height,
        "next_id": world.next_id,
        "seed": None if world.seed is None else str(world.seed),
        "winners": list(world.winners),
    }
    id = insert_row(db, snapshots, **values)
    for table, rows in rows_of(world).items():
        _save_changes(db, table, rows, id)
        rows.clear()  # to make room for the next table's old rows
    insert_rows(db, edits, [(id, number, text) for number, text in enumerate(changes, 1)])
    return id


def edits_up_to(db: Connection, id: int | None) -> list[str]:
    """What the GM changed between the turn before this snapshot and the snapshot itself."""
    lines: list[str] = []
    for each in _since_last_turn(db, id):
        texts = select(edits.c.text).where(edits.c.snapshot == each.id)
        lines[:0] = db.scalars(texts.order_by(edits.c.number))
    return lines


def edits_since_last_turn(db: Connection) -> list[tuple[int, int]]:
    """The snapshots before and after each edit of the world or the rules, oldest first."""
    since = reversed(list(_since_last_turn(db, present(db).id)))
    return [(s.parent, s.id) for s in since if s.parent and s.cause in ("world", "rules")]


def of_turn(db: Connection, turn: int) -> list[int]:
    """Every snapshot of the world after that turn, undone or not, oldest first."""
    ids = select(snapshots.c.id).where(snapshots.c.turn == turn)
    return list(db.scalars(ids.order_by(snapshots.c.id)))


def all_rules(db: Connection) -> list[Rules]:
    return [_parsed(toml) for toml in db.scalars(select(rule_sets.c.toml))]


def _since_last_turn(db: Connection, id: int | None) -> Iterator[Snapshot]:
    """This snapshot and its ancestors, newest first, up to the one that a turn left."""
    while id is not None and (each := snapshot(db, id)).cause not in ("start", "turn"):
        yield each
        id = each.parent


def _rows(db: Connection, table: Table, id: int, *only: ColumnElement[bool]) -> list[TableRow]:
    wanted = select(*list(table.c)[1:-1]).where(table.c.until > id, table.c.since <= id, *only)
    # From the driver's cursor, as plain tuples: wrapping each row would take as long as reading it.
    with db.execute(wanted) as result:
        return list(result.cursor.fetchall())


def _save_changes(db: Connection, table: Table, rows: list[TableRow], id: int) -> None:
    # No sets, which would lose the order that makes these rows quick to sort.
    old = dict.fromkeys(_rows(db, table, id), False)
    begun = sorted([row for row in rows if old.pop(row, True)])
    key = list(table.primary_key)[1:]
    if ended := sorted(row[: len(key)] for row in old):
        matches = [column == bindparam(f"old_{column.name}") for column in table.primary_key]
        end = update(table).where(*matches).values(until=bindparam("now"))
        db.exec_driver_sql(str(end.compile(db)), [(id, STILL, *each) for each in ended])
    insert_rows(db, table, [(STILL, *row, id) for row in begun])


def _rule_set(db: Connection, rules: Rules) -> int:
    toml = write_rules(rules)
    id: int | None = db.scalar(select(rule_sets.c.id).where(rule_sets.c.toml == toml))
    return id or insert_row(db, rule_sets, toml=toml)


@lru_cache(maxsize=8)
def _parsed(toml: str) -> Rules:
    try:
        return read_whole_rules(toml, "rules")
    except InputError:
        raise DamageError("its rules cannot be read") from None
