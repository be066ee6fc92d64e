"""Password hashes in passlib's format, and the files that former holders of positions left."""

import json
import re
from base64 import b64encode
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

_OLD_HASH = re.compile(r"scrypt\$(\d+)\$(\d+)\$(\d+)\$([0-9a-f]{32})\$([0-9a-f]{64})")


def upgrade() -> None:
    op.add_column("tenures", sa.Column("cleared", sa.Boolean(), nullable=False, server_default="0"))
    db = op.get_bind()
    folder = Path(db.exec_driver_sql("PRAGMA database_list").all()[0].file).parent
    _keep_sessions(db, folder)
    for table in "accounts", "mail_passwords":
        for (old,) in db.exec_driver_sql(f"SELECT password_hash FROM {table}").all():
            change = f"UPDATE {table} SET password_hash = ? WHERE password_hash = ?"
            db.exec_driver_sql(change, (_converted(old), old))
    _remove_old_reports(db, folder)


def _converted(old: str | None) -> str | None:
    if not (parts := _OLD_HASH.fullmatch(old or "")):
        return old
    salt, key = (b64encode(bytes.fromhex(each)).decode().rstrip("=") for each in parts.group(4, 5))
    return f"$scrypt$ln={int(parts[1]).bit_length() - 1},r={parts[2]},p={parts[3]}${salt}${key}"


def _keep_sessions(db: sa.Connection, folder: Path) -> None:
    """A session lapses when the hash changes, unless it names the new one too."""
    accounts = db.exec_driver_sql("SELECT player, tenure, password_hash FROM accounts").all()
    for player, tenure, hashed in accounts:
        old, new = (
            sha256(repr((tenure, each)).encode()).hexdigest()[:32]
            for each in (hashed, _converted(hashed))
        )
        for file in folder.glob(f"sessions/*-{player}-*"):
            with suppress(OSError, ValueError):
                ticket = json.loads(file.read_bytes())
                if old in (ticket.get("stamp"), ticket.get("next_stamp")):
                    file.write_text(json.dumps(ticket | {"stamp": old, "next_stamp": new}), "utf-8")


def _remove_old_reports(db: sa.Connection, folder: Path) -> None:
    """They hold an earlier holder's words. Each is written afresh when wanted, or after a turn."""
    for player, turn in db.exec_driver_sql(
        # Messages are printed a turn later, and standing orders ran on after their writer left.
        """SELECT player, turns.turn FROM tenures JOIN snapshots s ON s.id = since
            JOIN turns ON turns.turn <= s.turn + 1 WHERE tenure > 1
        UNION SELECT player, turn FROM submissions JOIN accounts USING (player)
            WHERE submissions.tenure < accounts.tenure"""
    ).all():
        for ending in ".pdf", ".xml", "-orders.txt":
            with suppress(OSError):
                (folder / f"reports/turn-{turn:04}/player-{player}{ending}").unlink()
