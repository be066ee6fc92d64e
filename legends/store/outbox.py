"""The queue of notices: a row for each notice and channel, kept after it is sent."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import (
    JSON,
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    UniqueConstraint,
    delete,
    func,
    insert,
    or_,
    select,
    update,
)

from legends.records import Outgoing, State
from legends.store.tables import Moment, metadata

_outbox = Table(
    "outbox",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("channel", Text, nullable=False, server_default="mail"),
    Column("kind", Text, nullable=False),
    Column("recipient", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("body", Text, nullable=False),  # empty for a report or welcome: made as they are sent
    Column("message_id", Text, nullable=False, unique=True),
    Column("queued_at", Moment, nullable=False),
    Column("thread", JSON, nullable=False),  # the ids of the messages that it answers
    Column("player", Integer),
    Column("tenure", Integer),
    Column("snapshot", ForeignKey("turns.snapshot")),  # the running of a turn that it is about
    Column("once", Text),  # names a notice that no channel may have twice
    Column("state", Text, nullable=False),  # queued, sent, failed, bounced or withdrawn
    Column("attempts", Integer, nullable=False),
    Column("trouble", Text),
    UniqueConstraint("once", "channel", name="once_a_channel"),
    Index("outbox_by_state", "state"),
    Index("outbox_by_kind", "kind", "player"),
)

# A welcome that went twice, across a crash, gave two passwords, and either may be the one read.
mail_passwords = Table(
    "mail_passwords",
    metadata,
    Column("mail", ForeignKey("outbox.id"), primary_key=True),
    Column("password_hash", Text, primary_key=True),
)

_o = _outbox.c


def add(db: Connection, **values: Any) -> None:
    db.execute(insert(_outbox).values(state="queued", attempts=0, **values))


def was_queued(db: Connection, once: str, channel: str | None = None) -> bool:
    return any(channel in (None, each.channel) for each in _find(db, _o.once == once))


def by_id(db: Connection, id: int) -> Outgoing:
    return _find(db, _o.id == id)[0]


def in_state(db: Connection, channel: str, *states: State) -> list[Outgoing]:
    return _find(db, _o.channel == channel, _o.state.in_(states))


def of_kind(db: Connection, kind: str, player: int, tenure: int) -> list[Outgoing]:
    return _find(db, _o.kind == kind, _o.player == player, _o.tenure == tenure)


def by_token(db: Connection, tokens: Sequence[str]) -> list[Outgoing]:
    """A mail's token is what its Message-ID has before the @."""
    spans = [_o.message_id.between(f"<{token}@", f"<{token}A") for token in tokens]
    return _find(db, or_(*spans)) if spans else []


def last_sent(db: Connection, channel: str, *kinds: str) -> dict[int, int]:
    """By player, the id of the latest of those kinds that went and has not bounced."""
    went = _o.channel == channel, _o.state == "sent", _o.kind.in_(kinds)
    rows = db.execute(select(_o.player, func.max(_o.id)).where(*went).group_by(_o.player))
    return {row[0]: row[1] for row in rows}


def count_since(db: Connection, channel: str, kind: str, recipient: str, since: datetime) -> int:
    wanted = _o.kind == kind, func.lower(_o.recipient) == recipient.lower(), _o.queued_at > since
    return db.execute(select(func.count()).where(_o.channel == channel, *wanted)).scalar_one()


def bodies(db: Connection, player: int, most: int) -> list[str]:
    wanted = select(_o.body).where(_o.player == player, _o.body != "")
    return list(db.scalars(wanted.order_by(_o.id.desc()).limit(most)))


def mark(db: Connection, id: int, state: State, trouble: str | None = None) -> None:
    db.execute(update(_outbox).where(_o.id == id).values(state=state, trouble=trouble))


def readdress(db: Connection, id: int, recipient: str) -> None:
    db.execute(update(_outbox).where(_o.id == id).values(recipient=recipient))


def count_attempt(db: Connection, id: int) -> None:
    db.execute(update(_outbox).where(_o.id == id).values(attempts=_o.attempts + 1))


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
    rows = db.execute(select(_outbox).where(*wanted).order_by(_o.id))
    return [Outgoing(*row) for row in rows]
