"""Mends order lines that a mail program broke in two. Every line keeps its number."""

from legends.language.line_kinds import (
    has_known_word,
    is_comment,
    is_heading,
    is_order,
    is_player_line,
    names_an_id,
)
from legends.language.sections import GONE
from legends.language.talk.blocks import is_block_line
from legends.language.talk.pleasantries import is_farewell, is_rule

_NARROWEST = 64  # mail programs wrap at 64 to 80 columns


def unflow(lines: list[str], delete_space: bool) -> list[str]:
    """Undoes format=flowed (RFC 3676), where a line that ends in a space runs on."""
    pieces: list[list[str]] = []
    runs_on: list[str] | None = None
    above = ""
    for sent in lines:
        quoted, line = sent.startswith(">"), sent.removeprefix(" ")
        if runs_on is not None and not quoted and line != "-- " and _follows(runs_on, above, line):
            if delete_space:
                runs_on[-1] = runs_on[-1].removesuffix(" ")
            runs_on.append(line)
            pieces.append([])
        else:
            runs_on = [line]
            pieces.append(runs_on)
        if quoted or line == "-- " or not line.endswith(" ") or not line.strip():
            runs_on = None
        above = line
    return ["".join(parts) if parts else GONE for parts in pieces]


def _follows(start: list[str], above: str, line: str) -> bool:
    """Some programs leave a typed space at the end of a line. It must not swallow an order."""
    if (is_block_line(line) and line[:3].isupper()) or is_player_line(start[0]):
        return False
    if line.lstrip().startswith("> "):
        return False  # an indented quotation
    if is_block_line(start[0]) and not was_full(above, line):
        return False
    if is_order(line) or is_heading(line):
        return was_full(above, line) and any("#" in piece for piece in start[-5:])
    return was_full(above, line) or not (is_rule(line) or is_farewell(line))


def rejoin(lines: list[str]) -> tuple[list[str], list[int]]:
    """Joins each line that starts with no order word to a long order or comment above it.

    Returns the lines, and the numbers of those that were joined.
    """
    pieces: list[list[str]] = []
    joined: list[int] = []
    start: list[str] | None = None
    above, begun = "", False
    for number, line in enumerate(lines, 1):
        begun = begun or is_player_line(line)
        # A comment must not swallow a botched order, which would then go unrefused.
        swallowed = start and is_comment(start[0]) and names_an_id(line)
        # In small letters, "end" or "give up" is the rest of a comment.
        in_comment = start and (is_comment(start[0]) or "#" in start[0]) and line[:1].islower()
        follows = _is_remainder(line) or (in_comment and not is_order(line))
        if start and not swallowed and was_full(above, line) and follows:
            joined.append(number)
            start[-1] = start[-1].rstrip()
            start.append(line.strip())
            pieces.append([])
        else:
            pieces.append([line])
            start = pieces[-1] if begun and (is_order(line) or is_comment(line)) else None
        above = line
    return [" ".join(parts) if parts else GONE for parts in pieces], joined


def was_full(above: str, line: str) -> bool:
    """Whether the line's first word might not have fitted on the line above."""
    first = line.split(maxsplit=1)[0] if line.strip() else ""
    return len(above.rstrip()) + 1 + len(first) > _NARROWEST


def _is_remainder(line: str) -> bool:
    starts_afresh = has_known_word, is_order, is_heading, is_comment, is_rule, is_farewell
    return bool(line.strip()) and not any(test(line) for test in starts_afresh)
