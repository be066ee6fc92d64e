"""Deals with the words in a mail that are no orders: a reply, an ENROL, or talk for the GM."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from legends.common.faults import RequestError
from legends.language.line_kinds import (
    has_order_word,
    is_heading,
    is_player_line,
    is_sentence,
    mentions_an_order,
)
from legends.language.sections import GONE, Block, Line, paragraphs_of
from legends.language.talk.blocks import is_block_line
from legends.language.talk.pleasantries import is_greeting, signature_start
from legends.language.talk.privacy import MOST_REPLY_CHECKS, Screen
from legends.mail.reading.claims import Claim, Secrets
from legends.mail.reading.letter import FORWARDED, Letter
from legends.mail.reading.mime import Envelope
from legends.mail.reading.tokens import ours_in
from legends.mail.reading.unmarked_quotes import KnownPhrases
from legends.records import GM, Outgoing
from legends.service.accounts.passwords import is_on_record
from legends.service.admin import joining
from legends.service.club import gm_inbox
from legends.service.club.messages import TEXT_KEY, send
from legends.service.club.redaction import for_the_gm, screen_for
from legends.service.game import Game
from legends.service.notices.queue import Outbox

TOLD = "What you wrote besides has gone to the GM, with any password blanked, and to no player."

_WAY = re.compile(r"(?i)[ns]?[ew]|[ns]|(?:north|south)?-?(?:east|west)|north|south")
_IN_A_BLOCK = "To send such words, put them between MESSAGE and END MESSAGE under your PLAYER line."


class Thread(NamedTuple):
    text: int  # the one that is answered
    replier: int  # 0 for the GM


class Talking:
    """Making one is slow, since words are checked against hashes, and needs no lock."""

    def __init__(
        self,
        outbox: Outbox,
        envelope: Envelope,
        arrived: datetime,
        raw: bytes,
        letter: Letter,
        claims: Sequence[Claim],
        believed: set[int],
    ) -> None:
        """`believed` are the players whose passwords the mail gave, which need no hash to find."""
        game, sender = outbox.game, envelope.sender
        self._outbox, self._sender, self._arrived = outbox, sender, arrived
        self._enrolment = None if claims else letter.enrolment
        # Whose address it is, which proves nothing: it only says whose password to look for.
        holders = [each.id for each in game.players().values() if is_on_record(sender, each)]
        named = [] if FORWARDED.match(envelope.subject) else ours_in(game, raw)
        self._thread = _thread_of(game, named, sender)
        self._passed = Passed()
        if self._thread and not claims:
            replier = self._thread.replier
            screen = screen_for(game, replier, addresses=[sender], most_checks=MOST_REPLY_CHECKS)
            self._passed = passable(letter, screen, named[-1].body)
        self._talk = ""
        talk = _all_talk(envelope, letter, [each for each in claims if each.player not in believed])
        if talk and not self._passed.text:
            suspects = {*holders, *(claim.player for claim in claims)} - believed
            self._talk = for_the_gm(game, sorted(suspects)[:3], Secrets(claims).hide(talk))

    @property
    def why_not_passed_on(self) -> str:
        why = self._passed.why_not
        return f"Your reply is NOT passed on: {why}" if why else ""

    def reply(self) -> str:
        """What came of it, if the mail is a plain reply. It goes to the message's writer alone."""
        outbox, thread, text = self._outbox, self._thread, self._passed.text
        if not (thread and text):
            return ""
        try:
            if thread.replier == GM:
                return gm_inbox.answer(outbox, thread.text, text)
            answered = gm_inbox.find(outbox.game, thread.text)
            if gm_inbox.has_left(outbox.game, answered):
                raise RequestError(
                    f"the person who wrote as {answered.name} has left the game. To write to "
                    "anyone else, send a MESSAGE under your PLAYER line."
                )
            lines = tuple(Line(*each) for each in enumerate(text.split("\n"), 1))
            block = Block(
                0,
                "MESSAGE",
                str(answered.writer or "gm"),
                lines,
                withheld=tuple(self._passed.withheld),
            )
            return send(outbox, thread.replier, block, may_repeat=True)
        except RequestError as error:
            return f"Your reply is NOT passed on: {error}"

    def enrol(self) -> str:
        """What came of it, if the mail asks to join."""
        if self._enrolment is None:
            return ""
        try:
            return joining.ask_to_join(self._outbox, self._enrolment, self._sender, self._talk)
        except RequestError as error:
            self.tell_the_gm(None)
            return f"Your request to join is NOT taken. {error}"

    def tell_the_gm(self, player: int | None) -> bool:
        """Whether there was talk to pass on. `player` is the writer, if a password has shown it."""
        talk, self._talk = self._talk, ""
        return gm_inbox.leave_note(self._outbox, player, self._sender, talk, self._arrived)


