"""Turns a row of the outbox into a mail."""

from email import policy
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import format_datetime

from legends.common.prose import one_line
from legends.mail.reading.tokens import TOKEN_HEADER, token_of
from legends.records import Outgoing
from legends.service.game import Game
from legends.service.notices.notice import KINDS
from legends.service.notices.of_players import Message

NOWHERE = "legends.invalid"  # for a game with no address; by RFC 2606 it is no one's domain

# Ids are set raw and left unfolded: folding would encode a long one, and break the thread.
_POLICY = policy.SMTP.clone(refold_source="none")
_LONGEST_LINE = 998  # bytes, by RFC 5322
_TYPES = {"pdf": "application/pdf", "xml": "application/xml", "txt": "text/plain"}


def compose(game: Game, mail: Outgoing, password: str | None, eight_bit: bool) -> EmailMessage:
    title, address = game.present().name, game.settings.mail.address
    message = EmailMessage(_POLICY)
    message["From"] = Address(_inert(title), addr_spec=address or f"game@{NOWHERE}")
    message["To"] = mail.recipient
    message["Subject"] = _inert(mail.subject)
    message["Date"] = format_datetime(mail.queued_at)
    message.set_raw("Message-ID", mail.message_id)
    if mail.thread:
        message.set_raw("In-Reply-To", mail.thread[-1])
        message.set_raw("References", "\r\n ".join(mail.thread))
    else:  # a reply repeats this, whatever a provider makes of the Message-ID
        message.set_raw("References", f"<ref.{mail.message_id[1:]}")
    message[TOKEN_HEADER] = token_of(mail)
    message["Auto-Submitted"] = "auto-replied" if mail.thread else "auto-generated"
    message["X-Auto-Response-Suppress"] = "OOF, AutoReply"
    body, files = KINDS[mail.kind].contents(game, mail, password)
    if mail.kind == Message.kind:  # for mail programs that quote, and keep no thread
        body += f"\n[Reference {token_of(mail)}]\n"
    as_written = eight_bit and max(map(len, body.encode().split(b"\n"))) < _LONGEST_LINE
    message.set_content(body, cte="8bit" if as_written else "quoted-printable")
    for name, data in files.items():
        main, sub = _TYPES[name.rpartition(".")[2]].split("/")
        charset = {"charset": "utf-8"} if main == "text" else {}
        message.add_attachment(data, main, sub, filename=name, params=charset)
    return message


def _inert(words: str) -> str:
    """The email package would decode =?…?= in a name, and so let it hold a line break."""
    return one_line(words).replace("=?", "= ?")
