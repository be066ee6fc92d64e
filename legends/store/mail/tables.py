"""The tables of play by mail. None holds a password or a raw mail."""

from sqlalchemy import Column, Index, Integer, Table, Text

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
