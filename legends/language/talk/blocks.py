"""Finds the MESSAGE, PRESS and RUMOUR blocks among lines, before anything else is read of them."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from legends.common.prose import clean
from legends.language.line_kinds import (
    classify,
    is_comment,
    is_heading,
    is_player_line,
    mentions_an_order,
)
from legends.language.sections import GONE, Block, Line
from legends.language.tokens import narrow, tidy
from legends.language.vocabulary import BLOCK_WORDS, REQUESTS

_WORD = r"(message|press|rumou?r)"
_ANY = re.compile(_WORD)  # for folded text: ignoring case makes a long search slow
_OPENING = re.compile(rf"[,;]*[*_]?{_WORD}[*_]?(?:[\s,;:]+(.*)|$)", re.IGNORECASE)
_CLOSING = re.compile(rf"[,;*_]*end[\s,;_-]*(?:of )?{_WORD}[\s,;.!*_]*(?:#.*)?", re.IGNORECASE)
_RECIPIENTS = re.compile(r"(?i)(?:(?:\d+|to|and|the|players?|allies|gm)(?:[\s,;:&]+|$))++(?:#.*)?")
_SLIP = re.compile(r"(?i)(\w{3,9}):?(?:[ ,]+(?:to|\d+|allies|gm))+")  # MESAGE 3
_ENDING = re.compile(r"(?i)(?:end|/)[ _-]*(?:of )?(\w{3,9})\W*")  # END MESAGE
_ADDRESSED = re.compile(r"(?i)(?:to|for) (?:the |player )?\w+:?")  # Message for Thorne
_TO_THE_GM = re.compile(r"(?i)(?:(?:to|for) )?(?:the )?gm:?")
_FRAME = re.compile(r"(?i)\W*message\W+(?:begins|starts|follows)\W*")
_SIGN_OFF = re.compile(r"(?i)\W*end of message\W*")
_PADDING = re.compile(r"(?<![,;\t])[,;\t]{2,}$")  # a spreadsheet's empty cells


class Span(NamedTuple):
    """Where a block stands. Places count from 0."""

    word: str  # MESSAGE, PRESS or RUMOUR
    heading: str  # the rest of its first line
    start: int
    stop: int  # just past its closing line, or past its last if it has none
    closed: bool
    rival: int | None = None  # a line that may belong to another block

    @property
    def inside(self) -> range:
        return range(self.start + 1, self.stop - self.closed)


class _Mark(NamedTuple):
    at: int
    word: str
    heading: str = ""
    closes: bool = False
    in_capitals: bool = False

    @property
    def is_plain(self) -> bool:
        """Whether it could hardly be the start of a sentence."""
        if self.word == "MESSAGE":
            return _RECIPIENTS.fullmatch(self.heading) is not None
        return not self.heading or (self.word == "PRESS" and self.in_capitals)

    @property
    def is_addressed(self) -> bool:
        """Whether it begins a message to someone, rightly named or not."""
        if self.word != "MESSAGE" or not self.heading:
            return False
        return self.is_plain or _ADDRESSED.fullmatch(self.heading) is not None

    @property
    def needs_closing(self) -> bool:
        """Not so "Message for the GM:", since the GM is sent remarks anyway."""
        return self.in_capitals or (self.is_addressed and not _TO_THE_GM.fullmatch(self.heading))

    @property
    def is_exact(self) -> bool:
        """Whether it is nothing but a block's first line, as "PRESS ON" may not be."""
        return not self.heading or (self.word == "MESSAGE" and self.is_plain)


def opening_word(line: str) -> str | None:
    """The word of the block that it may have been meant to begin."""
    mark = _mark(0, line)
    return mark.word if mark and not mark.closes and (mark.in_capitals or mark.is_exact) else None


def closing_word(line: str) -> str | None:
    mark = _mark(0, line)
    return mark.word if mark and mark.closes else None


def is_frame(line: str) -> bool:
    """Whether it is "Message begins", which some write above their whole letter."""
    return _FRAME.fullmatch(line[:200]) is not None


def _steers_orders(line: str) -> bool:
    """Whether it is a line such as TURN 3, ADD or AWAY 2, which a block must not hide."""
    found = classify(tidy(line[:200]))
    is_ours = found.kind in ("header", "request") and found.word not in REQUESTS
    return is_ours and (found.in_capitals or is_heading(line))


