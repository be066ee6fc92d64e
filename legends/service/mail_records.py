"""What only mail keeps in the database: what has come in, what it may quote, and refusals."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from legends.common.bundled import bundled
from legends.common.faults import UnfinishedError
from legends.language.sections import Line
from legends.records import Outgoing, Taken
from legends.service.game import Game
from legends.service.notices.channels import Audience, Channel
from legends.service.notices.for_gm import AccountRefused
from legends.service.notices.of_players import MarkedAutomatic
from legends.service.notices.queue import Outbox
from legends.store import inbox, outages, outbox, submissions

_VERSIONS, _MAILS, _LONGEST = 100, 12, 20_000  # the latest, and the characters read of each mail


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
        if ours := outbox.by_token(db, tokens):
            outbox.mark(db, ours[-1].id, "bounced", reason)
    return ours[-1].recipient if ours else None


def in_rotation(channel: Channel, notices: list[Outgoing]) -> list[Outgoing]:
    """In an outage, the address tried least goes first, each keeping the order of its own.

    So a refusal that only seemed to be about the account holds up no one else for long.
    """
    with channel.game.reading() as db:
        if channel.name not in outages.outages(db):
            return notices
    tries = {each.recipient: each.attempts for each in reversed(notices)}
    return sorted(notices, key=lambda each: tries[each.recipient])


def tell_of_refused_account(channel: Channel, now: datetime) -> list[Outgoing]:
    """Queues one alarm for the outage, and gives it if it is new."""
    with channel.game.writing("mail send") as db:
        outage = outages.outages(db)[channel.name]
        alarm, once = AccountRefused(outage.words, outage.since), f"refused/{outage.since}"
        is_new = Outbox(channel.game, now).tell(Audience.GM, alarm, once=once)
        return outbox.in_state(db, channel.name, "queued")[-1:] if is_new else []


def tell_of_automatic_mail(told: Outbox, number: int) -> None:
    """It goes to the address on record, and has no password that an away message could quote."""
    player = told.game.player(number)
    once = f"automatic/{number}/{told.game.present().turn}/{told.now:%Y-%m-%d %H}"
    told.tell(player, MarkedAutomatic(player.label), once=once)


class Past(NamedTuple):
    versions: list[list[Line]]  # of the player's orders
    standing: list[Line]  # for the coming turn
    sent: list[str]  # what the game's mails to the player said
    is_answered: bool  # whether the mail in hand answers one of the game's


def past_of(game: Game, player: int, answered: Sequence[str], turn: int | None) -> Past:
    """`turn` is the one that the mail names. Orders for any other cannot be what it quotes.

    `answered` are the tokens of the mail that it answers.
    """
    with game.reading() as db:
        standing = submissions.standing(db, game.present().turn + 1, player).get(player)
        sent = [body[:_LONGEST] for body in outbox.bodies(db, player, _MAILS)]
        return Past(
            submissions.latest_lines(db, player, _VERSIONS, turn),
            standing.lines if standing else [],
            [*sent, *_wordings()],
            bool(outbox.by_token(db, answered)),
        )


def _wordings() -> list[str]:
    """A report or welcome is made as it is sent, so only its standing text is known."""
    return [file.read_text(encoding="utf-8") for file in bundled("templates/mail").iterdir()]


def sent_with(game: Game, tokens: Sequence[str]) -> list[Outgoing]:
    with game.reading() as db:
        return outbox.by_token(db, tokens)
