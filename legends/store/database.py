"""A game's SQLite file: a connection for each thread, and transactions that are whole or undone."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from weakref import WeakSet

from sqlalchemy import Connection, NullPool, Table, create_engine, insert
from sqlalchemy.exc import DBAPIError, NoResultFound

from legends.common.faults import LegendsError
from legends.store.packing import DamageError

_OLDEST_SQLITE = (3, 24)  # the first with ON CONFLICT DO UPDATE
_PATIENCE = 120  # seconds to wait while another program writes

# One engine serves every game, since each engine compiles its statements afresh.
_opening = threading.local()  # how to open the file that this thread is asking for
_ENGINE = create_engine(
    "sqlite://", creator=lambda: vars(_opening).pop("connect")(), poolclass=NullPool
)


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._thread = threading.local()
        self._open = WeakSet[Connection]()  # weak, so that a thread's connection ends with it

    @property
    def connection(self) -> Connection:
        """The calling thread's own."""
        if (
            getattr(self._thread, "is_frozen", False)
            and not self._thread.connection.in_transaction()
        ):
            self._thread.connection.close()  # it would never see a change
            del self._thread.connection, self._thread.is_frozen
        if not hasattr(self._thread, "connection"):
            _opening.connect = self._connect
            with self._explaining():
                self._thread.connection = _ENGINE.connect()
            self._open.add(self._thread.connection)
        connection: Connection = self._thread.connection
        return connection

    def close(self) -> None:
        """Closes every thread's connection, so call it once the others have finished."""
        for connection in list(self._open):
            connection.close()

    def release(self) -> None:
        """Closes the calling thread's connection. It is opened again when next needed."""
        if hasattr(self._thread, "connection"):
            self._thread.connection.close()
        vars(self._thread).clear()

    @contextmanager
    def transaction(self, writing: bool) -> Iterator[Connection]:
        """Commits on leaving, and rolls back on an error. One inside another is a savepoint."""
        db = self.connection
        with self._explaining():
            if not db.in_transaction():
                with db.begin():
                    # The driver would begin too late, leaving reads and schema changes outside.
                    db.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
                    yield db
            elif writing:
                with self._savepoint():
                    yield db
            else:
                yield db

    def use_log(self) -> None:
        """With a write-ahead log, no reader holds up a writer. The file remembers the choice."""
        with self._explaining():
            self.driver.execute("PRAGMA journal_mode = WAL")

    def copy_to(self, path: Path) -> None:
        """Writes the database as it stands at one instant, even while others use it."""
        with self._explaining(), closing(sqlite3.connect(path)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            copy.execute("PRAGMA synchronous = OFF")
            self.driver.backup(copy)

    def damage(self) -> list[str]:
        """What SQLite finds wrong with the file."""
        with self.transaction(writing=False) as db:
            found = db.exec_driver_sql("PRAGMA integrity_check(5)").scalars().all()
            orphans = {row[0] for row in db.exec_driver_sql("PRAGMA foreign_key_check")}
        return [line for line in found if line != "ok"] + [
            f"rows of {table} refer to rows that are gone" for table in sorted(orphans)
        ]

    @property
    def driver(self) -> sqlite3.Connection:
        driver = self.connection.connection.driver_connection
        assert isinstance(driver, sqlite3.Connection)
        return driver

    def _connect(self) -> sqlite3.Connection:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise LegendsError(
                f"This Python has SQLite {sqlite3.sqlite_version}, and Legends needs 3.24 or "
                "later. Install a newer SQLite, or a Python that brings its own."
            )
        driver = sqlite3.connect(
            self.path, timeout=_PATIENCE, isolation_level=None, check_same_thread=False
        )
        try:
            driver.execute("PRAGMA foreign_keys = ON")
            driver.execute("PRAGMA synchronous = EXTRA")  # a commit outlives a power cut
            driver.execute("PRAGMA fullfsync = ON")  # on macOS too, where fsync is not enough
            driver.execute("PRAGMA wal_autocheckpoint = 1")  # it reaches the main file at once
        except sqlite3.OperationalError as error:
            driver.close()
            logs = (Path(f"{self.path}-{kind}") for kind in ("wal", "journal"))
            if _code(error) not in _NO_LOG or any(p.exists() and p.stat().st_size for p in logs):
                raise
            # A full disk or a read-only folder takes no log, but the file is whole and can be read.
            frozen = f"{self.path.resolve().as_uri()}?mode=ro&immutable=1"
            driver = sqlite3.connect(
                frozen, uri=True, isolation_level=None, check_same_thread=False
            )
            self._thread.is_frozen = True
        return driver

    @contextmanager
    def _savepoint(self) -> Iterator[None]:
        self.driver.execute("SAVEPOINT inner")
        try:
            yield
        except BaseException:
            # On a full disk SQLite has already rolled everything back, savepoint and all.
            if self.driver.in_transaction:
                self.driver.execute("ROLLBACK TO inner")
                self.driver.execute("RELEASE inner")
            raise
        self.driver.execute("RELEASE inner")

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except NoResultFound:
            raise DamageError("a row is gone") from None
        except (DBAPIError, sqlite3.Error) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            code = _code(cause)
            gone = str(cause).startswith(("no such table", "no such column"))
            if gone or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise DamageError(cause) from None
            if code in _CURES:
                raise LegendsError(f"{self.path}: {cause}. {_CURES[code]}") from None
            raise


def _code(error: object) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


_WRITABLE = (
    "See that you may write to the game's folder and its files, and that the disk has space."
)
_CURES = {
    sqlite3.SQLITE_FULL: "Free some space on the disk, and give the command again.",
    sqlite3.SQLITE_IOERR: "See that the disk has space and is sound, and give the command again.",
    sqlite3.SQLITE_BUSY: "Close any program that has the database open, and try again.",
    sqlite3.SQLITE_READONLY: _WRITABLE,
    sqlite3.SQLITE_CANTOPEN: _WRITABLE,
}
_NO_LOG = _CURES.keys() - {sqlite3.SQLITE_BUSY}


def insert_row(db: Connection, table: Table, **values: Any) -> int:
    """Gives the new row's id, without RETURNING, which SQLite has only from 3.35."""
    return db.execute(insert(table), values).lastrowid


def insert_rows(db: Connection, table: Table, rows: Sequence[tuple[Any, ...]]) -> None:
    """Inserts plain tuples, in the order of the table's columns: far quicker than dicts."""
    if rows:
        db.exec_driver_sql(str(insert(table).compile(db)), list(rows))
