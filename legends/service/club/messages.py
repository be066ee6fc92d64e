"""Passes messages on at once. Each is stored and queued in one commit, and printed later."""

from collections.abc import Iterable
from datetime import datetime

from legends.common import limits
from legends.common.faults import RequestError
from legends.common.prose import listing
from legends.engine.club import Message
from legends.language.sections import Block
from legends.records import GM, Written
from legends.service.club.audience import audience, refuse_if_too_much
from legends.service.club.prose import barred, checked, echoed
from legends.service.club.redaction import screened
from legends.service.deadlines.schedule import in_words
from legends.service.game import Game
from legends.service.notices.channels import Audience
from legends.service.notices.notice import paragraphs
from legends.service.notices.of_players import Message as MessageNotice
from legends.service.notices.of_players import MessageForGm
from legends.service.notices.queue import Outbox
from legends.store.club import texts

TEXT_KEY = "text/"  # opens the `once` of a notice that carries a text, before the text's id


def write(outbox: Outbox, writer: int, to: str, text: str, may_repeat: bool = True) -> str:
    """For a form. Gives words for the writer, or raises the cause and cure."""
    try:
        block = screened(outbox.game, writer, "MESSAGE", to, text[: 5 * limits.MESSAGE_LENGTH])
        return send(outbox, writer, block, may_repeat)
    except RequestError as error:
        raise RequestError(f"Your message is NOT sent: {error}") from None


def send(outbox: Outbox, writer: int, block: Block, may_repeat: bool = False) -> str:
    """The block has been screened. People send all their orders again, so a repeat goes once."""
    game, text = outbox.game, checked(block.text, "message", limits.MESSAGE_LENGTH)
    with game.writing("submit") as db:
        whom, turn = audience(game, writer, block.recipients), game.present().turn + 1
        earlier = [each for each in texts.since(db, turn, writer) if each.kind == "message"]
        if not may_repeat and any((e.heading, e.text) == (whom.words, text) for e in earlier):
            return f"Your message to {whom.words} was passed on before, and is not sent again."
        deaf = f"does not go to player {listing(map(str, whom.deaf), 'or')}, who has muted you."
        if not whom.readers:
            raise RequestError(f"it {deaf}")
        refuse_if_too_much(earlier, whom.readers, text)
        name, waiting = game.player(writer).label, GM in whom.readers
        written = Written("message", turn, outbox.now, writer, name, text, whom.words, whom.readers)
        deliver(outbox, texts.add(db, written._replace(waiting=waiting)))
    head = echoed(f"Your message to {whom.words} is passed on", text)
    return paragraphs(head, left_out(block), f"It {deaf}" * bool(whom.deaf)).rstrip()


def left_out(block: Block) -> str:
    if not block.withheld:
        return ""
    shown = listing(map(str, block.withheld[:20]))
    lines = f"Lines {shown} were" if len(block.withheld) > 1 else f"Line {shown} was"
    return f"{lines} left out: what is quoted, or may hold a password, is never passed on."


def deliver(outbox: Outbox, written: Written) -> None:
    """Tells each reader, who can answer it."""
    players = outbox.game.players()
    facts = written.id, written.name, written.heading, barred(written.text)
    for reader in written.recipients:
        once = f"{TEXT_KEY}{written.id}/{reader or 'gm'}"
        if reader == GM:
            outbox.tell(Audience.GM, MessageForGm(*facts), once=once)
        else:
            outbox.tell(players[reader], MessageNotice(*facts), once=once)


def from_gm(game: Game, players: Iterable[int] | None, text: str, now: datetime) -> Written:
    """For those players' next reports; with None, for everyone's and the newspaper's column."""
    try:
        text = checked(text, "text", limits.NOTE_LENGTH, lines=limits.NOTE_LENGTH)
    except RequestError as error:
        raise RequestError(f"Nothing is sent: {error}") from None
    with game.writing("club") as db:
        readers = tuple(game.player(number).id for number in players or game.players())
        to = f"player {readers[0]}" if len(readers) == 1 else "the players"
        turn = game.present().turn + 1
        if players is None:
            texts.add(db, Written("column", turn, now, GM, "the GM", text))
        return texts.add(db, Written("message", turn, now, GM, "the GM", text, to, readers))


def correspondence(game: Game, player: int) -> list[Message]:
    """All that the position's present holder has sent and received, the oldest first."""
    with game.reading() as db:
        return [as_printed(game, each) for each in texts.messages_of(db, player)]


def as_printed(game: Game, written: Written) -> Message:
    day = in_words(written.written_at, game.settings.deadline).partition(",")[0]
    return Message(written.writer or GM, written.name, written.heading, day, written.text)
