"""Acts on a mail that a person wrote, and queues its answers."""

import re
from dataclasses import dataclass, field
from datetime import datetime

from legends.language.passwords import BLANK
from legends.language.sections import Block, Line, same_game
from legends.mail.inbox.talking import TOLD, Talking
from legends.mail.reading.claims import Claim, Secrets, gather
from legends.mail.reading.letter import REPLY, Letter
from legends.mail.reading.mime import Envelope
from legends.mail.reading.tokens import ours_in
from legends.mail.reading.unmarked_quotes import weigh
from legends.service.accounts.passwords import forgot, is_on_record
from legends.service.accounts.signing_in import GUESSES, Attempt, check, held_once, judge
from legends.service.admin.requests import Prepared, grant, prepare
from legends.service.club.redaction import screen_for
from legends.service.notices.notice import paragraphs, text
from legends.service.notices.of_players import (
    Message,
    OrdersReceipt,
    Receipt,
    Refusal,
    SentElsewhere,
    WrongPassword,
)
from legends.service.notices.queue import Outbox
from legends.service.orders import receiving
from legends.service.orders.club_lines import asks, take
from legends.service.orders.receiving import SentOrders, not_stored
from legends.service.orders.submitting import Origin

_MOST_PLAYERS, _MOST_NOTES = 100, 25  # in one mail, and in one answer
_NO_PLAYER = "No line of it is just PLAYER, a number and a password."
_LOGIN = re.compile(r"(player\W*\d+\W+|pass ?word\W+)\S.*", re.IGNORECASE)


class Unplaced(Refusal):
    heading = "{title}"  # the game that answers may have nothing to do with it