def is_block_line(line: str) -> bool:
    """Whether it plainly opens or closes a block."""
    mark = _mark(0, line)
    return mark is not None and (mark.closes or mark.in_capitals or mark.is_plain)


def find_blocks(lines: Sequence[str]) -> list[Span]:
    if not _ANY.search(narrow("\n".join(lines)).casefold()):  # quicker than a look at each line
        return []
    marks = [mark for at, line in enumerate(lines) if (mark := _mark(at, line))]
    closed = _closed(marks, lines)
    spans = [*closed, *_unclosed(marks, closed, lines)]
    return sorted(spans, key=lambda span: span.start)


def read_block(span: Span, lines: Sequence[str]) -> Block:
    heading, kept, quoted = span.heading, [], []
    if span.word == "RUMOUR" and heading:
        heading, kept = "", [Line(span.start + 1, heading)]
    elif span.word == "MESSAGE":
        heading = heading.partition("#")[0].strip()
    for at in span.inside:
        text = _PADDING.sub("", clean(lines[at])).strip()
        if text.startswith(">"):
            quoted.append(at + 1)
        elif lines[at] != GONE:
            kept.append(Line(at + 1, text))
    holds_orders = any(mentions_an_order(tidy(line.text)) for line in kept)
    holds_orders |= not span.closed and any(_steers_orders(line.text) for line in kept)
    return Block(
        span.start + 1,
        span.word,
        heading,
        tuple(kept),
        closed=span.closed and span.rival is None,
        holds_orders=holds_orders or mentions_an_order(heading),
        withheld=tuple(quoted),
        rival=None if span.rival is None else span.rival + 1,
    )


def _mark(at: int, line: str) -> _Mark | None:
    if not _ANY.search(narrow(line[:40]).casefold()):
        return None
    line = tidy(line)
    if line.startswith("*") and line.endswith("*"):
        line = line.strip("*")  # bold, in a mail's plain text
    line = narrow(line[:7]) + line[7:] if not line.startswith(("END", "ＥＮＤ")) else narrow(line)
    found = _CLOSING.fullmatch(line) or _OPENING.match(line)
    if not found or re.match(r";+(?!\w+;|;)", line):  # a comment, and no row of cells
        return None
    word = found[1].upper().replace("RUMOR", "RUMOUR")
    if found.re is _CLOSING:
        return _Mark(at, word, closes=True)
    heading = (found[2] or "").strip(" \t,;")
    heading = narrow(heading) if word == "MESSAGE" else heading
    return _Mark(at, word, heading, in_capitals=found[1].isupper())


def _closed(marks: list[_Mark], lines: Sequence[str]) -> list[Span]:
    """A closing line pairs with the nearest plain opening, so a forgotten one swallows nothing."""
    spans: list[Span] = []
    waiting: dict[str, list[_Mark]] = {}
    for mark in marks:
        if not mark.closes:
            waiting.setdefault(mark.word, []).append(mark)
        elif openings := waiting.pop(mark.word, None):
            sure = [each for each in openings if each.is_plain]
            sure = sure or [each for each in openings if each.in_capitals]
            first = sure[-1] if sure else openings[0]
            rival = openings[1].at if not sure and openings[1:] else _rival(first, mark.at, lines)
            span = Span(mark.word, first.heading, first.at, mark.at + 1, True, rival)
            signed_off = _is_signed_off(span, lines)
            is_letter = signed_off and is_frame(lines[first.at])
            if not (is_letter or _holds_an_order_file(lines[first.at + 1 : mark.at])):
                spans.append(span._replace(closed=not signed_off))
            waiting.clear()
    return spans


def _is_signed_off(span: Span, lines: Sequence[str]) -> bool:
    """Whether it is "Message begins", orders and "End of message", and so addressed to no one."""
    if _RECIPIENTS.fullmatch(span.heading) or not _SIGN_OFF.fullmatch(lines[span.stop - 1]):
        return False
    return any(mentions_an_order(lines[at]) for at in span.inside)


