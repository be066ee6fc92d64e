"""Keeps a writer's password and address, and what the writer quotes, out of what is passed on."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from legends.language.passwords import BLANK, TROUBLES
from legends.language.sections import Block, Line

ADDRESS = "[address withheld]"
MOST_CHECKS = 12  # of words against a hash, each of which is slow on purpose
MOST_REPLY_CHECKS = 50  # which covers some 350 words of ordinary English

_WORD = re.compile(r"[^\s,;#\"'‘’“”„«»]{6,}")
_EDGES = ".:!?()[]{}<>*_/\\-=~`|…"
_LOGIN = re.compile(r"(?i)\W*(?:player\W*\d+[\s,;]+\S*[^\s.!?]|password\W+\S+)\W*")
_TOLD = re.compile(
    r"(?i)(\b(?:pass ?wor[dt]|pwd?)(?: is| was)?[ :=\"']{1,4})"
    rf"(?!(?:{TROUBLES})[.,!?]?(?!\S))[^\s\"']{{8,}}"
)
_MADE = re.compile(r"(?i)[a-hjkmnp-z2-9]{12}")  # as the game makes them: one in 36 has no figure
_LABEL = re.compile(r"[^\W\d_]+\((?:NEW)?\d{1,9}")  # "Foxcombe(1058)", less its edge
_ANNOUNCED = re.compile(r"(?i)\b(?:pass ?(?:word|wort|code)?|pwd?|player\W*\d+)\b")


class Screen:
    """What one writer must not give away. One screen serves a whole mail.

    `is_password` checks a word against the writer's hash, for when the password is not at hand.
    """

    def __init__(
        self,
        passwords: Iterable[str] = (),
        addresses: Iterable[str | None] = (),
        is_password: Callable[[str], bool] | None = None,
        most_checks: int = MOST_CHECKS,
    ) -> None:
        self.has_checked_all = True  # or else a password of plain letters may have passed
        self._most_checks = most_checks
        self._passwords = {_folded(each) for each in passwords if each.strip("* ")}
        known = sorted({re.escape(each) for each in addresses if each}, key=len, reverse=True)
        self._address = re.compile(f"(?:mailto:)?(?:{'|'.join(known) or '(?!)'})", re.IGNORECASE)
        self._is_password, self._checked = is_password, dict[str, bool]()

    def block(self, block: Block) -> Block:
        """The block as it may be passed on."""
        first = Line(block.line, block.heading)
        kept, withheld = self.lines([first, *block.lines] if block.word == "PRESS" else block.lines)
        heading = block.heading
        if block.word == "PRESS":
            heading = "" if block.line in withheld else kept.pop(0).text
        elif self._holds_a_password(heading):
            heading = BLANK  # a refusal repeats it
        withheld = sorted({*block.withheld, *withheld})
        return replace(block, heading=heading, lines=tuple(kept), withheld=tuple(withheld))

    def lines(self, lines: Sequence[Line]) -> tuple[list[Line], list[int]]:
        """Those that may be passed on, and the numbers of the rest."""
        lines = [Line(number, self._address.sub(ADDRESS, text)) for number, text in lines]
        unchecked = self._check(lines)
        withheld = {
            number
            for number, text in lines
            if number in unchecked or self._holds_a_password(text) or is_a_login(text)
        }
        # A mail program may break a line at a hyphen, even within a password or an address.
        for above, below in pairwise(lines):
            joined = above.text + below.text
            is_whole = above.number in withheld or below.number in withheld
            if not is_whole and (self._holds_a_password(joined) or self._address.search(joined)):
                withheld |= {above.number, below.number}
        return [line for line in lines if line.number not in withheld], sorted(withheld)

    def _holds_a_password(self, text: str) -> bool:
        folded = _folded(text)
        return any(each in folded for each in self._passwords)

    def _check(self, lines: Sequence[Line]) -> set[int]:
        """Learns the password if it is here. Gives the lines with odd words left unchecked."""
        if self._is_password is None:
            return set()
        unchecked = set()
        broken = (
            Line(below.number, above.text.split()[-1] + below.text.split()[0])
            for above, below in pairwise(lines)
            if above.text.rstrip().endswith("-") and below.text.strip()
        )
        for rank, number, typed in sorted(_suspects([*lines, *broken])):
            word = _folded(typed)
            # An odd word that goes unchecked costs its line, so more of those are checked.
            most = self._most_checks if rank else MOST_REPLY_CHECKS
            if word not in self._checked and len(self._checked) < most:
                self._checked[word] = self._is_password(word)
            if self._checked.get(word):
                self._passwords.add(word)
            elif word not in self._checked:
                self.has_checked_all = False
                unchecked |= {number} if rank == 0 else set()
        return set() if any(self._checked.values()) else unchecked


def blanked(text: str) -> str:
    """Talk for the GM, without any word that is announced as a password or shaped like one."""
    text = _TOLD.sub(rf"\1{BLANK}", text)
    return _WORD.sub(lambda word: BLANK if _is_secret(word[0].strip(_EDGES)) else word[0], text)


def _is_secret(word: str) -> bool:
    return _is_odd(word) and "@" not in word and not re.fullmatch(r"[\w-]+\.\w{3}", word)


def _suspects(lines: Sequence[Line]) -> Iterable[tuple[int, int, str]]:
    """Each word that could be a password, after its rank: 0 if it is shaped like one."""
    for number, text in lines:
        announced = _ANNOUNCED.search(text) is not None
        words = _WORD.findall(unicodedata.normalize("NFKC", text[:10_000]).replace(ADDRESS, " "))
        for typed in words:
            word = typed.strip(_EDGES)
            odd = _is_odd(word)
            if odd or announced or len(text.split()) == 1:
                yield 0 if odd else 1, number, word
                yield 2, number, typed
                yield 2, number, re.split("[:=]", word)[-1] or word
            else:
                rank = 1 if _MADE.fullmatch(word) or "-" in word else 3
                forms = {word, typed.rstrip(".:)").lstrip("(")}  # "sunshine!" may be one
                yield from ((rank, number, each) for each in forms if len(each) >= 8)


def _is_odd(word: str) -> bool:
    """Whether it is shaped like a password, and like no word, figure, id or link."""
    if len(word) < 8 or "://" in word or not any(map(str.isalpha, word)):
        return False
    if _LABEL.fullmatch(word):
        return False
    if _MADE.fullmatch(word) and re.search(r"(?i)[^aeuy]{4}", word):
        return True
    mixed = not (word[1:].islower() or word.isupper()) and word.lower() != word.upper()
    return re.search(r"[\d_$%&+=@^*!]", word) is not None or (mixed and "-" not in word)


def is_a_login(text: str) -> bool:
    """A PLAYER or PASSWORD line, whoever's it is, but not "Player 2 agrees"."""
    if len(text) > 200 or not _LOGIN.fullmatch(text):
        return False
    return text.split()[0].isupper() or _is_odd(text.split()[-1].strip(_EDGES))


def _folded(text: str) -> str:
    return text.lower() if text.isascii() else unicodedata.normalize("NFKC", text).casefold()
