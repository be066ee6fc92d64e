"""Sorts the lines of an order file into PLAYER sections."""

from collections.abc import Callable
from typing import NamedTuple

from legends.common import limits
from legends.common.faults import Fault, InputError, faulty
from legends.language import passwords
from legends.language.sections import Line, OrderFile, Request, Section
from legends.language.tokens import Token, rest_of, tidy, tokens, whole

REQUESTS = ("RESEND", "PASSWORD", "ADDRESS")
_MOST_WARNINGS = 20
_MOST_PASSWORDS = 50  # hunted in other lines; each is blanked on its own line regardless


class _Header(NamedTuple):
    line: int
    word: str  # GAME or TURN, as typed
    value: str


def scan(text: str, name: str, is_order_word: Callable[[str], bool]) -> OrderFile:
    scanner = _Scanner(name, is_order_word)
    kept = [scanner.take(number, tidy(raw)) for number, raw in enumerate(text.split("\n"), 1)]
    scanner.close()
    if scanner.faults:
        raise InputError(scanner.faults[:_MOST_WARNINGS])
    if scanner.secrets:
        kept = [scanner.without_secrets(line) for line in kept]
    for section in scanner.sections:
        section.lines = [Line(number, kept[number - 1]) for number, _ in section.lines]
    return OrderFile(name, "\n".join(kept), scanner.sections, scanner.warnings[:_MOST_WARNINGS])


class _Scanner:
    def __init__(self, name: str, is_order_word: Callable[[str], bool]) -> None:
        self.name = name
        self.is_order_word = is_order_word
        self.sections: list[Section] = []
        self.faults: list[Fault] = []
        self.warnings: list[Fault] = []
        self.secrets: list[str] = []
        self._open: Section | None = None
        self._headers: list[_Header] = []  # they belong to whatever comes next
        self._preamble: list[_Header] = []  # those above the first PLAYER hold for every section
        self._mistyped: int | None = None  # a PLAYER line that could not be read

    def take(self, number: int, line: str) -> str:
        """Files the line, and gives it back as it may be kept."""
        if not line:
            return line
        words = tokens(line)
        first = words[0].text.upper() if words else ""
        if first and self.is_order_word(first):
            self._order(number, line, words)
            return line
        login = passwords.login(line)
        if first == "PLAYER" and words[1:] and (player := whole(words[1].text)) is not None:
            self._begin(Section(player, number, rest_of(line, words[2:]) or None))
            after = line[words[1].end :].strip(" \t,;")
            return f"PLAYER {player}" + (f" {passwords.BLANK}" if after else "")
        if first in REQUESTS and self._open:
            self._open.requests.append(Request(number, first, rest_of(line, words[1:])))
            self._note_secret(rest_of(line, words[1:]) if first == "PASSWORD" else None)
        elif first in ("GAME", "TURN"):
            self._header(_Header(number, words[0].text, rest_of(line, words[1:])))
        elif first == "END" and not any(whole(word.text) for word in words):
            self.close()
        elif first:
            self._stray(number, line, login)
        return login.blanked if login else line

    def close(self) -> None:
        self._settle_headers()
        self._open = None

    def without_secrets(self, line: str) -> str:
        """An order's own words are left alone, lest a password such as "food" rewrite it."""
        if not any(secret in line for secret in self.secrets):
            return line
        words = tokens(line)
        first = words[0].text.upper() if words else ""
        known = first in ("PLAYER", "GAME", "TURN", "END") or self.is_order_word(first)
        end = words[-1].end if known else 0
        return line[:end] + passwords.without(self.secrets, line[end:])

    def _begin(self, section: Section) -> None:
        if not self.sections:
            self._preamble = list(self._headers)
        self.sections.append(section)
        self._open, self._mistyped = section, None
        self._headers = self._headers or list(self._preamble)
        self._settle_headers()
        self._note_secret(section.password)

    def _note_secret(self, password: str | None) -> None:
        if password and len(password) >= 4 and len(self.secrets) < _MOST_PASSWORDS:
            self.secrets.append(password)

    def _order(self, number: int, line: str, words: list[Token]) -> None:
        orderly = len(words) == 1 or any(letter.isdigit() for letter in words[1].text)
        if self._mistyped and (orderly or self._open):
            # Going on would hand these orders to the wrong player, or to no one.
            message = "this looks like a PLAYER line, with orders below it, but cannot be read."
            self._fault(self._mistyped, f"{message} Write PLAYER, a space and the number.")
            self._mistyped = None
        if self._open:
            self._add(self._open, Line(number, line))
        elif orderly:
            where = "below END" if self.sections else "above the PLAYER line"
            message = f"this reads like an order but stands {where}, so it is ignored. Move it."
            self.warnings.append(Fault(self.name, number, message))

    def _stray(self, number: int, line: str, login: passwords.Login | None) -> None:
        opens = login and login.word == "player" and not line.startswith(">")
        if login and opens and not (self._open and login.number == self._open.player):
            self._mistyped = number
        if self._open:
            self._add(self._open, Line(number, line))
        else:
            # "Game on!" in a greeting is no GAME line.
            self._headers = [h for h in self._headers if h.word.isupper() and not self.sections]

    def _add(self, section: Section, line: Line) -> None:
        self._settle_headers()
        if len(section.lines) >= limits.ORDERS:
            message = f"this is past the limit of {limits.ORDERS:,} orders a player. Send fewer."
            raise faulty(self.name, line.number, message)
        section.lines.append(line)

    def _header(self, header: _Header) -> None:
        is_turn = header.word.upper() == "TURN"
        if header.value and not (is_turn and whole(header.value) is None):
            self._headers = [*self._headers[-9:], header]
        elif self._open or (header.word.isupper() and not self.sections):
            wanted = "TURN and the turn's number" if is_turn else "GAME and the game's name"
            self._fault(header.line, f"this line cannot be read. Write {wanted}, or remove it.")

    def _settle_headers(self) -> None:
        headers, self._headers = self._headers, []
        section = self._open
        for line, word, value in headers if section else []:
            assert section is not None
            if word.upper() == "GAME":
                clash = section.game is not None and section.game.casefold() != value.casefold()
                earlier, section.game, section.game_line = section.game_line, value, line
            else:
                clash = section.turn not in (None, int(value))
                earlier, section.turn, section.turn_line = section.turn_line, int(value), line
            if clash:
                self._fault(line, f"this {word.upper()} differs from line {earlier}. Keep one.")

    def _fault(self, line: int, message: str) -> None:
        self.faults.append(Fault(self.name, line, message))
