"""Turns text into PDF operators, which are the same in every document and so can be kept.

Every canvas is first given the usual letters of each face, in one order, so that their fonts' names
and their codes are the same in all. Any other letter is left as a blank, which each document fills:
a font, a size and letters, between two form feeds.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from io import BytesIO
from typing import get_args

from reportlab.pdfgen.canvas import Canvas

from legends.pdf.kit.fonts import typeface
from legends.pdf.kit.packing import pack_lightly
from legends.pdf.kit.scripts import in_print_order, may_need_shaping
from legends.pdf.kit.shaping import Shaped
from legends.pdf.kit.style import Face

_SIGNS = "·×÷–—‘’“”…−→←"  # the usual letters are these and ASCII


def new_canvas() -> Canvas:
    pack_lightly()
    canvas = Canvas(
        BytesIO(),
        pageCompression=0,
        invariant=1,  # no date, so the same turn gives the same bytes
        initialFontName=typeface("regular", None).font.fontName,  # type: ignore[arg-type]
    )
    for name in get_args(Face):
        face = typeface(name, None)
        set_by(canvas, face.font.fontName, 1, "a" + "".join(filter(face.has, _SIGNS)))
    return canvas


def set_by(canvas: Canvas, font: str, size: float, letters: str) -> str:
    """The operators that choose the font and print the letters, which the canvas will embed."""
    text = canvas.beginText()
    text.setFont(font, size)
    text.textOut(letters)
    code = text.getCode()
    return code[code.index("/") :].removesuffix("ET")


class Lettering:
    def __init__(self, face: Face, fallback: str | None) -> None:
        self.face = typeface(face, fallback)
        ask = partial(set_by, new_canvas(), self.face.font.fontName, 1)
        name, signs = ask("a").split()[0], "".join(filter(self.face.has, _SIGNS))
        self._choose: Callable[[float], str] = cache(lambda size: f"{name} {size:g} Tf")
        self._codes = {sign: re.split("[()]", ask(sign))[1] for sign in signs} | {"\xa0": " "}
        self._sign = re.compile("[^ -~]").search
        self._others = re.compile(f"([^ -~\xa0{signs}]+)")

    def show(self, text: str, size: float) -> str:
        """Operators that print one line at the present place in a text object."""
        shown = text
        if "(" in text or ")" in text or "\\" in text:
            shown = text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
        while not (shown.isascii() and shown.isprintable()) and (sign := self._sign(shown)):
            if sign[0] not in self._codes:
                return "".join(self._unusual(text, size))
            shown = shown.replace(sign[0], self._codes[sign[0]])
        return f"{self._choose(size)}({shown})Tj"

    def _unusual(self, text: str, size: float) -> Iterator[str]:
        if not may_need_shaping(text):
            yield from self._singly(text, size)
            return
        for part, word in self.face.parts(in_print_order(text)):
            yield from _placed(word, size) if word else self._singly(part, size)

    def _singly(self, text: str, size: float) -> Iterator[str]:
        for index, part in enumerate(self._others.split(text)):
            if index % 2:
                for font, run in self.face.runs(part):
                    yield _blank(font.fontName, size, run)
            elif part:
                yield self.show(part, size)


lettering = cache(Lettering)


def _blank(font: str, size: float, letters: str) -> str:
    return f" \f{font} {size:g} {letters}\f"


def _placed(word: Shaped, size: float) -> Iterator[str]:
    """Where glyphs are not the very letters, the file names those, for searching and copying."""
    # Viewers turn right-to-left text round by themselves, so it is named a cluster at a time.
    for clusters in [[each] for each in word.clusters] if word.is_backward else [word.clusters]:
        glyphs, shown = [glyph for each in clusters for glyph in each.glyphs], ""
        for letter, before, after, rise in glyphs:
            glyph = _move(before) + _blank(word.font, size, letter) + _move(after)
            shown += f" {rise * size / 1000:.2f} Ts{glyph} 0 Ts" if rise else glyph
        letters = "".join(each.letters for each in clusters)
        if letters == "".join(each.letter for each in glyphs):
            yield shown
        else:
            yield f" /Span<</ActualText<feff{letters.encode('utf-16-be').hex()}>>>BDC{shown} EMC "


def _move(thousandths: float) -> str:
    return f"[{-thousandths:.0f}]TJ" if thousandths else ""