@dataclass
class Answering:
    outbox: Outbox
    envelope: Envelope
    arrived: datetime
    is_junk: bool  # a stranger's, and marked as spam, so its sender gets no answer
    said: list[str] = field(default_factory=list)  # what came of the mail, for the GM
    puzzling: bool = False  # whether the GM should see the mail itself
    _attempts: dict[int, Attempt] = field(default_factory=dict)  # by player
    _requests: dict[int, list[Prepared]] = field(default_factory=dict)
    _blocks: dict[int, list[Block]] = field(default_factory=dict)  # as they may be passed on
    _talking: Talking = field(init=False)

    def check(self, letter: Letter, raw: bytes) -> list[Claim]:
        """The slow part, which needs no lock: reads the claims, and hashes their passwords."""
        game, claims, wrong = self.outbox.game, gather(letter), 0
        typed = [password for claim in claims[:_MOST_PLAYERS] for password in claim.passwords]
        for claim in claims if len(claims) <= _MOST_PLAYERS else []:
            attempt = Attempt(claim.player, self.envelope.sender, self.arrived)
            if wrong < GUESSES:  # one mail gets only so many checks, whoever it says it is from
                attempt = check(game, attempt, claim.passwords)
            self._attempts[claim.player] = attempt
            self._requests[claim.player] = prepare(claim.requests if attempt.matched else [])
            wrong += not attempt.matched
            if attempt.matched:
                weigh(game, claim, letter, self.envelope.references)
                new = [each.value for each in claim.requests if each.word == "PASSWORD"]
                moved = [r.value.strip("<>") for r in claim.requests if r.word == "ADDRESS"]
                screen = screen_for(game, claim.player, typed + new, [self.envelope.sender, *moved])
                self._blocks[claim.player] = list(map(screen.block, claim.blocks))
        self._talking = Talking(
            self.outbox, self.envelope, self.arrived, raw, letter, claims, set(self._blocks)
        )
        return claims

    def believed(self, claims: list[Claim]) -> list[Claim]:
        """Those with a right password, in mail that may be another game's. No guess is counted."""
        game, sender = self.outbox.game, self.envelope.sender
        return [
            claim
            for claim in claims[:GUESSES]
            if check(game, Attempt(claim.player, sender, self.arrived), claim.passwords).matched
        ]

    def tell_of_other_address(self, claims: list[Claim], other: str) -> None:
        """Once a turn, since a player may use one password in two games."""
        game = self.outbox.game
        for claim in claims:
            once = f"elsewhere/{claim.player}/{game.present().turn}/{other}"
            self.outbox.tell(game.player(claim.player), SentElsewhere(other), once=once)

    def answer(self, letter: Letter, claims: list[Claim]) -> None:
        if len(claims) > _MOST_PLAYERS:
            self.give_up([f"It holds orders of over {_MOST_PLAYERS} players. Send fewer at once."])
        elif not claims:
            self._answer_talk(letter)
        else:
            self._answer_each(claims, letter, Secrets(claims))

    def give_up(self, problems: list[str]) -> None:
        self.said.append(problems[0])
        self.puzzling = True
        title = self.outbox.game.present().name
        self._refuse(text("no-orders", game=title, problems=_few(problems)))

    def ask_which_game(self) -> None:
        self._tell_sender(Unplaced(text("which-game"), "Your mail has reached no game"))

    def _answer_talk(self, letter: Letter) -> None:
        """A mail with no PLAYER line."""
        talking = self._talking
        if words := talking.reply():
            self.said.append(words.partition("\n")[0].replace(", exactly as follows", ""))
            unread = "Attachments are never passed on." * bool(letter.unread)
            self._tell_sender(Receipt(paragraphs(words, unread), "your reply"))
        elif words := talking.enrol():
            self.said.append(words)
            self._tell_sender(Refusal(paragraphs(words), "your request to join"))
        else:
            problems, unsent = [*letter.unread, *letter.notes], talking.why_not_passed_on
            told = TOLD.replace(" besides", "") * talking.tell_the_gm(None)
            if letter.unread or not (told or unsent):
                self.give_up([*(problems or [_NO_PLAYER]), *filter(None, [unsent, told])])
                return
            what = "your reply is not passed on" if unsent else "your mail has gone to the GM"
            self.said.append(unsent or "It holds no orders, and waits for your answer.")
            self.puzzling = True
            body = text("no-player", words=paragraphs(unsent, told, _few(problems)))
            self._tell_sender(Refusal(body, what))

    def _tell_sender(self, notice: Receipt) -> None:
        if not self.is_junk:
            self.outbox.tell(self.envelope.sender, notice, thread=self._thread)

    def _answer_each(self, claims: list[Claim], letter: Letter, secrets: Secrets) -> None:
        refusals: list[str] = []
        forgetful = [
            each for each in claims if not each.passwords and asks(each.requests, "FORGOT")
        ]
        if forgetful:
            self._send_passwords(forgetful, alone=len(forgetful) == len(claims))
        for claim in (each for each in claims if each not in forgetful):
            why = "too many passwords above it were wrong." if len(refusals) >= GUESSES else None
            if why := why or self._disbelief(claim):
                refusals.append(f"Nothing is stored for player {claim.player}: {why}")
            else:
                self._obey(claim, letter, secrets)
        if refusals:
            self.said += refusals
            stand = "Any orders that were sent before still stand."
            told = TOLD * self._talking.tell_the_gm(None)
            self._refuse(secrets.hide(paragraphs(_few(refusals), stand, _few(letter.unread), told)))

    def _send_passwords(self, claims: list[Claim], alone: bool) -> None:
        words = [forgot(self.outbox, claim.player) for claim in claims[:GUESSES]]
        self.said += words
        if any(claim.has_orders or claim.blocks for claim in claims):
            words.append("Nothing else is stored or passed on. Send it again with the password.")
        words.append(TOLD * (alone and self._talking.tell_the_gm(None)))
        self._tell_sender(Refusal(paragraphs(*words), "a forgotten password"))

    def _disbelief(self, claim: Claim) -> str | None:
        """Why the mail is not believed. The words are the same whether there is such a player."""
        game, sender = self.outbox.game, self.envelope.sender
        if not claim.passwords and claim.section.password:
            return (
                f"line {claim.section.line} of {claim.name} has more than a password after the "
                "number, so the orders under it were not read. End that line at the password, or "
                "put # before it if it is a remark, and send all your orders again."
            )
        if not claim.passwords:
            return "the PLAYER line has no password. Write it after the number, and send again."
        verdict = judge(game, self._attempts[claim.player])
        if verdict == "right":
            return None
        if verdict == "shut out":
            return (
                "too many wrong passwords have come from this address, so this one was not tried. "
                "Send from the address that your reports go to, or wait a day."
            )
        if held_once(game, claim.player, sender):
            return (
                "that position is no longer yours. To ask why, or to play again, write to the GM."
            )
        player = game.players().get(claim.player)
        if player and not is_on_record(sender, player):
            once = f"guesses/{player.id}/{self.outbox.now:%Y-%m-%d}"
            self.outbox.tell(player, WrongPassword(sender or "no address", player.label), once=once)
        return (
            "the password is wrong, or the number is. Check both on the PLAYER line, and send "
            "again. For a new password, send PLAYER and your number, with FORGOT on the line below."
        )

    def _obey(self, claim: Claim, letter: Letter, secrets: Secrets) -> None:
        outbox, game, sender = self.outbox, self.outbox.game, self.envelope.sender
        receipt = self._take_orders(claim, letter, secrets)
        granted = grant(outbox, claim.player, self._requests[claim.player])
        headline = secrets.hide(receipt.headline) if receipt.puzzling else receipt.headline
        self.said.append(" ".join([headline, *granted]))
        self.puzzling |= receipt.puzzling
        reading = secrets.hide(_few([*letter.unread, *letter.notes, *claim.notes]))
        told = TOLD * self._talking.tell_the_gm(claim.player)
        head = paragraphs(headline, *granted, reading, *receipt.notes, told)
        player, subject = game.player(claim.player), self._subject(secrets)
        body = paragraphs(head, receipt.forecast)
        outbox.tell(player, OrdersReceipt(body, subject), thread=self._thread)
        if not is_on_record(sender, player):
            where = "this is not it" if player.email else "you have none"
            where = (
                f"A forecast goes only to the address on record, and {where}. To have your mail "
                "come here, send your PLAYER line with ADDRESS and this address on the line below."
            )
            self._tell_sender(OrdersReceipt(paragraphs(head, where), subject))

    def _take_orders(self, claim: Claim, letter: Letter, secrets: Secrets) -> receiving.Receipt:
        """Hands them to the service, with the mail's passwords blanked."""
        game, blocks = self.outbox.game, self._blocks[claim.player]
        why = claim.conflict or (
            "none could be read." if letter.unread and not claim.has_orders else ""
        )
        if why:
            receipt = not_stored(game.player(claim.player), why, puzzling=True)
            unsent = ["No message or article in this mail is passed on."] * bool(blocks)
            return receipt._replace(notes=[*receipt.notes, *unsent])
        rules, named = game.rules(), claim.game
        if named is not None and not same_game(named, game.present().name):
            named = secrets.hide(named)  # the receipt repeats it
        lines = [secrets.hide_in(line, rules) for line in claim.section.lines]
        origin = Origin(secrets.hide(claim.name), "mail", _extract(claim, lines))
        sent = SentOrders(
            claim.player,
            lines,
            origin,
            self.arrived,
            claim.turn,
            named,
            claim.has_orders,
            bool(letter.notes),
        )
        return take(self.outbox, sent, claim.requests, blocks)

    @property
    def _thread(self) -> list[str]:
        """Without the token of any message, or a reply to our answer would go to its writer."""
        mail, game = self.envelope, self.outbox.game
        earlier = [
            each
            for each in mail.references
            if not any(ours.kind == Message.kind for ours in ours_in(game, each.encode()))
        ]
        return [*earlier, mail.message_id] if mail.message_id else []

    def _subject(self, secrets: Secrets) -> str:
        """Gmail threads by subject as well as by id, so the player's own is kept."""
        subject = _LOGIN.sub(rf"\1{BLANK}", secrets.hide(self.envelope.subject))
        subject = subject or f"Orders for {self.outbox.game.present().name}"
        return subject if REPLY.match(subject) else f"Re: {subject}"

    def _refuse(self, body: str) -> None:
        # The sender's own subject is not used: it may hold the password that the mail lacked.
        self._tell_sender(Refusal(body, "your orders are not stored"))


def _few(notes: list[str]) -> str:
    more = [f"There are {len(notes) - _MOST_NOTES:,} more."] if len(notes) > _MOST_NOTES else []
    shown = (re.sub("^the mail", "The mail", note) for note in notes[:_MOST_NOTES])
    return "\n\n".join([*shown, *more])


def _extract(claim: Claim, lines: list[Line]) -> str:
    """The orders on the lines where the player had them, and nothing else of the mail."""
    kept = {claim.section.line: f"PLAYER {claim.player} {BLANK}", **dict(lines)}
    return "".join(kept.get(number, "") + "\n" for number in range(1, max(kept) + 1))
