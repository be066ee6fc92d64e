"""Blanks the mail that is replied to, and finds the one that is forwarded."""

import re
from itertools import takewhile
from typing import NamedTuple

from legends.language.line_kinds import has_known_word, is_order, is_player_line, names_an_id
from legends.language.sections import GONE
from legends.language.talk.blocks import find_blocks
from legends.mail.reading.text.headings import BANNER, FORWARD, heading_at, is_in_a_head, is_own
from legends.mail.reading.text.wrapping import was_full

_MARK = re.compile(r"^\s*(?:[>|＞｜»›}]|[^\W\d]{1,8}>(?= )|:(?= )) ?")
_OPEN_ADDRESS = re.compile(r"<[^<>\s@]+@[^<>\s]+\s?$")


class Own(NamedTuple):
    """The lines that the writer typed. Each keeps its place, and an unmarked old mail is cut."""

    lines: list[str]
    is_sure: bool = True  # False if the cut was made at a bare date and time


def without_quotes(lines: list[str], is_reply: bool = True) -> Own:
    """Lines marked `>` go. So does all below the heading of an old mail that has no such marks."""
    lines = _with_whole_addresses(lines)
    kept = [GONE if is_quoted(line) else line for line in lines]
    in_blocks = {at for span in find_blocks(kept) if span.closed for at in span.inside}
    for at in range(len(kept)):
        if not kept[at].strip():
            continue
        if at and is_quoted(lines[at - 1]) and _is_remainder(lines, at):
            kept[at] = GONE
            continue
        heading = heading_at(kept, at)
        if heading is None:
            continue
        stop = at + heading.length
        below = _next_text(lines, stop)
        if BANNER.match(kept[at].strip()) and _introduces_marks(kept, lines, below):
            kept[at] = GONE  # Proton Mail writes both, and then marks what it quotes
        elif _introduces_marks(kept, lines, at):
            start = _start(kept, at, in_blocks)
            kept[start:stop] = [GONE] * (stop - start)
        elif at in in_blocks and not (heading.is_whole_mail or _names_a_sender(kept, at)):
            continue  # a message may name a time, or say what someone wrote
        elif heading.is_sure or is_reply:
            return Own(kept[: _start(kept, at, in_blocks)], heading.is_sure)
    return Own(kept)


def passed_on(lines: list[str], forwarded: bool) -> list[str]:
    """The mail that this one forwards, if any. `forwarded` is whether the subject says so."""
    if not (forwarded or any(FORWARD.match(unmarked(line).strip()) for line in lines)):
        return []
    bare = [_MARK.sub("", line) for line in lines]
    heads = (at for at in range(len(bare)) if (head := heading_at(bare, at)) and head.is_whole_mail)
    start = next(heads, None)
    if start is None or not (forwarded or FORWARD.match(bare[start].strip())):
        return []
    end = start + len(list(takewhile(is_in_a_head, bare[start:])))
    # Apple Mail marks the whole of it as quoted, heading and all.
    return [""] * end + (bare if is_quoted(lines[end - 1]) else lines)[end:]


def is_quoted(line: str) -> bool:
    """A heading may stand between `>>>` and `>>>`, above an old mail that has no marks."""
    is_heading = line.startswith(">>> ") and line.rstrip().endswith(" >>>")
    return _MARK.match(line[:200]) is not None and not is_heading


def unmarked(line: str) -> str:
    return _MARK.sub("", line).lstrip(">| ")


def _with_whole_addresses(lines: list[str]) -> list[str]:
    """A heading that is wrapped just before the `>` of its address is no marked line."""
    mended = list(lines)
    for at in range(1, len(lines)):
        if lines[at].startswith(">") and _OPEN_ADDRESS.search(lines[at - 1][-100:]):
            mended[at - 1 : at + 1] = mended[at - 1] + lines[at], GONE
    return mended


def _introduces_marks(kept: list[str], lines: list[str], at: int) -> bool:
    heading = heading_at(kept, at)
    if heading is None or heading.is_whole_mail:
        return False
    below = _next_text(lines, at + heading.length)
    return below < len(lines) and is_quoted(lines[below])


def _names_a_sender(lines: list[str], at: int) -> bool:
    return re.search(r"<[^<>\s]+@", " ".join(lines[at : at + 2])[:800]) is not None


def _is_remainder(lines: list[str], at: int) -> bool:
    """The end of a quoted line that was wrapped again. An order is judged in `tails`."""
    line, goes_on = lines[at], at + 1 < len(lines) and is_quoted(lines[at + 1])
    if not was_full(lines[at - 1], line) or is_order(line) or is_player_line(line):
        return False
    return (goes_on or line[:1].islower()) and not (is_own(line) and line[:2].isupper())


def _start(lines: list[str], at: int, in_blocks: set[int]) -> int:
    """A heading may begin a line above its date, with a name or a banner in any language."""
    above = lines[at - 1] if at and at - 1 not in in_blocks else ""
    if not above.strip() or is_own(above) or has_known_word(above) or names_an_id(above):
        return at
    is_framed = above.strip().startswith(("--", "__", "=="))
    is_name = above.istitle() and above.rstrip()[-1].isalpha() and at > 1
    wraps = (is_name or was_full(above, lines[at])) and (at < 2 or not lines[at - 2].strip())
    return at - 1 if is_framed or wraps else at


def _next_text(lines: list[str], start: int) -> int:
    return next((at for at in range(start, len(lines)) if lines[at].strip()), len(lines))
