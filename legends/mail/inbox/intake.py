"""Takes in one mail: all that comes of it is committed at once, and never a second time."""

from datetime import datetime
from email.message import Message

from legends.common.disk import sync
from legends.common.faults import InputError, LegendsError, UnfinishedError
from legends.common.files import check_size
from legends.common.limits import MAIL_BYTES
from legends.mail.inbox.answering import Answering
from legends.mail.outbox.carriers import write_private
from legends.mail.outbox.queue import SET_ASIDE, Outbox
from legends.mail.reading import mime
from legends.mail.reading.automatic import Bounce, is_automatic, read_bounce
from legends.mail.reading.letter import Letter, read_letter
from legends.service.game import Game
from legends.store import turns
from legends.store.mail import inbox as mail_inbox
from legends.store.mail import outbox as mail_outbox
from legends.store.mail.inbox import MailFate, Taken


def take(game: Game, raw: bytes, arrived: datetime, now: datetime, size: int = 0) -> str:
    """Says what came of it. `size` is the whole mail's, where `raw` is only its start."""
    fingerprint, head = mime.fingerprint(raw), mime.parse_head(raw)
    envelope = mime.envelope_of(head)
    answering = Answering(Outbox(game, now), envelope, arrived)
    origin = f"From {envelope.sender or 'no address'}"
    with game.writing("mail take") as db:
        if mail_inbox.was_taken(db, fingerprint):
            return f"{origin}: this mail was taken before."
        try:
            with game.writing("mail take"):
                fate, words = _deal_with(answering, head, raw, size or len(raw))
        except (LegendsError, OSError):
            raise  # the game or the disk is at fault, so the mail must be tried again
        except Exception as error:
            if not game.database.driver.in_transaction:
                raise
            # One bad mail never blocks the rest. The error's own words might quote a password.
            fate, words = "set aside", f"Reading it failed ({type(error).__name__})."
            if not is_automatic(head):
                answering.give_up([f"{words} The GM has it. Try sending it as plain text."])
        file = None
        if fate == "set aside":
            file = f"{arrived:%Y%m%d-%H%M%S}-{fingerprint[:8]}.eml"
            _set_aside(game, file, raw)
        mail_inbox.save_taken(db, Taken(fingerprint, arrived, envelope.sender, fate, words, file))
    return f"{origin}: {words}" + (f" Set aside as {SET_ASIDE}/{file}." if file else "")


def _deal_with(answering: Answering, head: Message, raw: bytes, size: int) -> tuple[MailFate, str]:
    game = answering.outbox.game
    if bounce := read_bounce(head, raw):
        return _note_bounce(game, bounce)
    try:
        check_size(size, MAIL_BYTES, mime.MAIL, "a mail")
        letter = read_letter(mime.parse(raw), game.settings.mail.fallback_charset)
    except InputError as error:
        letter = Letter(unread=[str(error)])
    if is_automatic(head):
        # It may be a player's script or a list, or just an away message that quotes old orders.
        if letter.texts and head.get_content_type() != "multipart/report":
            return "set aside", "It has a PLAYER line, but is marked as automatic or from a list."
        return "ignored", "An automatic mail, which gets no answer."
    if not letter.texts and answering.arrived < _founded(game):
        return "ignored", "It is older than the game, and gets no answer."
    answering.answer(letter)
    fate: MailFate = (
        "too large" if size > MAIL_BYTES else "set aside" if answering.puzzling else "read"
    )
    return fate, " ".join(answering.said)


def _founded(game: Game) -> datetime:
    with game.reading() as db:
        return turns.standing_turns(db)[0].ran_at


def _note_bounce(game: Game, bounce: Bounce) -> tuple[MailFate, str]:
    """A bounce is never set aside, since it may enclose a welcome and its password."""
    with game.writing("mail take") as db:
        ours = mail_outbox.by_message_id(db, bounce.message_ids)
        if ours:
            mail_outbox.mark(db, ours[-1].id, "bounced", bounce.reason)
    recipient = ours[-1].recipient if ours else bounce.recipient or "someone"
    return "read" if ours else "stray bounce", f"Mail to {recipient} bounced: {bounce.reason}"


def _set_aside(game: Game, file: str, raw: bytes) -> None:
    folder = game.folder / SET_ASIDE
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        write_private(folder / file, raw)
    except OSError as error:
        words = f"A mail could not be set aside in {folder}: {error.strerror}."
        raise UnfinishedError(f"{words} Mend that, and take the mail again.") from None
    sync(folder)
