"""Reads text files as people really save them."""

import re
from pathlib import Path
from typing import Self

from legends.common.faults import faulty
from legends.common.limits import MEGABYTE

_MARKED = ["utf-8-sig", "utf-16", "utf-32"]
_UNICODE = [*_MARKED, "ascii", "utf-8", "utf-16-le", "utf-16-be"]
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
_ZERO = "this is not text (it holds a zero byte). Save it as UTF-8 text."
_RETYPE = "Retype the odd letter on this line, and save the file as UTF-8."
LINE_END = re.compile("\r\r\n|\r\n|[\r\x85\u2028\u2029]")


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


def decode(data: bytes, file: str, label: str = "", fallback: str = "cp1252") -> str:
    """Text with `\\n` line ends. What is not Unicode is in the labelled set, or else `fallback`."""
    import chardet  # kept out of the processes that only draw reports

    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise faulty(file, None, f"this is {kind}. Save it as plain text (UTF-8).")
    named = named_charset(label)
    older = named or fallback
    # Latin-1 is the label of programs that do not know, so it rules nothing out.
    unicode = _UNICODE if named in (None, "cp1252") else _MARKED
    found = chardet.detect(
        data,
        include_encodings=[*unicode, older],
        no_match_encoding=older,
        empty_input_encoding=older,
        max_bytes=len(data) + 1,
        compat_names=False,
    )
    charset = found["encoding"] or older  # none is found if control codes are many
    text = _checked(data, charset, file)
    if named or charset in _UNICODE:
        return text
    sound, _, _ = data.decode("utf-8", "replace").partition("\ufffd")
    if not sound.isascii():
        message = f"the file mixes UTF-8 with another encoding. {_RETYPE}"
        raise faulty(file, sound.count("\n") + 1, message)
    return Guessed(text, fallback)


def _checked(data: bytes, charset: str, file: str) -> str:
    try:
        text = LINE_END.sub("\n", data.decode(charset)).rstrip("\0\x1a")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise faulty(file, line, f"the file cannot be read as {charset} here. {_RETYPE}") from None
    if "\0" in text:
        raise faulty(file, text.count("\n", 0, text.index("\0")) + 1, _ZERO)
    # A stray zero byte makes a short file pass for unmarked UTF-16, and its letters for Chinese.
    if charset.startswith("utf-16-") and len(text.encode("ascii", "ignore")) < len(text) / 3:
        raise faulty(file, None, _ZERO)
    return text


def named_charset(label: str) -> str | None:
    """The older character set that a label means, as browsers read it. Unicode needs no label."""
    import webencodings
    from chardet.registry import lookup_encoding

    name = lookup_encoding(label.strip().removeprefix("x-"))
    if name not in _UNICODE and (usual := webencodings.lookup(label)):
        name = lookup_encoding(usual.codec_info.name) or name
    return None if name in _UNICODE else name
