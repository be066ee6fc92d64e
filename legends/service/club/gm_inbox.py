"""The GM's inbox: what people have written to the GM, until it is dealt with."""

from contextlib import suppress
from datetime import datetime, timedelta

from legends.common import limits
from legends.common.faults import RequestError, worded
from legends.common.prose import one_line, shorten
from legends.records import GM, Written
from legends.service.club.messages import deliver, from_gm
from legends.service.club.prose import barred, tidied
from legends.service.folder.files import SET_ASIDE
from legends.service.game import Game
from legends.service.notices.of_players import GmAnswer, Withheld
from legends.service.notices.queue import Outbox
from legends.store import holders, inbox
from legends.store.club import texts

_TOLD_A_DAY = 5  # of one writer's notes; the rest wait with no notice
_STRANGERS_A_DAY = 30  # and of all who are no players
_MOST_LISTED = 20
_KINDS = {"press": "article", "talk": "note", "enrol": "request to join"}


def leave_note(
    outbox: Outbox, player: int | None, sender: str | None, text: str, at: datetime
) -> bool:
    """Whether there was anything to leave. The text must have its passwords blanked."""
    game, text = outbox.game, shorten(tidied(text[: limits.NOTE_LENGTH + 1]), limits.NOTE_LENGTH)
    if not text:
        return False
    with game.writing("mail") as db:
        name = game.player(player).label if player else sender or "no address"
        turn, address = game.present().turn + 1, None if player else sender
        recent = [each for each in texts.since(db, turn) if each.kind == "talk"]
        if any((each.name, each.text, each.waiting) == (name, text, True) for each in recent):
            return True
        note = Written("talk", turn, at, player, name, text, "the GM", (GM,), address, waiting=True)
        note = texts.add(db, note)
        today = [each for each in recent if each.written_at > at - timedelta(days=1)]
        flood = not player and sum(not each.writer for each in today) >= _STRANGERS_A_DAY
        if sum(each.name == name for each in today) < _TOLD_A_DAY and not flood:
            deliver(outbox, note)
    return True


def leave_word(outbox: Outbox, name: str, text: str, player: int | None = None) -> None:
    """For what came by no mail, and so needs none. It is left once, however often it is met."""
    with outbox.game.writing("submit") as db:
        turn = outbox.game.present().turn + 1
        text = shorten(tidied(text[: limits.NOTE_LENGTH + 1]), limits.NOTE_LENGTH)
        if text and not any(each.text == text for each in texts.since(db, turn, player)):
            note = Written("talk", turn, outbox.now, player, name, text, "the GM", (GM,))
            texts.add(db, note._replace(waiting=True))


def waiting(game: Game) -> list[Written]:
    with game.reading() as db:
        return texts.waiting(db)


def find(game: Game, id: int) -> Written:
    with game.reading() as db:
        if written := texts.by_id(db, id):
            return written
    cure = worded("`legends club read` lists what there is.", page="Load the page again.")
    raise RequestError(f"Nothing has the number {id}. {cure}")


def has_left(game: Game, written: Written) -> bool:
    """Whether the writer has since been dropped or replaced."""
    with game.reading() as db:
        return holders.left_since(db, written.writer or GM, written.snapshot) is not None


def of_turn(game: Game, turn: int | None = None) -> list[Written]:
    """What was written for that turn, or else since the last."""
    with game.reading() as db:
        since = texts.since(db, game.present().turn + 1 if turn is None else turn)
    return [each for each in since if turn in (None, each.turn) and each.kind != "withdrawn"]


