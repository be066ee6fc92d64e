"""Warns of what a section's writer may have meant otherwise than it is read."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from legends.common.prose import shorten
from legends.language.line_kinds import ClassifiedLine, names_an_id
from legends.language.sections import OrderSection
from legends.language.tokens import tokens, whole
from legends.language.vocabulary import is_order_word

EXAMPLES = "# Orders, by example:"  # in the order form, above comments that are orders

_ORDER = re.compile(r"\b(\w+)[ ,;\t]+((?:NEW)?\d+)(?:/\d+)?[ ,;\t]+\w", re.IGNORECASE)
_GARBLED = re.compile("[ÂÃÐÑ][\x80-\xbf‘-›€ŒœŠšŸŽž]|â€|\ufffd|[?]{3}")
_LATER_CELL = re.compile(r'(?i)NAME ?([,;]) ?\w+ ?\1[^",;]+\1(.+)')
_QUOTED = re.compile(r'"[^"]*"')


class Hint(NamedTuple):
    line: int
    words: str
    subject: int = 0  # the id in a commented order, which may be a foe's


def hints(
    section: OrderSection, lines: Sequence[ClassifiedLine], guess: str | None
) -> Iterator[Hint]:
    """`guess` is the character set that the file was read in, if it named none."""
    own = [(number, lines[number - 1]) for number in range(section.line + 1, section.stop)]
    orders = [(number, line) for number, line in own if line.kind == "order"]
    subjects = {line.words[1].text for _, line in orders if len(line.words) > 1}
    busy = {subject.upper().partition("/")[0] for subject in subjects}
    for number, line in own:
        if line.kept == EXAMPLES:
            break
        if line.kind in ("order", "comment") and (found := _on_the_comment(number, line, busy)):
            yield found
    for number, line in orders:
        order = line.kept[: line.words[-1].end]
        if hint := _on_separators(order) or _on_letters(order, guess):
            yield Hint(number, hint)


def _on_the_comment(number: int, line: ClassifiedLine, busy: set[str]) -> Hint | None:
    comment = line.kept[line.words[-1].end if line.words else 0 :][:500]
    if not (text := comment.lstrip("#;, \t")):
        return None
    for found in _ORDER.finditer(text):
        word, subject = found.groups()
        is_whole = found.start() == 0 and names_an_id(text) and len(tokens(text)) <= 6
        if not is_order_word(word) or not (word.isupper() or is_whole):
            continue
        if comment.startswith(";") and found.start() == 0:
            cure = "To run it, drop the ;."
            return Hint(number, f"a line that starts with ; is a comment, and is not run. {cure}")
        if subject.upper() not in busy:
            words = (
                f"this comment holds an order for {subject.upper()}, which has no other. A comment "
                "is not run: to give the order, put it on its own line with no # before it."
            )
            return Hint(number, words, whole(subject) or 0)
    return None


def _on_separators(order: str) -> str | None:
    """A semicolon after words that are parted by spaces is not between a spreadsheet's cells."""
    if "," not in order and ";" not in order:
        return None
    if found := _LATER_CELL.match(order):
        note = shorten(found[2].strip())
        return f'"{note}" is read as part of the name. If it is a note, put # before it.'
    before, semicolon, after = _QUOTED.sub("x", order.lstrip(";")).partition(";")
    if semicolon and after and len(before.split()) > 1:
        return (
            f'a semicolon inside a line starts no comment, so "{shorten(after.strip())}" is read '
            "as part of the order. Start a comment with #."
        )
    return None


def _on_letters(order: str, guess: str | None) -> str | None:
    cure = "If the name looks wrong, save or send the orders as UTF-8."
    if guess and not order.isascii():
        return f'no character set is named, so {guess} was guessed: "{shorten(order, 80)}". {cure}'
    if order[:4].upper() == "NAME" and _GARBLED.search(order):
        return f"this name seems to have been garbled by a change of character set. {cure}"
    return None
