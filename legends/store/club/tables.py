"""The tables of the club. None holds a password."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Index, Integer, LargeBinary, Table, Text

from legends.store.tables import Moment, metadata

# Everything that a person wrote, but orders.
club_texts = Table(
    "club_texts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("kind", Text, nullable=False),  # see `Kind` in texts.py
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

# The club's part of each running of a turn, as its reports print it.
club_turns = Table(
    "club_turns",
    metadata,
    Column("snapshot", ForeignKey("turns.snapshot"), primary_key=True),
    Column("packed", LargeBinary, nullable=False),
)
