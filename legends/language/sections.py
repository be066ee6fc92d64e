"""An order file: its PLAYER sections and their lines."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from legends.common.faults import Fault
from legends.common.prose import shorten
from legends.world.world import World

# Stands for a line of a mail that was joined to another or left out: blank, but no new paragraph.
GONE = "\x1f"


class Line(NamedTuple):
    number: int  # from 1, in the file as sent
    text: str


def below(held: Sequence[Line], more: Sequence[Line]) -> list[Line]:
    """ADD: the new lines are numbered on from the old, so that no two share a number."""
    if not held:
        return list(more)
    return [*held, *(Line(n, line.text) for n, line in enumerate(more, held[-1].number + 1))]


class Request(NamedTuple):
    """Something asked of the post room, such as RESEND, SHOW or AWAY, and no order."""

    line: int
    word: str
    value: str


@dataclass(frozen=True)
class Block:
    """A MESSAGE, PRESS or RUMOUR: text for others to read."""

    line: int
    word: str
    heading: str  # a message's recipients as typed, or an article's headline
    lines: tuple[Line, ...]  # without those that are withheld
    closed: bool = True
    holds_orders: bool = False  # whether anything in it reads as an order
    withheld: tuple[int, ...] = ()  # lines that are quoted, or that hold a password
    rival: int | None = None  # a line that may belong to another block

    @property
    def text(self) -> str:
        return paragraphs_of(line.text for line in self.lines)

    @property
    def recipients(self) -> list[str]:
        """In small letters, as in ["2", "allies", "gm"]. They are not checked here."""
        words = re.findall(r"[^\s,;:&]+", self.heading.casefold())
        fillers = ("to", "and", "the", "player", "players")
        return list(dict.fromkeys(word for word in words if word not in fillers))

    @property
    def flaw(self) -> str | None:
        """The cause and cure, if it must not be sent."""
        if self.rival:
            return (
                f"lines {self.line} and {self.rival} may not be of one {self.word}, so it is "
                f"not sent. Begin each with its word in capitals, end each with a line such as END "
                f"{self.word}, and start no line of its text with such a word."
            )
        if not self.closed:
            return (
                f"the {self.word} on line {self.line} is not closed, so it is not sent. Put the "
                f"line END {self.word} below its text."
            )
        return None


def paragraphs_of(lines: Iterable[str]) -> str:
    """The lines as one text, with one blank line between paragraphs."""
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.strip() for line in lines)).strip()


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
    stop: int = 0  # the line after its last
    blocks: list[Block] = field(default_factory=list)
    doubts: list[Fault] = field(default_factory=list)  # with any, nothing of it may be stored
    commented: dict[Fault, int] = field(default_factory=dict)  # warnings, and whose order each is

    @property
    def is_orders(self) -> bool:
        """A PLAYER line alone is orders to stand still, but one over requests alone is none."""
        return bool(self.lines or not (self.requests or self.blocks))


@dataclass
class OrderFile:
    name: str
    text: str  # the whole file, line for line, with passwords blanked
    sections: list[OrderSection]
    warnings: list[Fault]
    talk: list[Line] = field(default_factory=list)  # sentences, with passwords blanked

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
            faults += [(doubt.line, doubt.message) for doubt in section.doubts]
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


def needless_warnings(section: OrderSection, view: World) -> set[Fault]:
    """Those on commented orders that the player could not give, by the player's own view."""
    own = {force.id for force in view.forces.values() if force.owner == section.player}
    own |= {each.id for each, _ in view.characters() if each.owner == section.player}
    return {warning for warning, subject in section.commented.items() if subject not in own}
