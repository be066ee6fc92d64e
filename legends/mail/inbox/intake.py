"""Takes in one mail: all that comes of it is committed at once, and never a second time."""

import re
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from datetime import datetime
from email.message import Message
from email.utils import getaddresses
from functools import partial

from legends.common.faults import InputError, LegendsError, UnfinishedError
from legends.common.files import check_size
from legends.common.limits import MAIL_BYTES
from legends.language.sections import same_game
from legends.mail.files import keep_mail
from legends.mail.inbox.answering import Answering
from legends.mail.reading import mime
from legends.mail.reading.automatic import is_automatic, is_spam
from legends.mail.reading.blanking import without_passwords
from legends.mail.reading.bounces import Bounce, read_bounce
from legends.mail.reading.claims import Claim, gather
from legends.mail.reading.letter import Letter, read_letter
from legends.records import MailFate, Taken
from legends.service import mail_records
from legends.service.folder.files import SET_ASIDE
from legends.service.folder.mail_settings import is_address
from legends.service.game import Game
from legends.service.notices.queue import Outbox

# What to do about a mail that has been read. It gives the mail's fate, and words for the GM.
_Deed = Callable[[], tuple[MailFate, str]]

_WRITTEN = "To", "Cc", "Bcc", "Resent-To", "Resent-Cc"
_DELIVERED = "Delivered-To", "X-Delivered-To", "X-Original-To", "Envelope-To", "X-Forwarded-To"


def take(
    game: Game,
    raw: bytes,
    arrived: datetime,
    now: datetime,
    size: int = 0,
    place: str | None = None,
    is_unplaced: bool = False,
) -> str:
    """Says what came of it. The game is locked only once the mail has been read.

    `size` is the whole mail's, where `raw` is only its start. `place` is its name in the mailbox,
    which piped mail lacks. One that `is_unplaced` may be any game's, and is only answered and kept.
    """
    fingerprint, head = mime.fingerprint(raw), mime.parse_head(raw)
    fingerprint += "-unplaced" * is_unplaced  # so that the GM can still hand it to this game
    envelope = mime.envelope_of(head)
    is_junk = bool(envelope.sender) and is_spam(head) and is_stranger(game, envelope.sender)
    answering = Answering(Outbox(game, now), envelope, arrived, is_junk)
    origin = f"From {envelope.sender or 'no address'}"

    def commit(deed: _Deed, is_readable: bool = True) -> str:
        with game.atomically("mail take"):
            (fate, words), file = deed(), None
            if fate == "set aside":
                file = f"{arrived:%Y%m%d-%H%M%S}-{fingerprint[:8]}.eml"
                # One that fits no game needs its password when the GM hands it to one.
                _set_aside(game, file, raw, as_sent=is_unplaced or not is_readable)
            mail_records.note_taken(
                game, Taken(fingerprint, arrived, envelope.sender, fate, words, file)
            )
            mail_records.note_place(game, place)
        return f"{origin}: {words}" + (f" Set aside as {SET_ASIDE}/{file}." if file else "")

    with game.inbox_lock("mail take"):
        if mail_records.was_taken(game, fingerprint):
            mail_records.note_place(game, place)
            return f"{origin}: this mail was taken before."
        try:
            size = size or len(raw)
            return commit(_read(answering, head, raw, size, place is None, is_unplaced))
        except (LegendsError, OSError):
            raise  # the game or the disk is at fault, so the mail must be tried again
        except Exception as error:  # one bad mail never blocks the rest
            return commit(partial(_give_up, answering, head, error), is_readable=False)


def _read(
    answering: Answering, head: Message, raw: bytes, size: int, is_piped: bool, is_unplaced: bool
) -> _Deed:
    game = answering.outbox.game
    elsewhere = other_address(game, head, is_piped)
    is_old = answering.arrived < game.turns()[0].ran_at.replace(microsecond=0)
    if bounce := read_bounce(head, raw, is_stranger(game, answering.envelope.sender)):
        return partial(_note_bounce, game, bounce, is_old or bool(elsewhere))
    try:
        check_size(size, MAIL_BYTES, mime.MAIL, "a mail")
        letter = read_letter(mime.parse(raw), game.settings.mail.fallback_charset)
    except InputError as error:
        letter = Letter(unread=[str(error)])
    if is_unplaced and letter.texts:
        elsewhere = None  # orders for a game that has left are answered
    if elsewhere or is_old:
        name, claims = game.present().name, gather(deepcopy(letter))
        believed = answering.believed([c for c in claims if same_game(c.game or name, name)])
        if not believed or (elsewhere and not all(each.game for each in believed)):
            return partial(_not_ours, answering, believed, elsewhere)
        if is_old and not is_piped:
            return partial(_not_ours, answering, believed, None)
    if is_automatic(head):
        # It may be a player's script or a list, or just an away message that quotes old orders.
        if letter.texts and head.get_content_type() != "multipart/report":
            return partial(_automatic_orders, answering, answering.believed(gather(letter)))
        return lambda: ("ignored", "An automatic mail, which gets no answer.")
    if answering.is_junk and not _may_matter(letter, raw):
        return lambda: ("ignored", "A stranger's mail that is marked as spam, and gets no answer.")
    if is_unplaced and size <= MAIL_BYTES:
        return partial(_unplaced, answering)
    claims = answering.check(letter, raw)

    def answer() -> tuple[MailFate, str]:
        answering.answer(letter, claims)
        fate: MailFate = "set aside" if answering.puzzling else "read"
        return "too large" if size > MAIL_BYTES else fate, " ".join(answering.said)

    return answer


