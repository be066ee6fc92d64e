"""Plain facts about a stored game. The store fills them, and any door may read them."""

from datetime import datetime
from typing import Literal, NamedTuple

from legends.language.sections import Line

Cause = Literal["start", "turn", "undo", "world", "rules", "players"]  # the last three are edits
# A `word` is the GM's announcement by mail, which the browser shows and no report prints.
Kind = Literal["message", "press", "rumour", "column", "talk", "enrol", "word", "withdrawn"]
State = Literal["queued", "sent", "failed", "bounced", "withdrawn"]
MailFate = Literal["read", "ignored", "set aside", "too large", "stray bounce"]
GM = 0  # as a writer or a reader


class Snapshot(NamedTuple):
    """A state of the world, without its contents."""

    id: int
    parent: int | None
    cause: Cause
    made_at: datetime
    rule_set: int
    name: str
    turn: int
    width: int
    height: int
    next_id: int
    seed: str | None
    winners: list[str]


class StoredTurn(NamedTuple):
    snapshot: int  # the world as it left it; never used again, even after an undo
    turn: int
    revision: int
    ran_at: datetime
    engine: str  # the version that ran it
    undone: bool
    reported: bool  # whether all its reports have been written


class Submission(NamedTuple):
    id: int
    turn: int
    player: int
    received_at: datetime
    tenure: int  # of the holder who sent it
    faults: int | None  # None if it has not been forecast on the world as it is
    name: str  # of its file
    source: str  # "gm", or how it came by mail
    lines: list[Line]


class Restore(NamedTuple):
    restored_at: datetime
    turn: int  # the first that was open to mail in the backup
    lost: list[datetime]  # when that turn and each after it was run, as far as is known
    is_sure: bool  # whether no more turns than those were run


class Written(NamedTuple):
    kind: Kind
    turn: int
    written_at: datetime
    writer: int | None
    name: str
    text: str
    heading: str = ""
    recipients: tuple[int, ...] = ()
    address: str | None = None
    waiting: bool = False
    withheld: bool = False
    printed: int | None = None
    id: int = 0
    snapshot: int = 0  # the present one, when it was written


class Member(NamedTuple):
    away_until: int = 0
    ready_for: int = 0
    muted: tuple[int, ...] = ()
    style: str | None = None  # if the holder is the autoplayer
    away_date: datetime | None = None


class Deadline(NamedTuple):
    snapshot: int  # of the turn before the one that is due
    schedule: str
    due: datetime
    held: str | None = None


class Pause(NamedTuple):
    snapshot: int
    since: datetime
    due: datetime


class Outgoing(NamedTuple):
    """One notice on one channel."""

    id: int
    channel: str
    kind: str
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


class Taken(NamedTuple):
    """A mail that came in."""

    fingerprint: str
    arrived_at: datetime
    sender: str | None
    fate: MailFate
    words: str  # what became of it, for the GM
    file: str | None = None
