"""Undoes what keyboards, word processors and spreadsheets do to a line, so it is kept as meant."""

import re

from legends.language.tokens import Token, narrow, tidy, tokens, without_at
from legends.language.vocabulary import is_order_word

# The words before the name, for each order whose last part is free text.
_BEFORE_THE_NAME = {"NAME": 2, "FORM": 3, "L1": 3, "HIRE": 3, "FOUND": 2}
_LIST_MARK = re.compile(
    r"(?:[-+•◦▪▫■□●○‣⁃∙·・–—➢➤►→✓☐\uf0a7\uf0b7①-⑳]|[o*](?=\s)|\[ ?\]"
    r"|\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{2,4})[.)、:]|\[\d{1,3}\])\s*"
)
_PLAIN = re.compile(r"[A-Z][A-Z0-9][ 0-9A-Za-z/-]*+(?<! )")  # as most lines are: nothing to undo
_CELLS = re.compile(r';+(?:"[^"]*"|[^\s;"]+);')
_CELL = re.compile(r'"(?:[^"]|"")*+"')


def as_meant(raw: str) -> str:
    """The tidy line, without a list mark or full-width letters if that makes an order of it."""
    if _PLAIN.fullmatch(raw):
        return raw
    line = tidy(raw)
    plain = narrow(line)
    mark = _LIST_MARK.match(plain)
    if not mark and plain == line:
        return line
    start = mark.end() if mark else 0
    words = tokens(without_at(plain[start : start + 400]))
    first = words[0].text.upper() if words else ""
    if mark and not (is_order_word(first) or first == "PLAYER"):
        return line
    if mark and words[1:] and not any(map(str.isdigit, words[1].text)) and first != words[0].text:
        return line  # "- give my regards"
    if (before := _before_the_name(words)) and len(words) > before:
        name = start + words[before].start
        return plain[start:name] + line[name:]
    if first == "GAME" or (first in ("PLAYER", "PASSWORD") and line[start:][:6].isascii()):
        end = start + words[1 if first == "PLAYER" and words[1:] else 0].end
        return plain[start:end] + line[end:]  # a name or password is kept as it was typed
    is_known = is_order_word(first) or first.isascii()
    return plain[start:] if is_known or plain[0] in "#;" else line


def _before_the_name(words: list[Token]) -> int | None:
    first = words[0].text.upper() if words else ""
    if first == "SPLIT" and "NAME" in (said := [word.text.upper() for word in words]):
        return said.index("NAME") + 1
    return _BEFORE_THE_NAME.get(first)


def is_remark(line: str, heading: str = "") -> bool:
    """Whether a leading semicolon starts a comment, and is no spreadsheet's empty first cell.

    `heading` is the PLAYER line above, which shows whether the file is a spreadsheet.
    """
    if not line.startswith(";") or _CELLS.match(line):
        return False
    if line.lstrip(";")[:1].isspace():
        return True
    is_row = line.endswith(";") or line.count(";") == heading.count(";")  # rows are equally long
    return not (heading.startswith(";") or (";" in heading and is_row))


def without_later_cells(line: str, words: list[Token]) -> tuple[str, str]:
    """A spreadsheet's row with any cells after the name made a comment, and those cells."""
    before = _before_the_name(words)
    if before is None or len(words) <= before + 1:
        return line, ""
    name = words[before]
    gap = line[words[before - 1].end : name.start]
    separator = gap[:1]
    if separator not in (",", ";", "\t") or gap.strip(separator):
        return line, ""
    quoted = _CELL.match(line, name.start)
    end = line.find(separator, quoted.end() if quoted else name.start)
    later = line[end : words[-1].end].strip(f"{separator} ") if 0 <= end < words[-1].end else ""
    # "Ann, Queen of Hills" was typed by hand: a spreadsheet would have put it in quotes.
    if not later or (not quoted and separator != "\t" and line[end + 1] == " "):
        return line, ""
    return f"{line[:end]} # {later}", later
