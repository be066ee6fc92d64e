"""Blanks what the player did not write as orders: the mail replied to, and the signature."""

import re
from itertools import takewhile

from legends.mail.line_kinds import (
    has_known_word,
    is_comment,
    is_farewell,
    is_heading,
    is_order,
    is_player_line,
    is_rule,
    names_an_id,
)

_BANNER = re.compile(
    r"[-_ ]{2,}(?:original|reply|ursprüngliche|message d'origine|mensaje original|messaggio orig"
    r"|mensagem original|oorspronkelijk|ursprungligt|opprinnelig|oprindelig|исходное|原始)",
    re.IGNORECASE,
)
_FORWARD = re.compile(
    r"[-_ ]{2,}(?:forwarded|weitergeleitete|message transféré|mensaje reenviado|пересылаемое)"
    r"|begin forwarded message",
    re.IGNORECASE,
)
_WROTE = re.compile(
    r"\b(?:wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|skrev|kirjoitti"
    r"|napisał|napsal|пишет|писал|написал|έγραψε)|写道",
    re.IGNORECASE,
)
_DATED = re.compile(r"\d:\d\d|\b20\d\d\b|\d/\d\d?/\d")
_FIELD = re.compile(r"\*?([^\W\d][\w -]{0,20}?) ?[:：]\*?\s*\S")
_FROM = {"from", "von", "de", "da", "van", "fra", "från", "od", "от", "από", "发件人", "差出人"}


def without_quotes(lines: list[str]) -> list[str]:
    """Lines marked `>` go. So does all below the heading of an old mail that has no such marks."""
    kept = ["" if _is_quoted(line) else line for line in lines]
    begun, resume = False, 0
    for at, line in enumerate(kept):
        if at < resume or not line.strip() or is_comment(line) or is_order(line):
            continue
        if is_player_line(line):
            begun = True
        elif _FORWARD.match(line.strip()) and not begun:
            # Orders first sent to the wrong address, and now passed on: skip only their heading.
            start = _next_text(lines, at + 1)
            resume = start + len(list(takewhile(_FIELD.match, lines[start : start + 10])))
        elif _BANNER.match(line.strip()) or _FORWARD.match(line.strip()) or _is_head(kept, at):
            return kept[:at]
        elif length := _attribution(kept, at):
            below = _next_text(lines, at + length)
            if below == len(lines) or not _is_quoted(lines[below]):
                return kept[:at]
            kept[at : at + length] = [""] * length
    return kept


def without_signature(lines: list[str]) -> list[str]:
    """Blanks rows of dashes, and ends at `-- ` or at the talk that follows the last order."""
    first = next((at for at, line in enumerate(lines) if is_player_line(line)), len(lines))
    if "-- " in lines[first:]:
        lines = lines[: lines.index("-- ", first)]
    filed = [at for at, line in enumerate(lines) if is_order(line) or is_heading(line)]
    apart = False
    for at in range(filed[-1] + 1 if filed else len(lines), len(lines)):
        line = lines[at]
        if not line.strip() or is_rule(line):
            apart = True
        elif is_farewell(line) or (apart and _is_talk(line)):
            lines = lines[:at]
            break
    return ["" if is_rule(line) else line for line in lines]


def _is_talk(line: str) -> bool:
    """A botched order is not talk: it must be refused, so that the player hears of it."""
    first = line.split()[0]
    shouted = has_known_word(line) and first.isupper()
    return not (is_comment(line) or names_an_id(line) or shouted or re.match(r"\w\d", first))


def _is_quoted(line: str) -> bool:
    return line.lstrip().startswith((">", "|"))


def _next_text(lines: list[str], start: int) -> int:
    return next((at for at in range(start, len(lines)) if lines[at].strip()), len(lines))


def _is_head(lines: list[str], at: int) -> bool:
    """Whether From, Sent, To and Subject start here, in whatever language."""
    first = _FIELD.match(lines[at].strip())
    if not first:
        return False
    below = [line.strip() for line in lines[at + 1 : at + 7] if line.strip()][:3]
    fields = list(takewhile(_FIELD.match, below))
    if first[1].lower() in _FROM:
        return bool(fields)
    return len(fields) == 3 and "@" in lines[at] and any(map(_DATED.search, fields))


def _attribution(lines: list[str], at: int) -> int:
    """How many lines "On Thursday, Avalon wrote:" takes up here, if it is here at all."""
    for length in 1, 2:
        span = lines[at : at + length]
        text = " ".join(span).strip()[-400:]
        if length == 2 and (not _DATED.search(span[0]) or is_heading(span[0])):
            break
        if is_order(span[-1]) or is_comment(span[-1]) or not text.endswith((":", "：")):
            continue
        # "Here is what I wrote:" introduces orders, and not an old mail.
        said = _WROTE.search(text) and not re.search(r"\b(?:I|we) wrote", text, re.IGNORECASE)
        if said or ("@" in text and _DATED.search(text)):
            return length
    return 0
