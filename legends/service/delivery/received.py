"""The record of what has come in by mail, and of servers that cannot be reached."""

from collections.abc import Sequence
from datetime import datetime

from legends.common.faults import UnfinishedError
from legends.records import Taken
from legends.service.game import Game
from legends.store import inbox, outages, turns
from legends.store import outbox as stored

INCOMING = "incoming"  # the folder in which piped mail waits to be taken


class MailboxError(UnfinishedError):
    """The mailbox was not read to its end, so orders may be waiting in it."""


def was_taken(game: Game, fingerprint: str) -> bool:
    with game.reading() as db:
        return inbox.was_taken(db, fingerprint)


def note_taken(game: Game, taken: Taken) -> None:
    with game.writing("mail take") as db:
        inbox.save_taken(db, taken)


def taken_from(game: Game, address: str) -> set[str]:
    """The fingerprints of the automatic mails that have come from that address."""
    with game.reading() as db:
        ignored = inbox.taken_as(db, "ignored")
    return {mail.fingerprint for mail in ignored if (mail.sender or "").lower() == address.lower()}


def known_places(game: Game) -> set[str]:
    """The copies in the mailbox that have been dealt with."""
    with game.reading() as db:
        return inbox.known_places(db)


def note_place(game: Game, place: str | None) -> None:
    if place is not None:
        with game.writing("mail fetch") as db:
            inbox.save_place(db, place)


def note_bounce(game: Game, tokens: Sequence[str], reason: str) -> str | None:
    """Gives the recipient, if the mail that bounced was one of ours."""
    with game.writing("mail take") as db:
        if ours := stored.by_token(db, tokens):
            stored.mark(db, ours[-1].id, "bounced", reason)
    return ours[-1].recipient if ours else None


def note_outage(game: Game, job: str, now: datetime, trouble: str | None) -> None:
    """With no trouble, the outage is over."""
    with game.writing("mail fetch" if job == "fetch" else "mail send") as db:
        if trouble is None:
            outages.end_outage(db, job)
        else:
            outages.begin_outage(db, outages.Outage(job, now, trouble))


def founded_at(game: Game) -> datetime:
    with game.reading() as db:
        return turns.standing_turns(db)[0].ran_at
