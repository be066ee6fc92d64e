"""Reads the order text of a player who is already known, so that it needs no PLAYER line."""

from typing import NamedTuple

from legends.common.faults import Fault, InputError
from legends.language.passwords import without_logins
from legends.language.scanner import read_order_file
from legends.language.sections import Line, OrderFile
from legends.world.world import World

NAME = "your orders"


class Typed(NamedTuple):
    lines: list[Line]
    text: str  # with its passwords blanked
    warnings: list[Fault]
    turn: int | None  # what its TURN and GAME lines name
    game: str | None
    file: OrderFile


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
    ignored = [
        Fault(NAME, each.line, f"{each.word} works only by mail, and is ignored here.")
        for each in section.requests
    ] + [
        Fault(NAME, each.line, f"a {each.word} is not sent from here. It has a screen of its own.")
        for each in section.blocks
    ]
    return Typed(
        [Line(number - added, words) for number, words in section.lines],
        file.text.partition("\n")[2] if added else file.text,
        _raised([*file.warnings, *ignored], added),
        section.turn,
        section.game,
        file,
    )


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