def _all_talk(envelope: Envelope, letter: Letter, unbelieved: Sequence[Claim]) -> str:
    """With a question that is all in the subject, and a word from one who cannot sign in."""
    subject, is_blank = envelope.subject, not (letter.texts or any(map(str.strip, letter.own)))
    asks = is_blank and not letter.is_reply and is_sentence(subject) and not is_greeting(subject)
    blocks = (block for claim in unbelieved for block in claim.blocks)
    more = [block.text for block in blocks if block.word == "MESSAGE" and "gm" in block.recipients]
    return "\n\n".join(filter(None, [letter.talk, subject * asks, *more]))


def _thread_of(game: Game, named: Sequence[Outgoing], sender: str | None) -> Thread | None:
    """`named` are our mails whose tokens the reply holds. It must come from their recipient."""
    if not (named and sender and (key := named[-1].once) and key.startswith(TEXT_KEY)):
        return None
    mail, text = named[-1], int(key.split("/")[1])
    if mail.player is None:
        is_gm = sender.lower() == (game.settings.mail.gm or "").lower()
        return Thread(text, GM) if is_gm else None
    with game.at_one_instant():
        player, tenure = game.players().get(mail.player), game.tenure(mail.player)
    if tenure == mail.tenure and is_on_record(sender, player):
        return Thread(text, mail.player)
    return None


class Passed(NamedTuple):
    text: str = ""  # if empty, nothing is sent
    withheld: tuple[int, ...] = ()  # the lines that held a password
    why_not: str = ""  # the cause and cure, if there is no text


def passable(letter: Letter, screen: Screen, answered: str = "") -> Passed:
    """The writer's own words: no quotation, signature, attachment, password or address.

    `answered` is the text of the mail that this one answers, in case it is quoted with no marks.
    """
    if letter.doubts:
        return Passed(why_not=letter.doubts[0])
    if letter.texts or any(map(is_player_line, letter.own)):
        return Passed(why_not=f"it has a line that starts with PLAYER and a number. {_IN_A_BLOCK}")
    if letter.has_stray_orders or _holds_an_order(letter.own):
        return Passed(why_not=f"something in it reads as an order. {_IN_A_BLOCK}")
    phrases = KnownPhrases([answered])
    own = letter.own[: signature_start(letter.own)]
    if (end := next((at for at, line in enumerate(own) if phrases.holds(line)), None)) is not None:
        own = _without_a_heading(own[:end])
    kept, withheld = screen.lines([Line(n, line) for n, line in enumerate(own, 1) if line != GONE])
    if not screen.has_checked_all:
        return Passed(why_not=f"it is too long to be searched for your password. {_IN_A_BLOCK}")
    if text := paragraphs_of(line.text for line in kept):
        return Passed(text, tuple(withheld))
    if withheld:
        return Passed(
            "", tuple(withheld), "all of it holds what may be a password. Leave that out."
        )
    return Passed(why_not="it has no words of your own. Write them above the quoted mail.")


def _holds_an_order(lines: list[str]) -> bool:
    """Even in a comment, or split over two lines."""
    texts = [line.replace("#", " ").replace(";", " ") for line in lines if line.strip()]
    if any(map(_is_botched, texts)):
        return True
    if any(is_block_line(line) or _is_a_request(line) for line in texts):
        return True
    words = " ".join(texts).split()
    pieces = (" ".join(words[at : at + 9]) for at in range(0, len(words), 8))
    return any(map(mentions_an_order, texts)) or any(mentions_an_order(f"x {p}") for p in pieces)


def _is_a_request(line: str) -> bool:
    """ "AWAY 2" or "Address ann@example.org", but not "Ready"."""
    return is_heading(line) and (line[:3].isupper() or "@" in line)


def _is_botched(line: str) -> bool:
    """ "MOVE Grey Gull E" or "move Scouts south", but not "Attack at dawn"."""
    words = line.split()
    if not has_order_word(line):
        return False
    return words[0].isupper() or (len(words) <= 4 and _WAY.fullmatch(words[-1]) is not None)


def _without_a_heading(lines: list[str]) -> list[str]:
    """A last line that ends in a colon introduces the quotation."""
    last = max((at for at, line in enumerate(lines) if line.strip()), default=0)
    return lines[:last] if lines and lines[last].rstrip().endswith((":", "：")) else lines
