"""Remembers which mail has come in, and who has guessed at a password."""

from datetime import datetime

from sqlalchemy import Connection, func, insert, select

from legends.records import MailFate, Taken
from legends.store.mail.tables import mail_guesses, mail_places, mail_taken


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
