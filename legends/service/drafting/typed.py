"""Reads the order text of a player who is already known, so that it needs no PLAYER line."""

from dataclasses import replace
from typing import NamedTuple

from legends.common.faults import Fault, InputError
from legends.common.files import Guessed
from legends.engine.forecasts.comments import needless_warnings
from legends.language.line_kinds import classify
from legends.language.passwords import BLANK, login
from legends.language.scanner import read_order_file
from legends.language.sections import Block, Line, OrderFile, OrderSection, Request
from legends.world.world import World

NAME = "your orders"
_IGNORED = "is no order, and does nothing in this text. Use its own screen, or send it by mail."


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


def without_passwords(text: str, player: int) -> str:
    """The text as it was typed, but for each line that holds a password."""
    rows = text.split("\n")
    try:
        file, added = _scanned(text, player)
        blanked = file.text.split("\n")[added:]
    except InputError:
        blanked = [classify(row).kept for row in rows]
    return "\n".join(
        safe if safe.count(BLANK) > row.count(BLANK) and not _is_note(row, player) else row
        for row, safe in zip(rows, blanked, strict=True)
    )


def _is_note(row: str, player: int) -> bool:
    """A comment that only opens like a login: "# Player 2 is coming", or "# Pass the ford"."""
    found = login(row)
    if found is None or not row.lstrip().startswith(("#", ";")) or "password" in row.lower():
        return False
    return found.number != player and len(row.lstrip("#; \t").split()) > 2


def _scanned(text: str, player: int) -> tuple[OrderFile, int]:
    """The file, and how many lines had to be put above the text."""
    file = read_order_file(text, NAME)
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