def set_done(game: Game, id: int) -> str:
    with game.writing("club done") as db:
        written = find(game, id)
        if written.kind == "enrol" and written.waiting:
            cure = worded(
                "Use `legends player accept` or `decline`", page="Press Accept or Decline"
            )
            raise RequestError(f"Number {id} asks to join. {cure}.")
        texts.mark(db, id, waiting=False)
        aside = inbox.taken_as(db, "set aside")
    for mail in aside:
        if mail.file and (mail.sender, mail.arrived_at) == (written.address, written.written_at):
            shelf = game.folder / SET_ASIDE / "dealt-with"
            with suppress(OSError):  # the GM may have moved it
                shelf.mkdir(mode=0o700, exist_ok=True)
                (shelf.parent / mail.file).rename(shelf / mail.file)
    return f"Number {id}, from {written.name}, is dealt with."


def answer(outbox: Outbox, id: int, text: str) -> str:
    game = outbox.game
    with game.writing("club answer") as db:
        written = find(game, id)
        who, address = written.name, written.address
        if left := holders.left_since(db, written.writer or GM, written.snapshot):
            if not (address := holders.last_address(db, left)):
                cure = worded("Use `legends club done`.", page='Press "Needs no answer".')
                raise RequestError(f"{who} has left the game, and gave no address. {cure}")
            who = f"{who}, who has left the game, at {address}"
        if written.writer and not left:
            deliver(outbox, from_gm(game, [written.writer], text, outbox.now))
        elif address and (text := tidied(text)):
            outbox.tell(address, GmAnswer(barred(text)))
        else:
            raise RequestError(
                f"Nothing is sent: number {id} has no address, or the text is empty."
            )
        if written.kind != "enrol":
            set_done(game, id)
    return f"Your answer goes to {who}."


def withhold(outbox: Outbox, id: int, withheld: bool = True) -> str:
    game = outbox.game
    with game.writing("club withhold") as db:
        written = find(game, id)
        if written.kind not in ("press", "rumour"):
            raise RequestError(f"Number {id} is no article or rumour, so it cannot be withheld.")
        what = f"The {_KINDS.get(written.kind, written.kind)} by {written.name}"
        if written.printed:
            cure = worded("`legends undo`", page="undoing the turn")
            raise RequestError(f"{what} is printed. Only {cure} can take it back.")
        texts.mark(db, id, withheld=withheld)
        writer = game.players().get(written.writer or GM)
        if withheld and writer and not has_left(game, written):
            outbox.tell(writer, Withheld(barred(written.text)), once=f"withheld/{id}")
    return f"{what} {'is withheld' if withheld else 'will be printed'}."


def heading(written: Written) -> str:
    what, state = _KINDS.get(written.kind, written.kind), ""
    if written.waiting or written.withheld:
        state = " (waiting)" if written.waiting else " (withheld)"
    about = f" to {written.heading}" if written.kind == "message" else ""
    about += f': "{written.heading}"' if written.kind == "press" and written.heading else ""
    about += f" <{written.address}>" if written.kind == "enrol" else ""
    when = f"{written.written_at:%Y-%m-%d %H:%M} UTC"
    return f"{written.id}. {what.capitalize()} from {written.name}{about}, {when}{state}"


def inbox_status(game: Game) -> list[str]:
    """Each thing that waits, with the command that deals with it."""
    lines, every = [], waiting(game)
    for each in every[:_MOST_LISTED]:
        if each.kind == "enrol":
            cure = f"`legends player accept GAME {each.id}`, or "
            cure += f"`legends player decline GAME {each.id}`"
            lines.append(f"Waiting: {each.name} <{each.address}> asks to join. Use {cure}.")
        else:
            cure = f"`legends club answer GAME {each.id} TEXT`, or "
            cure += f"`legends club done GAME {each.id}`"
            words = shorten(one_line(each.text), 120)
            lines.append(f'Waiting: {each.name} writes "{words}" Use {cure}.')
    if len(every) > _MOST_LISTED:
        more = len(every) - _MOST_LISTED
        lines.append(f"And {more:,} more wait: `legends club read GAME --waiting`.")
    with game.reading() as db:
        articles = sum(each.kind in ("press", "rumour") for each in texts.unprinted(db))
    if articles:
        lines.append(f"Articles and rumours to print: {articles:,}. See `legends club read GAME`.")
    return lines
