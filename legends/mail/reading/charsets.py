"""Turns the bytes of a mail's part into text, whatever character set it claims."""

import codecs
import re

from legends.common.files import decode

_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
# Labels that Python does not know.
_LABELS = {
    "iso-8859-8-i": "iso-8859-8",
    "mac-cyrillic": "mac_cyrillic",
    "unicode-1-1-utf-7": "utf-7",
    "windows-31j": "cp932",
}
# Mail programs name the old standard, and then send the larger set that grew from it.
_LARGER = {
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "iso8859-11": "cp874",
    "tis-620": "cp874",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc_kr": "cp949",
    "shift_jis": "cp932",
    "big5": "cp950",
}
_SAYS_NOTHING = {"ascii", "idna", "punycode", "unicode-escape", "raw-unicode-escape", "charmap"}
_META = re.compile(rb"<meta[^>]{0,200}charset=[\"']?([\w-]{1,40})", re.IGNORECASE)


def decode_part(data: bytes, label: str | None, name: str, fallback: str) -> str:
    """By byte-order mark, the declared set, strict UTF-8, then the fallback. Raises InputError."""
    codec = None if data.startswith(_MARKS) else _codec(label)
    if codec and b"\0" in data[:200] and codec not in ("utf-16-le", "utf-16-be"):
        codec = None  # unmarked UTF-16, whose byte order `decode` can see
    # Latin-1 is the label of programs that do not know, and valid UTF-8 is seldom an accident.
    for attempt in ("utf-8", codec) if codec == "cp1252" else (codec,) if codec else ():
        try:
            data = data.decode(attempt).encode()
            break
        except (ValueError, LookupError):
            continue
    return decode(data, name, fallback)


def html_label(data: bytes) -> str | None:
    found = _META.search(data, 0, 4096)
    return found[1].decode() if found else None


def _codec(label: str | None) -> str | None:
    label = (label or "").strip().lower().removeprefix("x-")[:40]
    label = _LABELS.get(label, label)
    for spelling in label, label.replace("windows-", "cp"), label.replace("cp-", "cp"):
        try:
            name = codecs.lookup(spelling).name
        except (LookupError, ValueError):
            continue
        return None if name in _SAYS_NOTHING else _LARGER.get(name, name)
    return None
