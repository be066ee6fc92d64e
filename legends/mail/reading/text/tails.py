"""Judges an order that may be only the end of a long comment, quotation or sentence above it."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from legends.language.line_kinds import is_comment, is_order, is_player_line, is_sentence
from legends.mail.reading.text.quoting import is_quoted, unmarked
from legends.mail.reading.text.wrapping import was_full

_USUAL, _WIDEST = 70, 80  # columns: few programs wrap below the first, and none above the second
_FINISHED = re.compile(r"(?:[.!?。]|[-=#*_]{3})[\"')]?$")
_FROM_THE_FORM = re.compile(r"#   +\S|# .* at \d+,\d+$|# Write one order|# By mail, put")


class Tail(NamedTuple):
    at: int
    of: str  # "comment", "quotation" or "sentence"
    verdict: Literal["tail", "order", "doubt"]

    def __str__(self) -> str:
        cause = f"line {self.at + 1} reads as an order, but"
        wrapped = f"the end of the long {self.of} above it, wrapped by your mail program"
        cure = "put a blank line above it if it is an order, or # before it if it is not"
        if self.verdict == "doubt":
            return f"{cause} may be {wrapped}. Please {cure}, and send all your orders again."
        if self.verdict == "tail":
            return (
                f"{cause.capitalize()} was taken for {wrapped}, and is not run. If it is an "
                "order, put a blank line above it and send all your orders again."
            )
        return (
            f"Line {self.at + 1} was read as an order. If it is only {wrapped}, put # before it "
            "and send all your orders again."
        )


def find_tails(sent: list[str], own: list[str]) -> Iterator[Tail]:
    """`own` is `sent` with its quotations blanked, and END for each line of a block."""
    first = next((at for at, line in enumerate(own) if is_player_line(line)), len(own))
    orders = [at for at in range(first + 1, len(own)) if is_order(own[at])]
    in_capitals = any(_is_in_capitals(own[at]) for at in orders)
    longest = max((len(line.rstrip()) for line in own if " " in line[20:].strip()), default=0)
    running = dict[int, str | None]()
    for at in orders:
        above, line = sent[at - 1].rstrip(), own[at]
        width = len(above) + 1 + len(line.split()[0])
        if not was_full(above, line) or len(above) > _WIDEST or line[0].isspace():
            continue
        of = running[at] = _kind_above(sent, own, at - 1, running)
        if of is None or _FINISHED.search(above) or _FROM_THE_FORM.match(unmarked(above)):
            continue
        if _is_in_capitals(line):
            if width > longest or of == "quotation":  # else a longer line shows that it had room
                yield Tail(at, of, "doubt" if width > _USUAL else "order")
        else:
            yield Tail(at, of, "tail" if in_capitals else "doubt")


def _kind_above(
    sent: list[str], own: list[str], at: int, known: dict[int, str | None]
) -> str | None:
    """What the line there is part of, going back over any lines that it was itself wrapped from."""
    for back in range(at, max(at - 20, -1), -1):
        line = sent[back]
        if is_quoted(line):
            return "quotation"
        if known.get(back) or is_comment(line) or "#" in line:
            return known.get(back) or "comment"
        if is_order(line) or line != own[back]:
            return None
        if not was_full(sent[back - 1], line):
            break
    return "sentence" if is_sentence(sent[at]) else None


def _is_in_capitals(line: str) -> bool:
    return next(filter(str.isalpha, line)).isupper() and not line.split()[0][1:].islower()
