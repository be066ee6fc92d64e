"""Finds and blanks passwords, so that none is stored or printed."""

import re
from collections.abc import Collection
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

BLANK = "********"

_OPENING = re.compile(r"[\W\d_]{0,20}?([^\W\d_]+)(\W{0,5}(\d{1,9})(?=\W|$))?")


class Login(NamedTuple):
    """A line that opens like PLAYER or PASSWORD, however mistyped, quoted or commented out."""

    word: str
    number: int | None
    blanked: str


def login(line: str) -> Login | None:
    opening = _OPENING.match(line)
    word = opening and _resembles(opening[1][:20].casefold())
    if not opening or not word:
        return None
    number = int(opening[3]) if opening[3] and word == "player" else None
    # A lone number after a mistyped word may be the password, unless it is as short as a player's.
    keep = opening.start(1) + min(len(opening[1]), len(word))
    if number is not None and len(opening[3]) <= 4 and len(opening[1]) <= len(word) + 1:
        keep = opening.end()
    blanked = f"{line[:keep]} {BLANK}" if line[keep:].strip(" \t,;\"'") else line
    return Login(word, number, blanked)


def without(passwords: Collection[str], text: str) -> str:
    for password in passwords:
        text = text.replace(password, BLANK)
    return text


@lru_cache(maxsize=1024)
def _resembles(word: str) -> str | None:
    for keyword in ("player", "password"):
        if word.startswith(keyword) or SequenceMatcher(None, word, keyword).ratio() > 0.74:
            return keyword
    return "password" if word in ("pw", "pwd", "pass") else None
