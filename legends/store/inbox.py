"""Which mail has come in, and who has guessed at a password. No raw mail or password is kept."""

from datetime import datetime

from sqlalchemy import Column, Connection, Index, Integer, Table, Text, func, insert, select

from legends.records import MailFate, Taken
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


def was_taken(db: Connection, fingerprint: str) -> bool:
    wanted = select(mail_taken).where(mail_taken.c.fingerprint == fingerprint)
    return db.execute(wanted).first() is not None


def save_taken(db: Connection, taken: Taken) -> None:
    db.execute(insert(mail_taken).values(taken._asdict()))


def taken_as(db: Connection, *fates: MailFate) -> list[Taken]:
    wanted = select(mail_taken).where(mail_taken.c.fate.in_(fates))
    return [Taken(*row) for row in db.execute(wanted.order_by(mail_taken.c.arrived_at))]


def known_places(db: Connection) -> set[str]:
    return set(db.scalars(select(mail_places.c.place)))


def save_place(db: Connection, place: str) -> None:
    db.execute(insert(mail_places).prefix_with("OR IGNORE").values(place=place))


def save_guess(db: Connection, sender: str, player: int, arrived_at: datetime) -> None:
    db.execute(insert(mail_guesses).values(sender=sender, player=player, arrived_at=arrived_at))


def guesses_since(db: Connection, sender: str, since: datetime) -> int:
    wanted = mail_guesses.c.sender == sender, mail_guesses.c.arrived_at > since
    return db.execute(select(func.count()).where(*wanted)).scalar_one()
