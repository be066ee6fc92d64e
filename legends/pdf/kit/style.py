"""The look of every PDF. Colour is only ever an extra: each page must read in greyscale."""

from functools import cache
from typing import Literal, NamedTuple

from legends.present.blocks import Emphasis, Phrase
from legends.present.shapes import BLACK, GREY, INK, NAVY, RED, RULE, WHITE, Align, Colour

__all__ = ["BLACK", "GREY", "INK", "NAVY", "RED", "RULE", "WHITE", "Align", "Colour"]

Face = Literal["regular", "bold", "mono"]

TINT = "#f3f0e8"
GOLD = "#c8a045"

BODY = 9.0
SMALL = 8.0
LEADING = 1.25  # line height, in font sizes


class Styled(NamedTuple):
    """Words with a look of their own, wherever a plain string would do."""

    words: str
    face: Face = "regular"
    colour: Colour = INK


Printable = str | Phrase | Styled
_EMPHASES: dict[Emphasis, tuple[Face, Colour]] = {
    "strong": ("bold", INK),
    "quiet": ("regular", GREY),
    "alarm": ("bold", RED),
    "title": ("bold", NAVY),
    "typed": ("mono", INK),
    "quoted": ("mono", GREY),
}


def styled(text: Printable) -> tuple[str, Face, Colour]:
    if isinstance(text, str):
        return text, "regular", INK
    if isinstance(text, Phrase):
        face, colour = _EMPHASES[text.emphasis]
        return text.words, face, colour
    return text


@cache
def rgb(colour: Colour) -> str:
    """A colour as PDF operators take it."""
    return " ".join(f"{part / 255:.3g}".replace("0.", ".") for part in bytes.fromhex(colour[1:]))
