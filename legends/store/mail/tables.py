"""The tables of play by mail. None holds a password or a raw mail."""

from sqlalchemy import JSON, Column, ForeignKey, Index, Integer, Table, Text

from legends.store.tables import Moment, metadata

# One row for each mail that came in, however often it was delivered.
mail_taken = Table(
    "mail_taken",
    metadata,
    Column("fingerprint", Text, primary_key=True),
    Column("arrived_at", Moment, nullable=False),
    Column("sender", Text),
    Column("fate", Text, nullable=False),  # read, ignored, set aside, too large or stray bounce
    Column("words", Text, nullable=False),
    Column("file", Text),  # under set-aside/
)

# The copies in the mailbox that have been dealt with, so that none is fetched again.
mail_places = Table("mail_places", metadata, Column("place", Text, primary_key=True))

mail_guesses = Table(
    "mail_guesses",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("sender", Text, nullable=False),
    Column("player", Integer, nullable=False),
    Column("arrived_at", Moment, nullable=False),
    Index("mail_guesses_by_sender", "sender", "arrived_at"),
)

mail_outbox = Table(
    "mail_outbox",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("recipient", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("body", Text, nullable=False),  # empty for a report or welcome: made as they are sent
    Column("message_id", Text, nullable=False, unique=True),
    Column("queued_at", Moment, nullable=False),
    Column("thread", JSON, nullable=False),  # Message-IDs, ending with the one that it answers
    Column("player", Integer),
    Column("tenure", Integer),
    Column("snapshot", ForeignKey("turns.snapshot")),  # the running of a turn that it is about
    Column("once", Text, unique=True),  # names a mail that must not be queued a second time
    Column("state", Text, nullable=False),  # queued, sent, failed, bounced or withdrawn
    Column("attempts", Integer, nullable=False),
    Column("trouble", Text),
    Index("mail_outbox_by_state", "state"),
    Index("mail_outbox_by_kind", "kind", "player"),
)

# A welcome that went twice, across a crash, gave two passwords, and either may be the one read.
mail_passwords = Table(
    "mail_passwords",
    metadata,
    Column("mail", ForeignKey("mail_outbox.id"), primary_key=True),
    Column("password_hash", Text, primary_key=True),
)

# The deadline that followed each running of a turn. A later row moves it.
mail_deadlines = Table(
    "mail_deadlines",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("snapshot", ForeignKey("turns.snapshot"), nullable=False),
    Column("schedule", Text, nullable=False),  # the settings that gave it
    Column("due", Moment, nullable=False),
    Column("held", Text),  # why `tick` would not run the turn
)

# One row while the GM has the clock stopped, with the deadline that it stopped short of.
mail_pauses = Table(
    "mail_pauses",
    metadata,
    Column("snapshot", ForeignKey("turns.snapshot"), primary_key=True),
    Column("since", Moment, nullable=False),
    Column("due", Moment, nullable=False),
)

# What is wrong just now with the mailbox or the mail server.
mail_outages = Table(
    "mail_outages",
    metadata,
    Column("job", Text, primary_key=True),  # fetch or send
    Column("since", Moment, nullable=False),
    Column("words", Text, nullable=False),
)
