"""Turns a row of the outbox into a mail. Reports and welcomes get their words only now."""

from email import policy
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import format_datetime
from pathlib import Path

from legends.common.prose import one_line
from legends.engine.view import Views
from legends.mail.outbox.queue import NOWHERE
from legends.mail.outbox.texts import paragraphs, text
from legends.service.game import Game
from legends.service.turns.deadline import announced
from legends.service.turns.publishing import report_files
from legends.store import turns
from legends.store.mail.outbox import Outgoing

# Ids are set raw and left unfolded: folding would encode a long one, and break the thread.
_POLICY = policy.SMTP.clone(refold_source="none")
_LONGEST_LINE = 998  # bytes, by RFC 5322
_TYPES = {".pdf": "application/pdf", ".xml": "application/xml", ".txt": "text/plain"}


class Composer:
    def __init__(self, game: Game, eight_bit: bool) -> None:
        self.game, self.eight_bit = game, eight_bit
        self._views: dict[int, Views] = {}  # of turns before the last

    def compose(self, mail: Outgoing, password: str | None = None) -> EmailMessage:
        title, address = self.game.present().name, self.game.settings.mail.address
        message = EmailMessage(_POLICY)
        message["From"] = Address(_inert(title), addr_spec=address or f"game@{NOWHERE}")
        message["To"] = mail.recipient
        message["Subject"] = _inert(mail.subject)
        message["Date"] = format_datetime(mail.queued_at)
        message.set_raw("Message-ID", mail.message_id)
        if mail.thread:
            message.set_raw("In-Reply-To", mail.thread[-1])
            message.set_raw("References", "\r\n ".join(mail.thread))
        message["Auto-Submitted"] = "auto-replied" if mail.thread else "auto-generated"
        message["X-Auto-Response-Suppress"] = "OOF, AutoReply"
        body = mail.body
        files: list[Path] = []
        if mail.player and mail.kind == "welcome":
            who = self.game.player(mail.player).label
            facts = {"game": title, "who": who, "player": mail.player, "password": password}
            body = text("welcome", address=address or "the GM", **facts)
        elif mail.player and mail.kind in ("report", "resend"):
            body, files = self._report(mail.player, mail.snapshot)
        as_written = self.eight_bit and max(map(len, body.encode().split(b"\n"))) < _LONGEST_LINE
        message.set_content(body, cte="8bit" if as_written else "quoted-printable")
        for file in files:
            main, sub = _TYPES[file.suffix].split("/")
            charset = {"charset": "utf-8"} if main == "text" else {}
            message.add_attachment(file.read_bytes(), main, sub, filename=file.name, params=charset)
        return message

    def _report(self, player: int, snapshot: int | None) -> tuple[str, list[Path]]:
        from legends.present.summary import summary_text  # slow to import

        game = self.game
        with game.reading() as db:
            turn = next(each for each in turns.standing_turns(db) if each.snapshot == snapshot)
        is_last = turn.snapshot == game.turn().snapshot
        if not is_last and turn.turn not in self._views:
            self._views[turn.turn] = Views(game.record(turn.turn))
        result = game.result(player) if is_last else self._views[turn.turn].result(player)
        due, preface = announced(game) if is_last else None, ""
        if due and due != result.header.deadline:
            preface = f"Orders are due by {due}. The report was written before that was set."
        address = game.settings.mail.address or "the GM"
        ending = "" if result.world.winners else text("report", address=address)
        body = paragraphs(preface, summary_text(result), ending)
        return body, report_files(game, player, turn.turn)


def _inert(words: str) -> str:
    """The email package would decode =?…?= in a name, and so let it hold a line break."""
    return one_line(words).replace("=?", "= ?")