def _rival(first: _Mark, end: int, lines: Sequence[str]) -> int | None:
    """A line that may end this block or open another, so that its closing line is not its own."""
    after_an_order = after_an_end = False
    for at in range(first.at + 1, end):
        mark, line = _mark(at, lines[at]), lines[at][:200].strip()
        if _is_a_slip(line) if mark is None else _opens_another(mark, first):
            return at
        is_suspect = mark and (mark.in_capitals or mark.is_plain or mark.word == first.word)
        if is_suspect and (after_an_order or after_an_end):
            return at
        after_an_order = after_an_order or mentions_an_order(lines[at])
        after_an_end = after_an_end or line.upper().rstrip(".") == "END"
    # "Press on, lads!" above orders is talk, if a stray closing line is all that makes it a block.
    return end if after_an_order and not (first.in_capitals or first.is_plain) else None


def _opens_another(mark: _Mark, first: _Mark) -> bool:
    """A private word or a rumour must not go out as the end of something else."""
    if mark.closes:
        return True
    if mark.word == "MESSAGE":
        return mark.is_addressed or (mark.in_capitals and first.word == "MESSAGE")
    return mark.in_capitals and mark.is_plain


def _is_a_slip(line: str) -> bool:
    """Whether it is the first or last line of a block, mistyped."""
    found = _SLIP.fullmatch(line) or _ENDING.fullmatch(line)
    words = ["MESSAGE", "MSG", *(["PRESS", "RUMOUR"] if found and found.re is _ENDING else [])]
    return bool(found and get_close_matches(found[1].upper(), words, cutoff=0.75))


def _holds_an_order_file(lines: Sequence[str]) -> bool:
    """A PLAYER line with orders below it is an older mail, or the next player's section."""
    start = next((at for at, line in enumerate(lines) if _begins_a_section(line)), len(lines))
    return any(map(mentions_an_order, lines[start + 1 :]))


def _begins_a_section(line: str, first: bool = False) -> bool:
    found = classify(tidy(line)) if is_player_line(line) else None
    if found is None or found.kind != "player":
        return False
    return first or found.in_capitals or not found.value.rstrip(".!?").isalpha()


def _unclosed(marks: list[_Mark], closed: list[Span], lines: Sequence[str]) -> list[Span]:
    """Each runs to the next block or section. A remark such as "PRESS ON" hides no orders."""
    taken = {at for span in closed for at in range(span.start, span.stop)}
    openings = {each.at: each for each in marks if each.needs_closing and each.at not in taken}
    first = next((at for at, line in enumerate(lines) if is_player_line(line)), len(lines))
    spans = []
    for start, mark in openings.items():
        stop = start + 1
        while stop < len(lines) and stop not in taken and stop not in openings:
            is_header = stop < first and classify(tidy(lines[stop])).kind == "header"
            if is_header or _begins_a_section(lines[stop], stop == first):
                break
            stop += 1
        if _is_a_remark(mark, lines[start + 1 : stop]):
            continue
        if stop not in taken and stop not in openings:
            while stop > start + 1 and _may_end_a_section(lines[stop - 1]):
                stop -= 1
        spans.append(Span(mark.word, mark.heading, start, stop, False))
    return spans


def _may_end_a_section(line: str) -> bool:
    return _is_empty(line) or line.strip().upper() == "END" or _steers_orders(line)


def _is_empty(line: str) -> bool:
    return not line.strip(" \t,;" + GONE) or is_comment(line)


def _is_a_remark(first: _Mark, text: Sequence[str]) -> bool:
    """Orders follow it: at once, or anywhere if it is all in capitals, as "RUMOUR HAS IT" is."""
    if first.is_exact or first.is_addressed or any(_nearly_closes(first, line) for line in text):
        return False
    below = [line for line in text if not _is_empty(line)]
    return any(map(_would_be_missed, below if first.heading.isupper() else below[:1]))


def _nearly_closes(first: _Mark, line: str) -> bool:
    """END MESAGE, or END PRESS below MESSAGE 2."""
    found = _ENDING.fullmatch(line[:200].strip())
    if not found or _SIGN_OFF.fullmatch(line):
        return False
    words = [*BLOCK_WORDS] if first.is_exact else [first.word]
    words += ["MSG"] * ("MESSAGE" in words)
    return bool(get_close_matches(found[1].upper(), words, cutoff=0.75))


def _would_be_missed(line: str) -> bool:
    return mentions_an_order(line) or (is_heading(line) and classify(tidy(line)).kind != "end")
