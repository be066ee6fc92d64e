"""Reads the order text of a player who is already known, so that it needs no PLAYER line."""

from dataclasses import replace
from typing import NamedTuple

from legends.common.faults import Fault, InputError
from legends.language.passwords import without_logins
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


class OtherPlayerError(InputError):
    """The text has a PLAYER line for someone else."""


def read_typed(text: str, player: int) -> Typed:
    """Lines keep the numbers that they have in `text`. Raises InputError."""
    file, added = read_order_file(text, NAME), 0
    if not file.sections:
        added = 1
        try:
            file = read_order_file(f"PLAYER {player}\n{text}", NAME)
        except InputError as error:
            raise InputError(_raised(error.faults, added)) from None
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
    kept = file.text.partition("\n")[2] if added else file.text
    return Typed(section, kept, _raised(file.warnings, added), file)


def read_for(text: str, view: World) -> Typed:
    """The same, and refuses a GAME or TURN line that does not fit the view."""
    assert view.viewer is not None
    typed = read_typed(text, view.viewer)
    if faults := typed.file.mismatches(view.name, view.turn + 1, view.players):
        raise InputError(_raised(faults, typed.file.text.count("\n") - typed.text.count("\n")))
    return typed


def without_passwords(text: str) -> str:
    """The text as it was typed, unless it holds a password."""
    try:
        file = read_order_file(text, NAME)
        if not file.sections:
            file = read_order_file(f"PLAYER 1\n{text}", NAME)
            file.text = file.text.partition("\n")[2]
    except InputError:
        return without_logins(text)
    return file.text if file.text.count("*") > text.count("*") else text


def _raised(faults: list[Fault], by: int) -> list[Fault]:
    return [fault._replace(line=fault.line and fault.line - by) for fault in faults]
