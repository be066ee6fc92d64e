"""Which revision of the tables a database has, and how it is brought up to date."""

from threading import Lock
from typing import Literal

from legends.common.bundled import bundled
from legends.store.database import Database
from legends.store.packing import DamageError

# Alembic keeps the connection that it migrates in globals, so two threads would swap games.
_MIGRATING = Lock()


def revisions() -> list[str]:
    """Read from the migrations' file names, since importing Alembic takes a quarter second."""
    files = bundled("migrations").glob("versions/[0-9]*.py")
    return sorted(file.name.partition("_")[0] for file in files)


def revision_of(database: Database) -> str:
    with database.transaction(writing=False) as db:
        listed = db.exec_driver_sql("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'")
        if listed.all() and (found := db.exec_driver_sql("SELECT * FROM alembic_version").all()):
            return str(found[0][0])
    raise DamageError("it holds no game")


def age_of(database: Database) -> Literal["older", "current", "newer"]:
    revision, known = revision_of(database), revisions()
    return "current" if revision == known[-1] else "older" if revision in known else "newer"


def upgrade(database: Database, to: str = "head") -> None:
    """Runs every pending migration in one transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(bundled("migrations")).replace("%", "%%"))
    database.use_log()
    # A batch migration drops and remakes a table, which foreign keys would refuse or cascade.
    database.driver.execute("PRAGMA foreign_keys = OFF")
    try:
        with _MIGRATING, database.transaction(writing=True) as db:
            config.attributes["connection"] = db
            command.upgrade(config, to)
            if orphan := db.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise DamageError(f"rows of {orphan[0]} refer to rows that are gone")
    finally:
        database.driver.execute("PRAGMA foreign_keys = ON")
