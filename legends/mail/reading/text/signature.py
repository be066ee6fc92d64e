"""Finds where the orders in a mail end, and the talk or signature below them begins."""

import re
from collections.abc import Iterator

from legends.common.prose import shorten
from legends.language.line_kinds import (
    has_known_word,
    has_order_word,
    is_comment,
    is_heading,
    is_order,
    is_player_line,
    is_small_talk,
    mentions_an_order,
    names_an_id,
)
from legends.language.talk.pleasantries import is_farewell, is_rule, lines_were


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


def on_the_signature(own: list[str], start: int) -> Iterator[str]:
    cut = own[start:]
    lost = {
        number: line.strip()
        for number, line in enumerate(cut, start + 1)
        if has_order_word(line)
        or mentions_an_order(line)
        or (is_heading(line) and not is_player_line(line))
    }
    if lost:
        # A PASSWORD line is not repeated.
        shown = [f' ("{shorten(line)}")' for line in lost.values() if has_order_word(line)]
        yield (
            f"{lines_were(list(lost)).capitalize()} not read{''.join(shown[:3])}, since your mail "
            f"was taken for a signature from line {start + 1} on. If you meant that as orders, "
            'send them all again, each at the start of its own line and above any line of "-- ".'
        )
    elif cut and cut[0] != "-- " and not is_farewell(cut[0]):
        yield f"From line {start + 1} on, your mail is taken for talk or a signature, not orders."


def _is_talk(line: str) -> bool:
    """A botched order is not talk: it must be refused, so that the player hears of it."""
    first = line.split()[0]
    meant = is_heading(line) or (has_known_word(line) and first.isupper())
    return not (is_comment(line) or names_an_id(line) or meant or re.match(r"\w\d", first))
