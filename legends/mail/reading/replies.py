"""What may be passed on to another player from a plain reply to a message."""

import re
from typing import NamedTuple

from legends.language.line_kinds import (
    has_order_word,
    is_heading,
    is_player_line,
    mentions_an_order,
)
from legends.language.sections import GONE, Line, paragraphs_of
from legends.language.talk.blocks import is_block_line
from legends.language.talk.pleasantries import signature_start
from legends.language.talk.privacy import Screen
from legends.mail.reading.letter import Letter
from legends.mail.reading.unmarked_quotes import KnownPhrases

_WAY = re.compile(r"(?i)[ns]?[ew]|[ns]|(?:north|south)?-?(?:east|west)|north|south")
_IN_A_BLOCK = "To send such words, put them between MESSAGE and END MESSAGE under your PLAYER line."


class Passed(NamedTuple):
    text: str = ""  # if empty, nothing is sent
    withheld: tuple[int, ...] = ()  # the lines that held a password
    why_not: str = ""  # the cause and cure, if there is no text


def passable(letter: Letter, screen: Screen, answered: str = "") -> Passed:
    """The writer's own words: no quotation, signature, attachment, password or address.

    `answered` is the text of the mail that this one answers, in case it is quoted with no marks.
    """
    if letter.doubts:
        return Passed(why_not=letter.doubts[0])
    if letter.texts or any(map(is_player_line, letter.own)):
        return Passed(why_not=f"it has a line that starts with PLAYER and a number. {_IN_A_BLOCK}")
    if letter.has_stray_orders or _holds_an_order(letter.own):
        return Passed(why_not=f"something in it reads as an order. {_IN_A_BLOCK}")
    phrases = KnownPhrases([answered])
    own = letter.own[: signature_start(letter.own)]
    if (end := next((at for at, line in enumerate(own) if phrases.holds(line)), None)) is not None:
        own = _without_a_heading(own[:end])
    kept, withheld = screen.lines([Line(n, line) for n, line in enumerate(own, 1) if line != GONE])
    if not screen.has_checked_all:
        return Passed(why_not=f"it is too long to be searched for your password. {_IN_A_BLOCK}")
    if text := paragraphs_of(line.text for line in kept):
        return Passed(text, tuple(withheld))
    if withheld:
        return Passed(
            "", tuple(withheld), "all of it holds what may be a password. Leave that out."
        )
    return Passed(why_not="it has no words of your own. Write them above the quoted mail.")


def _holds_an_order(lines: list[str]) -> bool:
    """Even in a comment, or split over two lines."""
    texts = [line.replace("#", " ").replace(";", " ") for line in lines if line.strip()]
    if any(map(_is_botched, texts)):
        return True
    if any(is_block_line(line) or _is_a_request(line) for line in texts):
        return True
    words = " ".join(texts).split()
    pieces = (" ".join(words[at : at + 9]) for at in range(0, len(words), 8))
    return any(map(mentions_an_order, texts)) or any(mentions_an_order(f"x {p}") for p in pieces)


def _is_a_request(line: str) -> bool:
    """ "AWAY 2" or "Address ann@example.org", but not "Ready"."""
    return is_heading(line) and (line[:3].isupper() or "@" in line)


def _is_botched(line: str) -> bool:
    """ "MOVE Grey Gull E" or "move Scouts south", but not "Attack at dawn"."""
    words = line.split()
    if not has_order_word(line):
        return False
    return words[0].isupper() or (len(words) <= 4 and _WAY.fullmatch(words[-1]) is not None)


def _without_a_heading(lines: list[str]) -> list[str]:
    """A last line that ends in a colon introduces the quotation."""
    last = max((at for at, line in enumerate(lines) if line.strip()), default=0)
    return lines[:last] if lines and lines[last].rstrip().endswith((":", "：")) else lines
