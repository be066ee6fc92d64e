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
        self.guessed: set[str] = set()  # the names of parts whose character set was guessed

    def text(self, part: Message, name: str) -> str:
        """Raises InputError."""
        data, label = content(part), parameter(part, "charset")
        is_html = part.get_content_type() == "text/html"
        if not is_html:
            check_size(len(data), ORDER_FILE_BYTES, name, "an order file")
        elif not label and (found := _META.search(data, 0, 4096)):
            label = found[1].decode()
        text = decode(data, name, label, self.fallback)
        if isinstance(text, Guessed):
            self.guessed.add(name)
        if is_html:
            self._spend(text.count("<"), name)
            text = html_text(text, name)
        self._spend(max(text.count("\n"), len(text) // _LINE), name)
        return _UNSEEN.sub("", text)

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
