"""Reads the text of a mail's parts, within one allowance for the whole mail."""

import re
from email.message import Message

from legends.common.faults import faulty
from legends.common.files import Guessed, check_size, decode
from legends.common.limits import ORDER_FILE_BYTES
from legends.mail.reading.html_text import html_text
from legends.mail.reading.mime import content, header_text, parameter

_ALLOWANCE = 100_000  # lines and HTML tags, so that no mail can hold up the rest
_LINE = 40  # characters: a longer line counts as several
_META = re.compile(rb"<meta[^>]{0,200}charset=[\"']?([\w-]{1,40})", re.IGNORECASE)
_UNSEEN = re.compile("[\u200b\u2060\ufeff]")  # pasted with a line, they would hide its first word


class PartReader:
    def __init__(self, fallback: str) -> None:
        self.fallback, self.left = fallback, _ALLOWANCE
        self._guessed: set[str] = set()

    def marked(self, text: str, name: str) -> str:
        """Text from the part of that name, marked if its character set was guessed."""
        return Guessed(text, self.fallback) if name in self._guessed else text

    def text(self, part: Message, name: str) -> str:
        """Raises InputError."""
        data, label = content(part), parameter(part, "charset")
        if part.get_content_type() == "text/html":
            if not label and (found := _META.search(data, 0, 4096)):
                label = found[1].decode()
            markup = self._decode(data, label, name)
            self._spend(markup.count("<"), name)
            data, label = html_text(markup, name).encode(), "utf-8"
        check_size(len(data), ORDER_FILE_BYTES, name, "an order file")
        text = self._decode(data, label, name)
        self._spend(max(text.count("\n"), len(text) // _LINE), name)
        return _UNSEEN.sub("", text)

    def _decode(self, data: bytes, label: str, name: str) -> str:
        text = decode(data, name, label, self.fallback)
        if isinstance(text, Guessed):
            self._guessed.add(name)
        return text

    def _spend(self, cost: int, name: str) -> None:
        if cost > self.left:
            limit = f"{_ALLOWANCE:,} lines and HTML tags"
            message = f"it takes the mail past the limit of {limit}. Send the orders alone."
            raise faulty(name, None, message)
        self.left -= cost


def file_name(part: Message) -> str:
    name = parameter(part, "filename", "content-disposition") or parameter(part, "name")
    return header_text(name)


def is_container(part: Message) -> bool:
    return part.get_content_maintype() == "multipart" and part.is_multipart()


def is_typed(part: Message) -> bool:
    """Whether it belongs to the body. A multipart that has lost its boundary still holds text."""
    kind = part.get_content_type()
    text = kind in ("text/plain", "text/html") or kind.startswith("multipart/")
    return text and not file_name(part) and part.get_content_disposition() != "attachment"
