"""Takes the words of an order one by one, and says how to mend what it cannot read."""

import re
from collections.abc import Collection, Iterable
from typing import NoReturn

from legends.common import limits
from legends.common.prose import shorten, suggest
from legends.language.reasons import Reason
from legends.language.tokens import Token, rest_of, whole
from legends.world.rules.rule_set import Rules, spelling

# A force or character by id, or "NEW1" for the force that the player's first L1 line made.
Ref = int | str

_LONGEST_PHRASE = 5
_THOUSANDS = re.compile(r"[0-9]+(,[0-9]{3})+(?![^ \t,;#])")


class Refusal(Exception):
    """Ends a line as `refused`. It is raised before anything is changed."""

    def __init__(self, reason: Reason, message: str, *, sure: bool = False) -> None:
        self.reason, self.message = reason, message
        self.sure = sure  # in a forecast: no other line and no march could make it otherwise


class Words:
    """The words after an order's own. Each `what` names the parameter in a message."""

    def __init__(self, line: str, rest: list[Token], rules: Rules, usage: str) -> None:
        self.rules = rules
        self._line, self._rest, self._usage = line, rest, usage
        self.texts = [token.text for token in rest] + [""]  # no word is empty, so "" is the end
        self._next = 0
        self.given_name = ""
        self._unknown: Refusal | None = None

    def __bool__(self) -> bool:
        """Whether any are left."""
        return self.texts[self._next] != ""

    def fail(self, problem: str) -> NoReturn:
        raise Refusal(Reason.SYNTAX, f"{problem} The form is: {self._usage}")

    def end(self) -> None:
        """An unknown name is held back until here, because a syntax fault outranks it."""
        if self._rest and self._rest[-1].end > limits.LINE_LENGTH:
            self.fail(f"The line is over the limit of {limits.LINE_LENGTH:,} characters.")
        if extra := self.texts[self._next]:
            self.fail(f'"{shorten(extra)}" is one word too many. Put # before a comment.')
        if self._unknown:
            raise self._unknown

    def peek(self) -> str:
        return self.texts[self._next]

    def skip(self, *keywords: str) -> bool:
        """Takes the next word if it is one of these."""
        found = spelling(self.peek()) in keywords
        self._next += found
        return found

    def word(self, what: str) -> str:
        if not (word := self.texts[self._next]):
            self.fail(f"The line ends too soon: add {what}.")
        self._next += 1
        return word

    def choice(self, what: str, choices: Iterable[str]) -> str:
        word = self.word(what)
        for choice in choices:
            if spelling(word) == spelling(choice):
                return choice
        self.fail(f'"{shorten(word)}" is not {what}. {suggest(word, choices)}')

    def number(self, what: str, least: int = 0, most: int = limits.ID) -> int:
        word = self.word(what)
        number = whole(word)
        if number is None or not least <= number <= most:
            span = "" if most == limits.ID else f" from {least:,} to {most:,}"
            self.fail(f'"{shorten(word)}" will not do for {what}: give a whole number{span}.')
        return number

    def count(self) -> int | None:
        """None stands for `all`."""
        word = self.word("a count, or all")
        if "," in self._line:
            self._refuse_thousands(self._rest[self._next - 1])
        if word.casefold() == "all":
            return None
        if (count := whole(word)) is not None and count <= limits.COUNT:
            return count
        if word.isascii() and word.isdigit():
            self.fail(f"{shorten(word)} is over the limit of {limits.COUNT:,} for a count.")
        if re.fullmatch(r"[-−–][0-9]+", word):
            self.fail(f"A count cannot be negative, as {shorten(word)} is.")
        self.fail(f'"{shorten(word)}" is not a count: give a whole number in digits, or all.')

    def _refuse_thousands(self, token: Token) -> None:
        spaced = self._line[token.start - 1] in " \t"
        run = _THOUSANDS.match(token.text) or (spaced and _THOUSANDS.match(self._line, token.start))
        if run:
            figure = shorten(run[0])
            self.fail(
                f'The comma in "{figure}" could mark thousands or end the count. Write '
                f"{figure.replace(',', '')}, or put a space after the comma."
            )

    def named(self, kind: str) -> str:
        """An "item", "race" or "spell", by name or number. Empty if unknown: `end` refuses it."""
        word = self.phrase(f"the {kind}", self.rules.numbered[kind])
        return self.rules.find(kind, word) or self.unknown(word, kind, self.rules.numbered[kind])

    def phrase(self, what: str, names: Collection[str]) -> str:
        """One word; or several that spell a name, as a spreadsheet saves `Sky Chariot`."""
        if not (self.texts[self._next] and self.texts[self._next + 1].isalpha()):
            return self.word(what)
        rest = self._rest[self._next : self._next + _LONGEST_PHRASE]
        for count in range(len(rest), 1, -1):
            phrase = self._line[rest[0].start : rest[count - 1].end]
            if spelling(phrase) in names:
                if self._line[rest[0].start - 1] not in ",;\t":
                    self.fail(f'Write "{phrase}" in quotes, or as one word: {spelling(phrase)}.')
                self._next += count
                return phrase
        return self.word(what)

    def unknown(self, word: str, kind: str, choices: Collection[str]) -> str:
        if self._unknown is None:
            message = f'There is no {kind} "{shorten(word)}". {suggest(spelling(word), choices)}'
            self._unknown = Refusal(Reason.UNKNOWN_NAME, message)
        return ""

    def name(self) -> str:
        """The rest of the line."""
        rest, self._next = self._rest[self._next :], len(self._rest)
        name = self.given_name = rest_of(self._line, rest)
        if not name:
            self.fail("The line ends too soon: add the name.")
        if len(name) > limits.NAME_LENGTH:
            self.fail(
                f"The name has {len(name):,} characters, over the limit of {limits.NAME_LENGTH}."
            )
        if rest[0].text == '"' and not rest[0].quoted:
            self.fail("The name's quote is never closed. Close it, or use none.")
        return name
