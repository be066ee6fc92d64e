"""An order file: its PLAYER sections and their lines."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from legends.common.faults import Fault
from legends.common.prose import shorten


class Line(NamedTuple):
    number: int  # from 1, in the file as sent
    text: str


class Request(NamedTuple):
    """RESEND, PASSWORD or ADDRESS: something asked of the post room, and no order."""

    line: int
    word: str
    value: str


@dataclass
class OrderSection:
    player: int
    line: int
    password: str | None = field(default=None, repr=False)
    lines: list[Line] = field(default_factory=list)
    requests: list[Request] = field(default_factory=list, repr=False)
    game: str | None = None
    game_line: int | None = None
    turn: int | None = None
    turn_line: int | None = None


@dataclass
class OrderFile:
    name: str
    text: str  # the whole file, line for line, with passwords blanked
    sections: list[OrderSection]
    warnings: list[Fault]

    def mismatches(self, game: str, turn: int, players: Collection[int]) -> list[Fault]:
        """Why this file cannot be taken for that turn of that game."""
        faults: list[tuple[int | None, str]] = []
        if not self.sections:
            faults.append((1, "it has no PLAYER line. Start it with PLAYER and your number."))
        first: dict[int, int] = {}
        for section in self.sections:
            number = section.player
            if number not in players:
                faults.append((section.line, f"{game} has no player {number}. Check the number."))
            elif (earlier := first.setdefault(number, section.line)) != section.line:
                message = f"player {number} already began on line {earlier}. Keep one section."
                faults.append((section.line, message))
            if section.game is not None and not same_game(section.game, game):
                message = f'it is for the game "{shorten(section.game)}", and this is "{game}".'
                faults.append((section.game_line, f"{message} Mend or remove the GAME line."))
            if section.turn is not None and section.turn != turn:
                message = f"it is for turn {section.turn}, and the coming turn is {turn}."
                faults.append((section.turn_line, f"{message} Mend or remove the TURN line."))
        return [Fault(self.name, line, message) for line, message in dict.fromkeys(faults)]


def same_game(written: str, name: str) -> bool:
    """Letter case is free, and so are the separators and quotes that a spreadsheet changes."""

    def letters(text: str) -> str:
        return "".join(filter(str.isalnum, text.casefold())) or text

    return letters(written) == letters(name)
