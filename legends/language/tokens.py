"""Splits one line into words, as typed by hand or saved from a spreadsheet."""

import re

from msgspec import Struct

from legends.common.limits import LINE_LENGTH
from legends.common.prose import clean

_CURLY = str.maketrans("“”„‟″＂", '""""""')
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | {0x3000: 0x20}
_TOKEN = re.compile(r'"((?:[^"]|"")*+)"|(#.*)|([^ \t,;"#]+|")')
_ONE_CELL = re.compile(r'[ \t,;]*"((?:[^"]|"")*+)"(?=$|[\t,;])')
_WRAPPED = re.compile(r"""(?:"(.*)"|'(.*)'|[‘‚](.*)[’‘]|«(.*)»)""")


class Token(Struct, frozen=True, gc=False):  # far quicker to make than a NamedTuple
    text: str
    start: int
    end: int
    quoted: bool


def tidy(raw: str) -> str:
    """The line with straight quotes and ordinary spaces, and out of its spreadsheet cell."""
    line = clean(raw)
    line = (line if line.isascii() else line.translate(_CURLY)).strip()
    cell = _ONE_CELL.match(line) if '"' in line else None
    if cell and re.search(r"[ \t,;#]", cell[1]):
        line = cell[1].replace('""', '"').strip() + line[cell.end() :].rstrip(" \t,;")
    return line


def cut(line: str) -> str:
    """A line that is too long ends in a word past the limit, so that it is never run in part."""
    if len(line) > LINE_LENGTH:
        line = line.rstrip(" \t,;")
    return line if len(line) <= LINE_LENGTH else f"{line[:LINE_LENGTH]} …"


def narrow(text: str) -> str:
    """With ordinary letters and figures for the full-width ones of East Asian keyboards."""
    return text if text.isascii() else text.translate(_NARROW)


def is_standing(line: str) -> bool:
    """Whether an order is marked with `@`, to be given again each turn."""
    return line.lstrip(" \t,;").startswith("@")


def without_at(line: str) -> str:
    """The order with a space for its `@`, so that every word keeps its place."""
    return line.replace("@", " ", 1) if "@" in line and is_standing(line) else line


def tokens(line: str) -> list[Token]:
    if '"' not in line and "#" not in line:
        return _plain_tokens(line)
    found = []
    for match in _TOKEN.finditer(line):
        quoted, comment, word = match.groups()
        if word:
            found.append(Token(word, match.start(), match.end(), False))
        elif comment or _is_comment_cell(quoted, line, match.start()):
            break
        elif quoted.strip():
            found.append(Token(quoted.replace('""', '"').strip(), match.start(), match.end(), True))
    return found


def rest_of(line: str, rest: list[Token]) -> str:
    """Those last words as one piece of text, without any quotes around it."""
    if not rest:
        return ""
    alone = len(rest) == 1
    text = rest[0].text if alone else line[rest[0].start : rest[-1].end]
    if (alone and not rest[0].quoted) or not any(token.quoted for token in rest[1:]):
        wrapped = _WRAPPED.fullmatch(text)
        text = wrapped[wrapped.lastindex or 0] if wrapped else text
    return " ".join(text.split())


def whole(word: str) -> int | None:
    """A number in plain digits. The length is capped, since `int` is slow on a megabyte."""
    return int(word) if word.isascii() and word.isdigit() and len(word) <= 30 else None


def _plain_tokens(line: str) -> list[Token]:
    found, start = [], 0
    for word in line.replace("\t", " ").replace(",", " ").replace(";", " ").split(" "):
        end = start + len(word)
        if word:
            found.append(Token(word, start, end, False))
        start = end + 1
    return found


def _is_comment_cell(text: str, line: str, start: int) -> bool:
    # A spreadsheet puts quotes around a comment that holds a comma.
    return text.startswith("# ") and (start == 0 or line[start - 1] in ",;\t")