def may_be_a_players(game: Game, raw: bytes) -> bool:
    """Whether it is from an address on record, or has a PLAYER line."""
    with suppress(Exception):  # no spam may hold up a turn
        if read_letter(mime.parse(raw), game.settings.mail.fallback_charset).texts:
            return True
    return not is_stranger(game, mime.envelope_of(mime.parse_head(raw)).sender)


def _automatic_orders(answering: Answering, believed: list[Claim]) -> tuple[MailFate, str]:
    for claim in believed:
        mail_records.tell_of_automatic_mail(answering.outbox, claim.player)
    return "set aside", "It has a PLAYER line, but is marked as automatic or from a list."


def _unplaced(answering: Answering) -> tuple[MailFate, str]:
    answering.ask_which_game()
    return "set aside", "It fits no one game. Give it to one with `legends mail take`."


def _not_ours(
    answering: Answering, believed: list[Claim], elsewhere: str | None
) -> tuple[MailFate, str]:
    """A password of this game's shows that it may be meant for it all the same."""
    why = f"It is addressed to {elsewhere}" if elsewhere else "It is older than the game"
    if not believed:
        return "ignored", f"{why}, and gets no answer."
    if elsewhere:
        answering.tell_of_other_address(believed, elsewhere)
    return "set aside", f"{why}, so nothing is stored, though it has a password of this game's."


def is_stranger(game: Game, sender: str | None) -> bool:
    known = [game.settings.mail.gm, *(player.email for player in game.players().values())]
    return (sender or "").lower() not in [address.lower() for address in known if address]


def _may_matter(letter: Letter, raw: bytes) -> bool:
    """Whether what is marked as spam may be a player's, from another address, or a newcomer's."""
    return bool(letter.texts or letter.unread or letter.notes or re.search(rb"(?im)^enrol", raw))


def _give_up(answering: Answering, head: Message, error: Exception) -> tuple[MailFate, str]:
    words = f"Reading it failed ({type(error).__name__})."  # its own words might quote a password
    if not is_automatic(head):
        answering.give_up([f"{words} The GM has it. Try sending it as plain text."])
    return "set aside", words


def _note_bounce(game: Game, bounce: Bounce, is_foreign: bool) -> tuple[MailFate, str]:
    """A bounce is never set aside, since it may enclose a welcome and its password."""
    ours = mail_records.note_bounce(game, bounce.tokens, bounce.reason)
    if is_foreign and not ours:
        return "ignored", "A bounce of mail that was not this game's."
    recipient = ours or bounce.recipient or "someone"
    return "read" if ours else "stray bounce", f"Mail to {recipient} bounced: {bounce.reason}"


def _set_aside(game: Game, file: str, raw: bytes, *, as_sent: bool) -> None:
    folder, charset = game.folder / SET_ASIDE, game.settings.mail.fallback_charset
    try:
        keep_mail(folder / file, raw if as_sent else without_passwords(raw, charset))
    except OSError as error:
        words = f"A mail could not be set aside in {folder}: {error.strerror}."
        raise UnfinishedError(f"{words} Mend that, and take the mail again.") from None


def other_address(game: Game, head: Message, is_piped: bool) -> str | None:
    """The address that the mail is for, if it is not the game's and may be another game's.

    That is the game's own with another +tag, or else any unknown one at the game's domain.
    """
    settings = game.settings.mail
    if settings.address is None:
        return None
    own = settings.address.lower()
    ours = {own, *map(str.lower, settings.aliases)}
    written, delivered = written_to(head), _addresses(head, _DELIVERED)
    # A server may name the bare mailbox on all its mail, whatever the tag.
    if ours & {*written} or (ours - {_untagged(own)}) & {*delivered}:
        return None
    named = [each for each in [*written, *delivered] if each not in ours]
    if tagged := [each for each in named if "+" in each and _untagged(each) == _untagged(own)]:
        return tagged[0]
    if is_piped or own in delivered:
        return None
    people = [settings.gm, *(player.email for player in game.players().values())]
    known = {*_addresses(head, ("From",)), *(each.lower() for each in people if each)}
    domain = own[own.rindex("@") :]
    return next((each for each in written if each.endswith(domain) and each not in known), None)


def written_to(head: Message) -> list[str]:
    return _addresses(head, _WRITTEN)


def recipients(head: Message) -> list[str]:
    return _addresses(head, _WRITTEN + _DELIVERED)


def _addresses(head: Message, names: tuple[str, ...]) -> list[str]:
    found = []
    for value in (value for name in names for value in head.get_all(name, [])[:20]):
        with suppress(RecursionError):  # comments within comments
            found += [address.lower() for _, address in getaddresses([value])]
    return list(filter(is_address, found))


def _untagged(address: str) -> str:
    name, _, domain = address.rpartition("@")
    return f"{name.partition('+')[0]}@{domain}"
