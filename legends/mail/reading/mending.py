"""The order text in a mail's body, with its markup, wrapping and signature undone."""

import re
from collections.abc import Iterator
from typing import NamedTuple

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
from legends.language.sections import GONE
from legends.language.talk.blocks import find_blocks
from legends.language.talk.pleasantries import is_farewell, is_rule, lines_were
from legends.mail.reading.body import Body
from legends.mail.reading.text.markup import without_markup
from legends.mail.reading.text.quoting import Own, is_quoted, unmarked
from legends.mail.reading.text.tails import find_tails
from legends.mail.reading.text.wrapping import rejoin


class Mended(NamedTuple):
    text: str
    below: list[str]  # the talk and signature that follow it
    notes: list[str]  # of each guess that it took
    doubts: list[str]  # of each that it would not take


def mend(body: Body, typed: Own) -> Mended:
    own = typed.lines
    texts = {at: own[at] for span in find_blocks(own) for at in range(span.start, span.stop)}
    # END stands in for each line of a block, since nothing is joined to it or cut above it.
    own = ["END" if at in texts else line for at, line in enumerate(own)]
    notes, doubts = list(_on_quotations(body.sent, own)), list(_on_the_cut(body.sent, typed))
    if not body.is_html:
        own = _without_markup(own, notes)
    joined = list[int]()
    if body.hard_wrapped:
        for tail in list(find_tails(body.sent, own)):
            (doubts if tail.verdict == "doubt" else notes).append(str(tail))
            if tail.verdict != "order":
                own[tail.at] = GONE
        own, joined = rejoin(own)
    kept = [texts.get(at, line) for at, line in enumerate(_without_signature(own))]
    if joined := [number for number in joined if number <= len(kept)]:
        notes.append(
            f"Your mail program seems to have wrapped long lines: {lines_were(joined)} joined to "
            "the line above. If that is wrong, send the orders again as an attached .txt file."
        )
    notes += _on_the_signature(own, len(kept))
    return Mended("\n".join(kept) + "\n", own[len(kept) :], notes, doubts)


def _without_markup(lines: list[str], notes: list[str]) -> list[str]:
    bare = list(map(without_markup, lines))
    if changed := [at + 1 for at, line in enumerate(bare) if line != lines[at]]:
        notes.append(
            f"{lines_were(changed).capitalize()} read without the marks for bold type or links. To "
            "keep such marks in a name, put the name in quotes."
        )
    return bare


def _on_quotations(sent: list[str], own: list[str]) -> Iterator[str]:
    quoted = {n: unmarked(line) for n, line in enumerate(sent[: len(own)], 1) if is_quoted(line)}
    # Old orders come with their PLAYER line. Without one, they may have been typed in a quotation.
    lost = [number for number, line in quoted.items() if is_order(line)]
    if lost and not any(map(is_player_line, quoted.values())):
        yield (
            f"{lines_were(lost).capitalize()} marked as quoted, and so not read. If you meant that "
            "as orders, send them all again, neither quoted nor indented."
        )
    if any(map(is_order, sent[len(own) :])):
        yield (
            f"From line {len(own) + 1} on, your mail quotes an older one, and is not read. "
            "New orders must all stand above that."
        )


def _on_the_cut(sent: list[str], typed: Own) -> Iterator[str]:
    """Below a bare date, orders with no PLAYER line of their own may as well be new as old."""
    cut = [line for line in sent[len(typed.lines) :] if not is_quoted(line)]
    first = next((line for line in cut if is_order(line) or is_player_line(line)), None)
    if not typed.is_sure and first and is_order(first):
        yield (
            f"line {len(typed.lines) + 1} looks like the heading of an older mail, so the orders "
            "below it may be old or new. Remove them, or put # before that line, and send again."
        )


def _without_signature(lines: list[str]) -> list[str]:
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


def _on_the_signature(own: list[str], start: int) -> Iterator[str]:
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
