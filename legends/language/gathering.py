"""Gathers the lines of an order file into PLAYER sections.

A line of this kind   in a section                      outside one
order                 is one of its lines               is ignored, with a warning
prose                 is one of its lines, and refused  is ignored
mistyped PLAYER       like prose, but orders below it stop the file: whose would they be?
GAME or TURN          goes with the next line: to this section, or to the PLAYER that follows
"""

from collections import Counter

from legends.common import limits
from legends.common.faults import Fault, faulty
from legends.common.prose import nearest
from legends.language.line_kinds import (
    ClassifiedLine,
    is_order,
    is_sentence,
    is_short_remark,
    mentions_an_order,
    only_starts_like_an_order,
)
from legends.language.passwords import BLANK
from legends.language.sections import Block, Line, OrderSection, Request
from legends.language.talk.blocks import closing_word, is_frame, opening_word
from legends.language.tokens import cut, whole
from legends.language.vocabulary import REQUESTS

MOST_FAULTS = 20


class Gatherer:
    def __init__(self, name: str) -> None:
        self.name = name
        self.sections: list[OrderSection] = []
        self.faults: list[Fault] = []
        self.warnings: list[Fault] = []
        self.talk: list[int] = []
        self._counts: Counter[tuple[int, str]] = Counter()  # by player, and what is limited
        self._open: OrderSection | None = None
        self._headers: list[tuple[int, ClassifiedLine]] = []  # waiting to see what comes next
        self._preamble: list[tuple[int, ClassifiedLine]] = []  # above the first PLAYER: for all
        self._mistyped: int | None = None  # the line of a PLAYER that could not be read
        self._stray_add: int | None = None  # the line of an ADD outside any section
        self._spelling = ""  # how the first PLAYER was typed
        self._doubtful = False  # the open section began with "Player 2 rocks", and is still empty

    def take(self, number: int, line: ClassifiedLine) -> None:
        match line.kind:
            case "comment" | "text":
                pass
            case "player":
                self._begin(number, line)
            case "order":
                self._order(number, line)
            case "header":
                self._header(number, line)
            case "end":
                self._stray_closing(number, line)
                self._close(number)
            case "request" if self._open:
                self._count(self._open, number, limits.REQUESTS, "lines such as MUTE or SHOW")
                self._open.requests.append(Request(number, line.word, cut(line.value)))
                self.talk += [number] * line.is_remark
            case "request" if line.word == "ADD":  # left out, it would let the orders replace all
                self._stray_add = self._stray_add or number
                self._prose(number, line)
            case _:
                self._prose(number, line)

    def take_block(self, block: Block) -> None:
        section = self._open
        if section is None:
            where = "below END" if self.sections else "above the PLAYER line"
            self._warn(block.line, f"this {block.word} stands {where}, so it is not sent. Move it.")
            self.talk += [block.line, *(line.number for line in block.lines)]
            return
        self._settle_headers()
        self._doubtful = False
        section.blocks.append(block)
        if block.flaw and block.holds_orders:
            self._doubt(
                block.line,
                f"{block.flaw} Its text cannot be told from your orders. If you meant no "
                f"{block.word}, put # before this line.",
            )

    def _stray_closing(self, number: int, line: ClassifiedLine) -> None:
        """If the block's first line was mistyped, its text has been taken for orders."""
        word = closing_word(line.kept)
        if not (word and self._open):
            return
        odd = ((n, text) for n, text in self._open.lines if not (is_order(text) or is_frame(text)))
        slip = next((at for at, text in odd if nearest(text.split()[0], [word])), None)
        if slip:
            self._doubt(slip, f"END {word} on line {number} closes nothing. Write {word} here.")
        elif line.in_capitals:
            self._warn(number, f"no {word} begins above this, so it is read as END.")

    def _doubt(self, line: int, message: str) -> None:
        if self._open and len(self._open.doubts) < MOST_FAULTS:
            self._open.doubts.append(Fault(self.name, line, message))

    def finish(self, number: int) -> None:
        """A text with no PLAYER line is read again under one, where its ADD is in place."""
        self._close(number)
        if self._stray_add and self.sections:
            cure = "ADD goes below the PLAYER line and above any END. Move it."
            self._fault(self._stray_add, cure)

    def _close(self, number: int) -> None:
        self._settle_headers()
        self._end_section(number)
        self._open = None

    def _begin(self, number: int, line: ClassifiedLine) -> None:
        assert line.number is not None
        if len(self.sections) >= limits.SECTIONS:
            message = f"this is past the limit of {limits.SECTIONS:,} PLAYER lines. Send fewer."
            raise faulty(self.name, number, message)
        self._end_section(number)
        if not self.sections:
            self._preamble, self._spelling = list(self._headers), line.words[0].text
        self._doubtful = bool(line.value) and line.words[0].text not in (self._spelling, "PLAYER")
        self._open, self._mistyped = OrderSection(line.number, number, line.value or None), None
        self.sections.append(self._open)
        if line.value.upper() == "FORGOT":  # where the password would have stood
            self._open.password = None
            self._open.requests.append(Request(number, "FORGOT", ""))
        self._headers = self._headers or list(self._preamble)
        self._settle_headers()

    def _end_section(self, number: int) -> None:
        if (section := self._open) is None:
            return
        section.stop = number
        # As a section, a parting shot at another player would replace their orders with none.
        if self._doubtful and not any(r.word in REQUESTS for r in section.requests):
            self.sections.pop()
            self._warn(section.line, "no orders follow this, so it is taken as a remark.")

    def _order(self, number: int, line: ClassifiedLine) -> None:
        words = line.words
        orderly = len(words) == 1 or any(map(str.isdigit, words[1].text))
        if self._open and orderly and not (self._mistyped or self._doubtful):  # as most are
            self._add(self._open, number, line)
            return
        is_talk = only_starts_like_an_order(line)
        if self._mistyped and (orderly or self._open) and not is_talk:
            self._fault(
                self._mistyped,
                "this looks like a PLAYER line, with orders below it, but cannot be read. Write "
                "PLAYER, the number and any password, on a line of their own.",
            )
            self._mistyped = None
        if self._open:
            self._doubtful &= is_talk
            self._add(self._open, number, line)
            if not (orderly or line.in_capitals) and len(words) > 4:  # "Give me one more day"
                self.talk.append(number)
        elif is_talk:
            self._prose(number, line)
        elif not orderly:
            self.talk.append(number)
        else:
            where = "below END" if self.sections else "above the PLAYER line"
            self._warn(
                number, f"this reads like an order but stands {where}, so it is ignored. Move it."
            )

    def _prose(self, number: int, line: ClassifiedLine) -> None:
        if line.kind == "mistyped" and not (self._open and line.number == self._open.player):
            self._mistyped = number
        is_long = len(line.words) > 4 and line.kept.endswith(BLANK)  # "Player 2 owes me a beer"
        if not self._open or is_long or is_sentence(line.kept) or is_short_remark(line.kept):
            self.talk.append(number)
        if word := opening_word(line.kept):
            self._warn(
                number,
                f"this is taken as a remark: nothing is sent, and any orders below it count. To "
                f"send a {word}, put it under the PLAYER line, with END {word} below its text.",
            )
        after = line.kept[line.words[0].end :]
        adds = mentions_an_order(after) if line.in_capitals else is_order(after)
        if adds and line.word.rstrip(":") == "ADD":
            self._doubt(number, "ADD needs a line of its own. Put the order on the line below.")
        if self._open:
            self._add(self._open, number, line)
            return
        # "Game on!" in a greeting is no GAME line, and below END no line but PLAYER counts.
        headers, self._headers = self._headers, []
        for earlier, header in () if self.sections else headers:
            if header.in_capitals or header.word == "TURN":
                self._headers.append((earlier, header))
            else:
                self._warn(
                    earlier, "this is taken as a greeting. A GAME line goes just above PLAYER."
                )

    def _add(self, section: OrderSection, number: int, line: ClassifiedLine) -> None:
        if self._headers:
            self._settle_headers()
        self._count(section, number, limits.ORDERS, "orders")
        section.lines.append(Line(number, line.kept))

    def _count(self, section: OrderSection, number: int, most: int, what: str) -> None:
        """A second PLAYER line gives a player no more room."""
        self._counts[section.player, what] += 1
        if self._counts[section.player, what] > most:
            message = f"this is past the limit of {most:,} {what} a player. Send fewer."
            raise faulty(self.name, number, message)

    def _header(self, number: int, line: ClassifiedLine) -> None:
        is_turn = line.word == "TURN"
        if line.value and not (is_turn and whole(line.value) is None):
            self._headers = [*self._headers[-9:], (number, line)]
        elif self._open or (line.in_capitals and not self.sections):
            wanted = "TURN and the turn's number" if is_turn else "GAME and the game's name"
            self._fault(number, f"this line cannot be read. Write {wanted}, or remove it.")

    def _settle_headers(self) -> None:
        headers, self._headers = self._headers, []
        section = self._open
        if section is None:
            return
        for number, line in headers:
            if line.word == "GAME":
                clash = (
                    section.game is not None and section.game.casefold() != line.value.casefold()
                )
                earlier, section.game, section.game_line = section.game_line, line.value, number
            else:
                turn = int(line.value)
                clash = section.turn not in (None, turn)
                earlier, section.turn, section.turn_line = section.turn_line, turn, number
            if clash:
                self._fault(number, f"this {line.word} differs from line {earlier}. Keep one.")

    def _fault(self, line: int, message: str) -> None:
        self.faults.append(Fault(self.name, line, message))

    def _warn(self, line: int, message: str) -> None:
        self.warnings.append(Fault(self.name, line, message))
