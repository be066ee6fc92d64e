"""The tables of a game's history: snapshots, turns, orders, accounts and the club."""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)

metadata = MetaData()


class Moment(TypeDecorator[datetime]):
    """An instant. SQLite keeps no time zone, so it is stored and read as UTC."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


rule_sets = Table(
    "rule_sets",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("toml", Text, nullable=False),
)

# One row for every state that the world has been in. Rows are only ever added: even an undo is a
# new snapshot, which holds the same world as its parent.
snapshots = Table(
    "snapshots",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("parent", ForeignKey("snapshots.id")),
    Column("cause", Text, nullable=False),  # start, turn, undo, world, rules or players
    Column("made_at", Moment, nullable=False),
    Column("rule_set", ForeignKey("rule_sets.id"), nullable=False),
    Column("name", Text, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("width", Integer, nullable=False),
    Column("height", Integer, nullable=False),
    Column("next_id", Integer, nullable=False),
    Column("seed", Text),  # as text, since it may outgrow SQLite's integers
    Column("winners", JSON, nullable=False),
)

edits = Table(
    "edits",
    metadata,
    Column("snapshot", ForeignKey("snapshots.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("text", Text, nullable=False),
)

departures = Table(
    "departures",
    metadata,
    Column("snapshot", ForeignKey("snapshots.id"), primary_key=True),
    Column("player", Integer, primary_key=True),
    Column("heir", Integer, nullable=False),
)

# One row for each running of a turn. It started from its snapshot's parent.
turns = Table(
    "turns",
    metadata,
    Column("snapshot", ForeignKey("snapshots.id"), primary_key=True),
    Column("turn", Integer, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("ran_at", Moment, nullable=False),
    Column("engine", Text, nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("reported", Boolean, nullable=False),
    Column("imprint", JSON, nullable=False),
)

# Apart from `turns`, so that listing the turns never reads them.
turn_events = Table(
    "turn_events",
    metadata,
    Column("snapshot", ForeignKey("turns.snapshot"), primary_key=True),
    Column("packed", LargeBinary, nullable=False),
)

# The GM's fallback fonts, which a stored header names by digest. The files may be moved or lost.
fonts = Table(
    "fonts",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

order_files = Table(
    "order_files",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("source", Text, nullable=False),
    Column("text", Text, nullable=False),  # with passwords blanked
)

submissions = Table(
    "submissions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("file", ForeignKey("order_files.id"), nullable=False),
    Column("turn", Integer, nullable=False),
    Column("player", Integer, nullable=False),
    Column("received_at", Moment, nullable=False),
    Column("faults", Integer),  # by its forecast; empty if none was made of the world as it is
    Column("lapsed", Boolean, nullable=False),
    Column("packed", LargeBinary, nullable=False),  # its lines, exactly as the turn reads them
    Column("tenure", Integer, nullable=False, server_default="1"),  # of the holder who sent it
    Index("submissions_by_turn", "turn", "player"),
)

turn_submissions = Table(
    "turn_submissions",
    metadata,
    Column("snapshot", ForeignKey("turns.snapshot"), primary_key=True),
    Column("player", Integer, primary_key=True),
    Column("submission", ForeignKey("submissions.id"), nullable=False),
    sqlite_with_rowid=False,
)

order_lines = Table(
    "order_lines",
    metadata,
    Column("snapshot", ForeignKey("turns.snapshot"), primary_key=True),
    Column("player", Integer, primary_key=True),
    Column("line", Integer, primary_key=True),
    Column("text", Text, nullable=False),
    Column("step", Text, nullable=False),  # before, march or after
    Column("status", Text, nullable=False),
    Column("reason", Text),
    Column("message", Text),  # only where it fell short; the rest are in the reports
    sqlite_with_rowid=False,
)

# Who holds each position. These are no part of the world, so an undo never brings a password back.
accounts = Table(
    "accounts",
    metadata,
    Column("player", Integer, primary_key=True, autoincrement=False),
    Column("tenure", Integer, nullable=False),  # counts up each time the position changes hands
    Column("password_hash", Text),
)

# Each holder's time in a position, from snapshot `since` up to, but not including, `until`.
tenures = Table(
    "tenures",
    metadata,
    Column("player", Integer, primary_key=True),
    Column("tenure", Integer, primary_key=True),
    Column("since", ForeignKey("snapshots.id"), nullable=False),
    Column("until", ForeignKey("snapshots.id")),
    Column("lapsed", JSON(none_as_null=True)),  # in words, if it began with a hand-over
    Column("cleared", Boolean, nullable=False, server_default="0"),  # of its files, once ended
)


# Everything that a person wrote, but orders.
club_texts = Table(
    "club_texts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("kind", Text, nullable=False),  # see `Kind` in records.py
    Column("turn", Integer, nullable=False),  # the coming one, when it was written
    Column("written_at", Moment, nullable=False),
    Column("writer", Integer),  # 0 for the GM; empty for someone who is no player
    Column("name", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("heading", Text, nullable=False),  # an article's headline, or a message's "to"
    Column("recipients", JSON, nullable=False),
    Column("address", Text),  # where to answer someone who did not sign in
    Column("waiting", Boolean, nullable=False),  # for the GM to deal with
    Column("withheld", Boolean, nullable=False),
    Column("printed", ForeignKey("turns.snapshot")),  # empty again once that turn is undone
    # The present one when it was written, which says who held its writer's and readers' positions.
    Column("snapshot", Integer, nullable=False, server_default="1"),
    Index("club_texts_by_turn", "turn", "writer"),
    Index("club_texts_by_printed", "printed"),
)

# What the holder of a position has asked for. The next holder starts afresh.
club_members = Table(
    "club_members",
    metadata,
    Column("player", Integer, primary_key=True),
    Column("tenure", Integer, primary_key=True),
    Column("away_until", Integer, nullable=False),  # the last turn of an absence
    Column("ready_for", Integer, nullable=False),
    Column("muted", JSON, nullable=False),
    Column("style", Text),  # if the holder is the autoplayer
    Column("away_date", Moment),  # an absence lasts until then, however many turns are run
)

# What the autoplayer remembers of each position that it has played, as of that turn.
memories = Table(
    "memories",
    metadata,
    Column("player", Integer, primary_key=True),
    Column("snapshot", Integer, nullable=False),
    Column("packed", LargeBinary, nullable=False),
)

# The club's part of each running of a turn, as its reports print it.
club_turns = Table(
    "club_turns",
    metadata,
    Column("snapshot", ForeignKey("turns.snapshot"), primary_key=True),
    Column("packed", LargeBinary, nullable=False),
)


# The digest of each report file as it was written, by which a damaged one is known.
report_checksums = Table(
    "report_seals",
    metadata,
    Column("snapshot", ForeignKey("turns.snapshot"), primary_key=True),
    Column("name", Text, primary_key=True),
    Column("digest", Text, nullable=False),
    sqlite_with_rowid=False,
)


restores = Table(
    "restores",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("restored_at", Moment, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("lost", JSON, nullable=False),
    Column("is_sure", Boolean, nullable=False),
)
