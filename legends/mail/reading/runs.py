"""The rule for a mail that may quote another: orders are never merged or chosen across words that
are not understood, since those may be the heading of an old mail, in any language or layout.
"""

import re
from collections.abc import Sequence

from legends.language.line_kinds import has_order_word, is_order, names_an_id
from legends.language.sections import Line

AFRESH = "Send your orders in a new mail, not a reply, with nothing quoted."
_BOTCHED = re.compile(r"@?[A-Za-z]+\d? [A-Za-z\d/ ]+(?:#.*)?")
_DAY = re.compile(r"\s*\S+ +\d\d?\b")  # a second word that is too short for a force's number


def on_words_between(lines: Sequence[Line]) -> str | None:
    """The cause and cure, if such words stand between two of these orders."""
    orders = [at for at, line in enumerate(lines) if is_meant_as_an_order(line.text)]
    between = lines[orders[0] : orders[-1]] if orders else []
    for number, text in between:
        if not is_meant_as_an_order(text):
            return (
                f"line {number} is no order, and may be the heading of an older mail, so the "
                "orders above or below it may be old. If it is a remark, put # before it and send "
                f"again. Or else: {AFRESH}"
            )
    return None


def is_meant_as_an_order(line: str) -> bool:
    """With "MOVE Grey Gull E" and "goto 1001 E", but not "Am 24 Dez" or "ON 24 DEC AT 18:00"."""
    first = line.split()[0]
    starts_so = is_order(line) or (has_order_word(line) and first.isupper())
    if names_an_id(line) and not _DAY.match(line):
        return starts_so or (not first.istitle() and _BOTCHED.fullmatch(line) is not None)
    return starts_so and not line.partition("#")[0].rstrip().endswith(":")
