"""Reads text files as people really save them."""

import codecs
import re
from pathlib import Path
from typing import Self

from legends.common.faults import faulty
from legends.common.limits import MEGABYTE

# UTF-32's mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a Word, Excel or zip file",
    b"\xd0\xcf\x11\xe0": "an old Word or Excel file",
    b"{\\rtf": "a rich text (RTF) file",
    b"%PDF": "a PDF",
    b"\x1f\x8b": "a gzip file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"SQLite format 3": "a database",
}
_LINE_END = re.compile("\r\r\n|\r\n|[\r\x85\u2028\u2029]")
_UTF8_LETTER = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")


class Guessed(str):
    """Text that named no character set and was not UTF-8, so that its letters may be wrong."""

    charset: str

    def __new__(cls, text: str, charset: str) -> Self:
        guessed = super().__new__(cls, text)
        guessed.charset = charset
        return guessed


def read_bytes(path: Path, limit: int, what: str) -> bytes:
    """The file's bytes, never reading far past the limit. `what` is "an order file" or the like."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise faulty(str(path), None, "there is no such file. Check the name.") from None
    except IsADirectoryError:
        raise faulty(str(path), None, f"this is a folder. Name {what} instead.") from None
    except OSError as error:
        raise faulty(str(path), None, f"it cannot be read ({error.strerror}).") from None
    check_size(len(data), limit, str(path), what)
    return data


def check_size(size: int, limit: int, file: str, what: str) -> None:
    if size > limit:
        message = f"it is over the limit of {limit // MEGABYTE} MB for {what}. Shorten it."
        raise faulty(file, None, message)


def read_text(path: Path, limit: int, what: str) -> str:
    return decode(read_bytes(path, limit, what), str(path))


def decode(data: bytes, file: str, fallback: str = "cp1252") -> str:
    """Text with `\\n` line ends: by byte-order mark, else UTF-16, UTF-8, then the fallback."""
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise faulty(file, None, f"this is {kind}. Save it as plain text (UTF-8).")
    encoding, is_guess = _evident_encoding(data), False
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        text = _decode_legacy(data, error, file, None if encoding else fallback)
        is_guess = True
    text = _LINE_END.sub("\n", text).rstrip("\0\x1a")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise faulty(file, line, "this is not text (it holds a zero byte). Save it as UTF-8 text.")
    return Guessed(text, fallback) if is_guess else text


def _evident_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Unmarked UTF-16 shows in its zero bytes: one in each Latin letter, always on the same side.
    head = data[:4096]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 8 and min(even, odd) * 4 < max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _decode_legacy(data: bytes, error: UnicodeDecodeError, file: str, fallback: str | None) -> str:
    line = data.count(b"\n", 0, error.start) + 1
    cure = "Retype the odd letter on this line, and save the file as UTF-8."
    if fallback is None:
        raise faulty(file, line, f"the file is {error.encoding}, but broken here. {cure}")
    if _UTF8_LETTER.search(data, 0, error.start):
        raise faulty(file, line, f"the file mixes UTF-8 with another encoding. {cure}")
    try:
        return data.decode(fallback)
    except UnicodeDecodeError:
        raise faulty(file, line, f"the file is neither UTF-8 nor {fallback}. {cure}") from None
