"""The look of every PDF. Colour is only ever an extra: each page must read in greyscale."""

from functools import cache
from typing import Literal, NamedTuple

Colour = str  # "#rrggbb"
Face = Literal["regular", "bold", "mono"]
Align = Literal["left", "centre", "right"]

BLACK = "#000000"
INK = "#1b1b1f"
GREY = "#5a5a60"
RULE = "#c9c6bd"
TINT = "#f3f0e8"
WHITE = "#ffffff"
NAVY = "#1d3557"
GOLD = "#c8a045"
RED = "#a01c1c"

BODY = 9.0
SMALL = 8.0
LEADING = 1.32  # line height, in font sizes


class Text(NamedTuple):
    """Words with a look of their own, wherever a plain string would do."""

    words: str
    face: Face = "regular"
    colour: Colour = INK


def bold(words: str, colour: Colour = INK) -> Text:
    return Text(words, "bold", colour)


def quiet(words: str) -> Text:
    return Text(words, "regular", GREY)


def typed(words: str) -> Text:
    """Something that a player wrote or could write."""
    return Text(words, "mono")


@cache
def rgb(colour: Colour) -> str:
    """A colour as PDF operators take it."""
    return " ".join(f"{part / 255:.3g}" for part in bytes.fromhex(colour[1:]))
