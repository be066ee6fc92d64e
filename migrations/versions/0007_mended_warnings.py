"""Which warnings a later line mended. The oldest turns said so only in each warning's words."""

import re
import zlib

import msgspec
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    db = op.get_bind()
    for snapshot, packed in db.exec_driver_sql("SELECT snapshot, packed FROM turn_events").all():
        try:
            marked = _marked(packed)
        except (zlib.error, msgspec.DecodeError):
            continue  # one damaged turn must not keep the game shut; `verify` names it
        if marked:
            db.exec_driver_sql(
                "UPDATE turn_events SET packed = ? WHERE snapshot = ?", (marked, snapshot)
            )


def _marked(packed: bytes) -> bytes | None:
    events, changed = msgspec.msgpack.decode(zlib.decompress(packed)), False
    if events.get("recorded"):
        return None
    for outcomes in events["outcomes"].values():
        for outcome in outcomes:
            for index, warning in enumerate(outcome.get("warnings", ())):
                if found := re.search(r"This was mended by line (\d{1,9})\.$", warning):
                    outcome.setdefault("mended", {})[index], changed = int(found[1]), True
    return zlib.compress(msgspec.msgpack.encode(events), 1) if changed else None
