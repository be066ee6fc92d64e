"""Parses a raw mail within limits, and reads its headers without trusting them."""

import hashlib
import re
from dataclasses import dataclass
from email.errors import MessageError
from email.header import decode_header
from email.message import Message
from email.parser import BytesParser
from email.policy import Compat32
from email.utils import getaddresses
from itertools import count
from typing import Any

from legends.common.faults import faulty
from legends.common.files import check_size, named_charset
from legends.common.limits import MAIL_BYTES
from legends.common.prose import one_line
from legends.service.folder.mail_settings import is_address

MAIL = "the mail"  # how faults name it

_MOST_PARTS, _MOST_LINES, _HEAD_BYTES, _HEADER_LENGTH = 200, 600_000, 200_000, 4_000
# The parser tries each line against the boundary of every part that it lies in.
_MOST_LINES_BY_DEPTH = 2_400_000
_FINGERPRINT_COST = 2**14  # changing it would make every old mail look new
_BLANK_LINE = re.compile(rb"\n\r?\n")
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")


class _Lenient(Compat32):
    """Headers as plain, short strings. The modern policy raises on many that real mail has."""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        return name, value[:_HEADER_LENGTH]

    def header_fetch_parse(self, name: str, value: str) -> str:
        text = value.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
        return re.sub(r"[\r\n]", "", text).strip()


@dataclass(frozen=True)
class Envelope:
    sender: str | None  # the From address, if it is one that can be answered
    subject: str
    message_id: str | None
    references: tuple[str, ...]


def parse(raw: bytes) -> Message:
    """The whole mail. Raises InputError if it is past a limit."""
    check_size(len(raw), MAIL_BYTES, MAIL, "a mail")
    tangled = faulty(MAIL, None, "it has too many parts or lines. Send the orders alone.")
    lines = raw.count(b"\n") + raw.count(b"\r") - raw.count(b"\r\n")
    if lines > _MOST_LINES:
        raise tangled
    parts = count()

    class Part(Message):
        depth = 0

        def attach(self, payload: Any) -> None:
            payload.depth = self.depth + 1
            if next(parts) >= _MOST_PARTS or payload.depth * lines > _MOST_LINES_BY_DEPTH:
                raise tangled
            super().attach(payload)

    try:
        return BytesParser(Part, policy=_Lenient()).parsebytes(_unmarked(raw))
    except (ValueError, LookupError, TypeError):  # a boundary in an encoding that is none
        raise faulty(MAIL, None, "its structure is broken. Send it again as plain text.") from None


def parse_head(raw: bytes) -> Message:
    """The headers alone. This never fails, so even a mail past the limits can be answered."""
    head = _BLANK_LINE.split(_unmarked(raw[:_HEAD_BYTES]), maxsplit=1)[0]
    return BytesParser(policy=_Lenient()).parsebytes(head, headersonly=True)


def envelope_of(head: Message) -> Envelope:
    try:
        senders = [address for _, address in getaddresses([head.get("From", "")])]
    except RecursionError:
        senders = []
    return Envelope(
        sender=next(filter(is_address, senders), None),
        subject=header_text(head.get("Subject", "")),
        message_id=next(iter(message_ids(head.get("Message-ID", ""))), None),
        references=tuple(message_ids(head.get("References", head.get("In-Reply-To", "")))[-10:]),
    )


def message_ids(text: str) -> list[str]:
    return [found for found in _MESSAGE_ID.findall(text) if "=?" not in found]


def header_text(value: str) -> str:
    """A header's words on one clean line, with any =?charset?…?= decoded."""
    if value.isascii():
        try:
            value = "".join(
                piece if isinstance(piece, str) else _words(piece, label)
                for piece, label in decode_header(value)
            )
        except (MessageError, ValueError):
            value = ""
    return one_line(value)


def parameter(part: Message, name: str, header: str = "content-type") -> str:
    try:
        value = part.get_param(name, "", header)
        if isinstance(value, tuple):
            return _words(value[2].encode("latin-1", "replace"), value[0])
    except (ValueError, TypeError):
        return ""
    return value


def _words(data: bytes, label: str | None) -> str:
    return data.decode(named_charset(label or "") or "utf-8", "replace")


def content(part: Message) -> bytes:
    try:
        payload = part.get_payload(decode=True)
    except (ValueError, LookupError, TypeError):
        raise faulty(MAIL, None, "a part of it is broken. Send it again as plain text.") from None
    return payload if isinstance(payload, bytes) else b""


def children(part: Message) -> list[Message]:
    inner = part.get_payload() if part.is_multipart() else []
    return [child for child in inner if isinstance(child, Message)]


def fingerprint(raw: bytes) -> str:
    """The same for each delivery of one mail, whatever headers the servers on the way added.

    It is slow to work out, since the mail holds a password and may be guessable apart from that.
    """
    head = parse_head(raw)
    text = raw.replace(b"\r\n", b"\n")
    if head.get("Message-ID") and b"\n\n" in text:
        names = "Message-ID", "From", "Date", "Subject"
        text = repr([head.get(name) for name in names]).encode() + text.partition(b"\n\n")[2]
    digest = hashlib.sha256(text.rstrip()).digest()
    salt = repr(head.get("Message-ID")).encode()
    return hashlib.scrypt(digest, salt=salt, n=_FINGERPRINT_COST, r=8, p=1, dklen=16).hex()


def _unmarked(raw: bytes) -> bytes:
    """A mail saved by an editor may start with a byte-order mark, which would hide its From."""
    return raw.removeprefix(b"\xef\xbb\xbf")
