"""Blanks what the player did not write as orders: the mail replied to, and the signature."""

import re
from itertools import takewhile

from legends.language.line_kinds import (
    has_known_word,
    is_comment,
    is_heading,
    is_order,
    is_player_line,
    is_small_talk,
    names_an_id,
)
from legends.mail.reading.talk import is_farewell, is_rule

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
    r"|napisał|pisze|nap[ií]?sal|geschreven|yazdı|írta|a scris|пишет|писал|написал|έγραψε)"
    r"|写道|작성",
    re.IGNORECASE,
)
_DATED = re.compile(r"\d:\d\d|\b20\d\d\b|\d/\d\d?/\d")
_STAMPED = re.compile(r"\b20\d\d\D.{0,40}?\d[:.]\d\d(?![\d.])")  # a year, and then the time
_FIELD = re.compile(r"\*?([^\W\d][\w -]{0,20}?) ?[:：]\*?\s*\S")
_MARK = re.compile(r"^\s*[>|] ?")
_FROM = {"from", "von", "de", "da", "van", "fra", "från", "od", "от", "από", "发件人", "差出人"}


def without_quotes(lines: list[str]) -> list[str]:
    """Lines marked `>` go. So does all below the heading of an old mail that has no such marks."""
    kept = ["" if is_quoted(line) else line for line in lines]
    for at, line in enumerate(kept):
        if not line.strip() or is_comment(line) or is_order(line) or is_player_line(line):
            continue
        if _BANNER.match(line.strip()) and _attribution(kept, _next_text(lines, at + 1)):
            kept[at] = ""  # Proton Mail writes both, and then marks what it quotes
        elif _starts_a_mail(kept, at):
            return kept[:at]
        elif length := _attribution(kept, at):
            below = _next_text(lines, at + length)
            if below == len(lines) or not is_quoted(lines[below]):
                return kept[:at]
            kept[at : at + length] = [""] * length
    return kept


def passed_on(lines: list[str], forwarded: bool) -> list[str]:
    """The mail that this one forwards, if any. `forwarded` is whether the subject says so."""
    bare = [_MARK.sub("", line) for line in lines]
    start = next((at for at in range(len(bare)) if _starts_a_mail(bare, at)), None)
    if start is None or not (forwarded or _FORWARD.match(bare[start].strip())):
        return []
    heading = takewhile(_is_in_a_heading, (line.strip() for line in bare[start:]))
    end = start + len(list(heading))
    # Apple Mail marks the whole of it as quoted, heading and all.
    return [""] * end + (bare if is_quoted(lines[end - 1]) else lines)[end:]


def without_signature(lines: list[str]) -> list[str]:
    """Blanks rows of dashes, and ends at `-- ` or at the talk that follows the last order."""
    first = next((at for at, line in enumerate(lines) if is_player_line(line)), len(lines))
    if "-- " in lines[first:]:
        lines = lines[: lines.index("-- ", first)]
    # "Player 1" or "Password protected" may be part of a signature; in capitals it is not.
    filed = (
        at
        for at, line in enumerate(lines)
        if is_order(line) or (is_heading(line) and line.split()[0].isupper())
    )
    apart = False
    for at in range(max([first, *filed]) + 1, len(lines)):
        line = lines[at]
        if not line.strip() or is_rule(line):
            apart = True
        elif is_farewell(line) or is_small_talk(line) or (apart and _is_talk(line)):
            lines = lines[:at]
            break
    return ["" if is_rule(line) else line for line in lines]


def is_quoted(line: str) -> bool:
    return _MARK.match(line) is not None


def _is_talk(line: str) -> bool:
    """A botched order is not talk: it must be refused, so that the player hears of it."""
    first = line.split()[0]
    meant = is_heading(line) or (has_known_word(line) and first.isupper())
    return not (is_comment(line) or names_an_id(line) or meant or re.match(r"\w\d", first))


def _starts_a_mail(lines: list[str], at: int) -> bool:
    line = lines[at].strip()
    return bool(_BANNER.match(line) or _FORWARD.match(line)) or _is_head(lines, at)


def _is_in_a_heading(line: str) -> bool:
    marks = (pattern.match(line) for pattern in (_BANNER, _FORWARD, _FIELD))
    return not line or is_rule(line) or (any(marks) and not is_player_line(line))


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
    dated = _DATED if "@" in lines[at] else _STAMPED
    return len(fields) == 3 and any(map(dated.search, [lines[at], *fields]))


def _attribution(lines: list[str], at: int) -> int:
    """How many lines "On Thursday, Avalon wrote:" takes up here, if it is here at all."""
    for length in (1, 2) if at < len(lines) else ():
        span = lines[at : at + length]
        text = re.sub(r" -{3,}$", ":", " ".join(span).strip()[-400:])  # Zoho ends it with dashes
        if length == 2 and (not _DATED.search(span[0]) or is_heading(span[0])):
            break
        if is_order(span[-1]) or is_comment(span[-1]) or not text.endswith((":", "：")):
            continue
        # "Here is what I wrote:" introduces orders, and not an old mail.
        said = _WROTE.search(text) and not re.search(r"\b(?:I|we) wrote", text, re.IGNORECASE)
        if said or ("@" in text and _DATED.search(text)):
            return length
    return 0
