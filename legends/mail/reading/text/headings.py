"""Knows the heading that a mail program puts above an older mail, by its words or its shape.

No list holds every language. But a heading nearly always names a time, an address or both.
"""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from legends.common.prose import clean
from legends.language.line_kinds import has_known_word, is_comment, is_heading, is_order
from legends.language.talk.blocks import is_block_line
from legends.language.talk.pleasantries import is_rule
from legends.language.tokens import narrow

BANNER = re.compile(
    r"[-_ ]{2,}(?:original|reply|ursprüngliche|message d'origine|mensaje original|messaggio orig"
    r"|mensagem original|oorspronkelijk|ursprungligt|opprinnelig|oprindelig|исходное|原始)",
    re.IGNORECASE,
)
FORWARD = re.compile(
    r"[-_ ]{2,}(?:forwarded|weitergeleitete|message transféré|mensaje reenviado|пересылаемое)"
    r"|begin forwarded message",
    re.IGNORECASE,
)
_WROTE = re.compile(
    r"\b(?:wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|skrev|kirjoitti"
    r"|napisał|pisze|nap[ií]?sal|geschreven|yazdı|írta|a scris|пишет|писал|написал|έγραψε)"
    r"|写道|작성|^quoting\b|^zitat von\b",
    re.IGNORECASE,
)
_OWN_WORDS = re.compile(r"\b(?:I|we) wrote", re.IGNORECASE)  # "Here is what I wrote:"
_FROM = {"from", "von", "de", "da", "van", "fra", "från", "od", "от", "από", "发件人", "差出人"}
_FIELD = re.compile(r"\*?([^\s\d:*#>][^:\d]{0,24}?)\s*:(?!//)\*?\s*\S")
_FRAMED = re.compile(r"[-_=*<>─—]{2,}.*[^\W\d].*[-_=*<>─—]{2,}")
_ADDRESS = re.compile(r"\w@\w[\w-]{0,60}\.\w")
_TIME = re.compile(r"(?<![\d.])\d\d?(?:[:h]\d\d(?!\d)|\.\d\d(?!\.?\d)| ?[時时시点] ?\d)")
_DATE = re.compile(
    r"(?<!\d)(?:\d{1,4}([-/.]) ?\d\d?\1 ?\d{1,4}"  # 17/12/2026
    r"|\d\d?[^\d:]{2,24}\d{4}"  # 17 December 2026, or December 17, 2026
    r"|\d{4}[^\d:,]{1,16}\d\d?(?![\d:]))(?!\d)"  # 2026年12月17日
)
_IN_MARCH = re.compile(r"March \d\d?,? \d{4}")  # the month, and not the order
_ANY_SIGN = re.compile(r"[\d:@：]|^\s*[-_=*<>─—]|(?i:forwarded)")
_LONGEST = 400  # characters
_MOST_LINES = 3  # that one is wrapped over


class Heading(NamedTuple):
    length: int  # in lines
    is_whole_mail: bool = False  # a banner or From and To, below which nothing is marked
    is_sure: bool = True  # False for a bare date and time, which a player might have typed


def heading_at(lines: Sequence[str], at: int) -> Heading | None:
    if at >= len(lines) or not _ANY_SIGN.search(lines[at][:_LONGEST]) or is_own(lines[at]):
        return None
    first = _plain(lines[at])
    bare = first.strip("*/")  # without the marks for bold or slanted type
    if BANNER.match(bare) or FORWARD.match(bare) or _is_head(lines, at):
        return Heading(1, is_whole_mail=True)
    if _FRAMED.fullmatch(first) and any(_is_head(lines, at + step) for step in (1, 2)):
        return Heading(1, is_whole_mail=True)
    return _attribution(lines, at)


def is_own(line: str) -> bool:
    """Whether it is plainly a line of an order file."""
    is_an_order = is_order(line) and not _IN_MARCH.match(line)
    return is_comment(line) or is_an_order or is_heading(line) or is_block_line(line)


def is_in_a_head(line: str) -> bool:
    line = _plain(line)
    marks = (pattern.match(line) for pattern in (BANNER, FORWARD, _FIELD, _FRAMED))
    return not line or is_rule(line) or (any(marks) and not is_own(line))


def _plain(line: str) -> str:
    return narrow(clean(line[:_LONGEST])).strip()


def _is_head(lines: Sequence[str], at: int) -> bool:
    """Whether From, Sent, To and Subject start here, in whatever language."""
    first = _FIELD.match(_plain(lines[at])) if at < len(lines) else None
    if not first or has_known_word(first[1]):
        return False
    below = (_plain(line) for line in lines[at : at + 9] if line.strip())
    near = list(takewhile(lambda line: not is_own(line), below))[:5]
    fields = [
        line for line in near if _FIELD.match(line) and not has_known_word(line.split(":")[0])
    ]
    if first[1].lower() in _FROM:
        return len(fields) > 1
    text = " ".join(near)
    signs = [bool(pattern.search(text)) for pattern in (_ADDRESS, _DATE, _TIME)]
    return len(fields) > 2 and sum(signs) > 1


def _attribution(lines: Sequence[str], at: int) -> Heading | None:
    """ "On Thursday, Avalon wrote:", however it is worded and wrapped."""
    span = takewhile(lambda line: line.strip() and not is_own(line), lines[at : at + _MOST_LINES])
    text, found = "", None
    for length, line in enumerate(span, 1):
        if length > 1 and (line.lstrip().startswith("> ") or not (found or re.search(r"\d", text))):
            break
        text = f"{text} {_plain(line)}".strip()
        ends = text.endswith((":", "---"))
        said = _WROTE.search(text) is not None and not _OWN_WORDS.search(text)
        address, date, time = (bool(each.search(text)) for each in (_ADDRESS, _DATE, _TIME))
        if (
            (said and (ends or address or (date and time)))
            or (address and (date or time))
            or (address and ends and "<" in text)
        ):
            found = Heading(length)
        elif date and (time or (ends and length == 1)):
            found = Heading(length, is_sure=False)
        if ends:
            break
    return found
