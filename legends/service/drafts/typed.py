"""Reads the order text of a player who is already known, so that it needs no PLAYER line."""

import re
from dataclasses import replace
from itertools import chain, starmap
from typing import NamedTuple

from legends.common import limits
from legends.common.faults import Fault, InputError
from legends.common.files import Guessed
from legends.language.habits import as_meant
from legends.language.line_kinds import ClassifiedLine, classify
from legends.language.passwords import BLANK, finder
from legends.language.scanner import read_order_file
from legends.language.sections import (
    Block,
    Line,
    OrderFile,
    OrderSection,
    Request,
    needless_warnings,
)
from legends.language.talk.blocks import find_blocks
from legends.world.world import World

NAME = "your orders"
_IGNORED = "is no order, and does nothing in this text. Use its own screen, or send it by mail."
_SHORTEST = 8  # characters of a password
# A login in a remark: "# player 1 swordfish", or "# my password is swordfish".
_NOTED = (
    r"(?i)((?:\bplayer\W{{1,5}}{player}|\b(?:password|pwd?)(?: is)?)[ :=,]{{1,5}})\S{{8,}}(?=\s*$)"
)


class Typed(NamedTuple):
    section: OrderSection
    text: str  # with its passwords blanked
    warnings: list[Fault]
    file: OrderFile

    @property
    def lines(self) -> list[Line]:
        return self.section.lines

    @property
    def asides(self) -> list[Fault]:
        """A word on each line that is no order, for a door that takes orders alone."""
        asked: list[Request | Block] = [*self.section.requests, *self.section.blocks]
        return [Fault(NAME, each.line, f"{each.word} {_IGNORED}") for each in asked]

    def warnings_in(self, view: World) -> list[Fault]:
        """But for those on a comment that tells what another player's force may do."""
        needless = needless_warnings(self.section, view)
        return [each for each in self.warnings if each not in needless]


class OtherPlayerError(InputError):
    """The text has a PLAYER line for someone else."""


def read_typed(text: str, player: int) -> Typed:
    """Lines keep the numbers that they have in `text`. Raises InputError."""
    file, added = _scanned(text, player)
    for other in file.sections:
        if other.player != player:
            why = f"this line is for player {other.player}, and you are player {player}."
            raise OtherPlayerError([Fault(NAME, other.line, f"{why} Mend it, or remove it.")])
    section, *more = file.sections
    if more:
        raise InputError([Fault(NAME, more[0].line, "this is a second PLAYER line. Remove it.")])
    if section.doubts:
        raise InputError(_raised(section.doubts, added))
    section.lines = [Line(number - added, words) for number, words in section.lines]
    section.requests = [each._replace(line=each.line - added) for each in section.requests]
    section.blocks = [replace(each, line=each.line - added) for each in section.blocks]
    section.commented = {_up(each, added): who for each, who in section.commented.items()}
    kept = file.text.split("\n", added)[-1]
    return Typed(section, kept, _raised(file.warnings, added), file)


def read_for(text: str, view: World) -> Typed:
    """The same, and refuses a GAME or TURN line that does not fit the view."""
    assert view.viewer is not None
    typed = read_typed(text, view.viewer)
    if faults := typed.file.mismatches(view.name, view.turn + 1, view.players):
        raise InputError(_raised(faults, typed.file.text.count("\n") - typed.text.count("\n")))
    return typed


def to_be_mailed(text: str, view: World) -> list[str]:
    """The orders, requests and messages of the text, without the lines that frame a mail."""
    section, rows = read_for(text, view).section, text.split("\n")
    if flawed := [Fault(NAME, each.line, each.flaw) for each in section.blocks if each.flaw]:
        raise InputError(flawed)
    starts = {each.line - 1 for each in section.blocks}
    written = (range(span.start, span.stop) for span in find_blocks(rows) if span.start in starts)
    as_typed = [*chain(*written), *(each.line - 1 for each in section.requests)]
    kept = {index + 1: rows[index] for index in as_typed} | dict(section.lines)
    return [kept[number] for number in sorted(kept)]


def without_passwords(text: str, player: int) -> str:
    """The text as it was typed. Only its writer reads it, so talk is not blanked on suspicion."""
    rows = text.split("\n")
    lines = [classify(as_meant(row)) for row in rows]
    written = {index for span in find_blocks(rows) for index in span.inside}
    logins = {n: line for n, line in enumerate(lines) if n not in written and _is_login(line)}
    secrets = finder(line.value for line in logins.values() if _is_secret(line.value))
    noted = re.compile(_NOTED.format(player=player))

    def safe(index: int, row: str) -> str:
        line, above = lines[index], logins.get(index - 1)
        if index in logins:
            return line.kept if BLANK in line.kept else row
        if above and not above.value and line.kind == "prose" and _is_secret(row.strip()):
            return BLANK if len(line.words) == 1 else row
        if line.kind == "order" and "#" not in row:
            return row  # lest a password such as "crossbow" rewrite it
        order, mark, remark = row.partition("#") if line.kind == "order" else ("", "", row)
        return order + mark + noted.sub(rf"\1{BLANK}", secrets.sub(BLANK, remark))

    return "\n".join(starmap(safe, enumerate(rows)))


def _is_login(line: ClassifiedLine) -> bool:
    return line.kind in ("player", "mistyped") or (
        line.kind == "request" and line.word == "PASSWORD"
    )


def _is_secret(word: str) -> bool:
    return len(word) >= _SHORTEST and word != BLANK


def _scanned(text: str, player: int) -> tuple[OrderFile, int]:
    """The file, and how many lines had to be put above the text."""
    file = read_order_file(text, NAME, limits.TYPED_LINES)
    if file.sections:
        return file, 0
    whole = f"PLAYER {player}\n\n{text}"  # a lone word right below it would pass for a password
    if isinstance(text, Guessed):
        whole = Guessed(whole, text.charset)
    try:
        return read_order_file(whole, NAME), 2
    except InputError as error:
        raise InputError(_raised(error.faults, 2)) from None


def _raised(faults: list[Fault], by: int) -> list[Fault]:
    return [_up(fault, by) for fault in faults]


def _up(fault: Fault, by: int) -> Fault:
    return fault._replace(line=fault.line and max(1, fault.line - by))
