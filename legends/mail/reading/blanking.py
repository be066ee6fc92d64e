"""Blanks the passwords in a whole mail that is kept for the GM, and changes nothing else."""

import base64
import html
import quopri
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from email.message import Message

from legends.common.faults import InputError
from legends.language.habits import as_meant
from legends.language.line_kinds import classify
from legends.language.passwords import BLANK
from legends.mail.reading import mime
from legends.mail.reading.parts import PartReader
from legends.mail.reading.text.quoting import unmarked

_MOST_PASSWORDS = 200
_PASSWORD = re.compile(r"\S{8,500}")
_ENCODERS: dict[str, Callable[[bytes], bytes]] = {
    "base64": base64.encodebytes,
    "quoted-printable": quopri.encodestring,
}


def without_passwords(raw: bytes, fallback: str) -> bytes:
    """`fallback` is the character set of text that names none. A broken mail stays as it is."""
    with suppress(InputError):
        parts = [part for part in mime.parse(raw).walk() if not part.is_multipart()]
        passwords = list(dict.fromkeys(_passwords(parts, PartReader(fallback))))[:_MOST_PASSWORDS]
        blanks = {
            typed.encode(charset, "replace").lower(): BLANK.encode(charset)
            for password in sorted(passwords, key=len, reverse=True)
            for typed in (password, html.escape(password))
            for charset in ("utf-8", "utf-16-le", "cp1252")
        }
        pattern = re.compile(b"|".join(map(re.escape, blanks)) or b"(?!)", re.IGNORECASE)

        def blanked(data: bytes) -> bytes:
            return pattern.sub(lambda found: blanks[found[0].lower()], data)

        for part in parts:
            encode = _ENCODERS.get(part.get("Content-Transfer-Encoding", "").lower())
            if encode and pattern.search(data := mime.content(part)):
                raw = raw.replace(str(part.get_payload()).encode(), encode(blanked(data)))
        return blanked(raw)
    return raw


def _passwords(parts: list[Message], reader: PartReader) -> Iterator[str]:
    """Those on PLAYER and PASSWORD lines, however mistyped or quoted, and the URL of a NOTIFY."""
    for part in parts:
        with suppress(InputError):  # it is no text
            for row in reader.text(part, mime.MAIL).split("\n"):
                line = classify(as_meant(unmarked(row[:600])))
                asks = line.kind == "request" and line.word in ("PASSWORD", "NOTIFY")
                if asks or line.kind in ("player", "mistyped"):
                    yield from _PASSWORD.findall(line.value.partition(" ")[0])
