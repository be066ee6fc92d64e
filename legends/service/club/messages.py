"""Passes messages on at once. Each is stored and queued in one commit, and printed later."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from legends.common import limits
from legends.common.faults import RequestError, worded
from legends.common.prose import listing, shorten
from legends.engine.club import Message
from legends.language.sections import Block
from legends.language.tokens import whole
from legends.records import GM, Written
from legends.service.club.automation import present_members
from legends.service.club.prose import barred, checked, echoed
from legends.service.club.redaction import screened
from legends.service.deadlines.coming import in_words
from legends.service.game import Game
from legends.service.notices.channels import Audience
from legends.service.notices.notice import paragraphs
from legends.service.notices.of_players import Message as MessageNotice
from legends.service.notices.of_players import MessageForGm
from legends.service.notices.queue import Outbox
from legends.store import snapshots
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
        whom, turn = _audience(game, writer, block.recipients), game.present().turn + 1
        earlier = [each for each in texts.since(db, turn, writer) if each.kind == "message"]
        if not may_repeat and any((e.heading, e.text) == (whom.words, text) for e in earlier):
            return f"Your message to {whom.words} was passed on before, and is not sent again."
        deaf = f"does not go to player {listing(map(str, whom.deaf), 'or')}, who has muted you."
        if not whom.readers:
            raise RequestError(f"it {deaf}")
        _refuse_if_too_much(earlier, whom.readers, text)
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


class Addressees(NamedTuple):
    words: str  # as every reader sees them: "players 2 and 3"
    readers: tuple[int, ...]  # with GM for the GM
    deaf: tuple[int, ...]  # who has muted the writer


def _audience(game: Game, writer: int, named: Sequence[str]) -> Addressees:
    """`named` are numbers, "allies" or "gm". One that will not do refuses them all."""
    if not named:
        raise RequestError(f"it does not say whom it is for. {_whom()}")
    players = game.players()
    numbers = sorted({_number(word, writer) for word in named if word not in ("allies", "gm")})
    if unknown := [str(number) for number in numbers if number not in players]:
        raise RequestError(f"there is no player {listing(unknown, 'or')}. Check the number.")
    _refuse_if_forbidden(game, writer, numbers, "allies" in named)
    wanted = {*numbers, *(_allies(game, writer) if "allies" in named else ())}
    deaf = wanted & {n for n, each in present_members(game).items() if writer in each.muted}
    parts = [f"player{'s' * (len(numbers) > 1)} {listing(map(str, numbers))}"] * bool(numbers)
    parts += ["allies"] * ("allies" in named) + ["the GM"] * ("gm" in named)
    readers = [GM] * ("gm" in named) + sorted(wanted - deaf)
    return Addressees(listing(parts), tuple(readers), tuple(sorted(deaf)))


def _refuse_if_too_much(earlier: Sequence[Written], readers: Sequence[int], text: str) -> None:
    """`earlier` are the writer's messages of this turn."""
    later = "Write again after the next turn."
    if sum(len(each.recipients) for each in earlier) + len(readers) > limits.COPIES:
        raise RequestError(
            f"your messages may reach {limits.COPIES} readers a turn in all, and this one would "
            f"pass that. Write to fewer, or use {_press()}. {later}"
        )
    for reader in readers:
        had = [each.text for each in earlier if reader in each.recipients]
        if len(had) >= limits.MESSAGES or sum(map(len, [*had, text])) > limits.MESSAGE_TOTAL:
            who = "the GM" if reader == GM else f"player {reader}"
            raise RequestError(
                f"you may send {who} {limits.MESSAGES} messages a turn, of "
                f"{limits.MESSAGE_TOTAL:,} characters in all, and this one would pass that. {later}"
            )


def _whom() -> str:
    return worded(
        "Write MESSAGE and then player numbers, allies or gm, as in MESSAGE 2 5.",
        page="Tick its readers, or give player numbers, as in 2 5.",
    )


def _press() -> str:
    return worded("PRESS", page="the Newspaper screen")


def _number(word: str, writer: int) -> int:
    number = whole(word)
    if not number:
        raise RequestError(f'"{shorten(word)}" is no one that a message can go to. {_whom()}')
    if number == writer:
        raise RequestError(f"player {number} is yourself. Give another player's number.")
    return number


def _refuse_if_forbidden(game: Game, writer: int, numbers: list[int], allies: bool) -> None:
    rule = game.settings.club.messages
    if rule in ("press", "none") and (numbers or allies):
        cure = f"Use {_press()}, or write" if rule == "press" else "You may write"
        raise RequestError(f"in this game players may not write to each other. {cure} to the gm.")
    if rule == "met" and (strangers := _strangers(game, writer, set(numbers))):
        raise RequestError(
            "in this game you may write only to players who have been in your reports, and "
            f"player {listing(map(str, sorted(strangers)), 'or')} has not. "
            f"Use {_press()} to reach them."
        )


def _allies(game: Game, writer: int) -> set[int]:
    """As the writer's last report shows them, and those of the writer's faction today."""
    view, players = game.result(writer).world, game.players()
    friends = {other for other in view.players if view.shares_sight(writer, other)}
    friends -= {other for other in view.players if view.allied(writer, other)}
    friends |= {other.id for other in players.values() if other.side == players[writer].side}
    if allies := (friends & players.keys()) - {writer}:
        return allies
    raise RequestError("you have no allies. Give player numbers instead.")


def _strangers(game: Game, writer: int, wanted: set[int]) -> set[int]:
    """Those who have neither written to the writer nor been in any of the writer's reports."""
    with game.reading() as db:
        if wanted:
            wanted = wanted - {each.writer for each in texts.messages_of(db, writer)}
            wanted -= game.result(writer).world.players.keys()
        for turn in reversed(game.turns()[:-1]):
            if not wanted or writer not in snapshots.load_players(db, turn.snapshot):
                break
            wanted -= game.result(writer, turn.turn).world.players.keys()
    return wanted
