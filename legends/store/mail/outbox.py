"""Keeps each mail that the game sends, from the moment that it is owed."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, insert, or_, select, update

from legends.store.mail.tables import mail_outbox, mail_passwords

# A receipt follows a right password, and a refusal answers anyone else. An alarm is for the GM.
MailKind = Literal[
    "welcome",
    "report",
    "resend",
    "receipt",
    "refusal",
    "notice",
    "reminder",
    "alarm",
    "message",
    "password",
    "note",
    "announcement",
    "delay",
    "digest",
    "link",
]
State = Literal["queued", "sent", "failed", "bounced", "withdrawn"]

_o = mail_outbox.c


class Outgoing(NamedTuple):
    id: int
    kind: MailKind
    recipient: str
    subject: str
    body: str
    message_id: str
    queued_at: datetime
    thread: list[str]
    player: int | None
    tenure: int | None
    snapshot: int | None
    once: str | None
    state: State
    attempts: int
    trouble: str | None


def add(db: Connection, **values: Any) -> bool:
    """Queues a mail, unless one has been queued under the same `once` before."""
    if values["once"] is not None and was_queued(db, values["once"]):
        return False
    db.execute(insert(mail_outbox).values(state="queued", attempts=0, **values))
    return True


def was_queued(db: Connection, once: str) -> bool:
    return bool(_find(db, _o.once == once))


def by_id(db: Connection, id: int) -> Outgoing:
    return _find(db, _o.id == id)[0]


def in_state(db: Connection, *states: State) -> list[Outgoing]:
    return _find(db, _o.state.in_(states))


def of_kind(db: Connection, kind: MailKind, player: int, tenure: int) -> list[Outgoing]:
    return _find(db, _o.kind == kind, _o.player == player, _o.tenure == tenure)


def by_token(db: Connection, tokens: Sequence[str]) -> list[Outgoing]:
    """A mail's token is what its Message-ID has before the @."""
    spans = [_o.message_id.between(f"<{token}@", f"<{token}A") for token in tokens]
    return _find(db, or_(*spans)) if spans else []


def last_report_sent(db: Connection) -> dict[int, int]:
    """By player, the id of the latest report that went and has not bounced."""
    went = _o.state == "sent", _o.kind.in_(("report", "resend"))
    rows = db.execute(select(_o.player, func.max(_o.id)).where(*went).group_by(_o.player))
    return {row[0]: row[1] for row in rows}


def count_since(db: Connection, kind: MailKind, recipient: str, since: datetime) -> int:
    wanted = _o.kind == kind, func.lower(_o.recipient) == recipient.lower(), _o.queued_at > since
    return db.execute(select(func.count()).where(*wanted)).scalar_one()


def mark(db: Connection, id: int, state: State, trouble: str | None = None) -> None:
    db.execute(update(mail_outbox).where(_o.id == id).values(state=state, trouble=trouble))


def readdress(db: Connection, id: int, recipient: str) -> None:
    db.execute(update(mail_outbox).where(_o.id == id).values(recipient=recipient))


def count_attempt(db: Connection, id: int) -> None:
    db.execute(update(mail_outbox).where(_o.id == id).values(attempts=_o.attempts + 1))


def save_password(db: Connection, mail: int, hashed: str) -> None:
    db.execute(insert(mail_passwords).values(mail=mail, password_hash=hashed))


def forget_password(db: Connection, hashed: str) -> None:
    db.execute(delete(mail_passwords).where(mail_passwords.c.password_hash == hashed))


def forget_offered(db: Connection, player: int) -> None:
    """The passwords that FORGOT has brought, and that have not been used."""
    mails = select(_o.id).where(_o.kind == "password", _o.player == player)
    db.execute(delete(mail_passwords).where(mail_passwords.c.mail.in_(mails)))


def passwords_of(db: Connection, mail: int) -> list[str]:
    wanted = select(mail_passwords.c.password_hash).where(mail_passwords.c.mail == mail)
    return list(db.scalars(wanted))


def _find(db: Connection, *wanted: ColumnElement[bool]) -> list[Outgoing]:
    rows = db.execute(select(mail_outbox).where(*wanted).order_by(_o.id))
    return [Outgoing(*row) for row in rows]
