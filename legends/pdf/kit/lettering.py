"""Turns text into PDF operators, which are the same in every document and so can be kept.

Only a document's canvas knows what it calls a font, and which code it gives a letter beyond ASCII.
So the operators leave blanks for those, which `Blanks` fills. A tab or a form feed never stands in
text: the first begins a font's name, and a pair of the second holds a font, a size and letters.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import get_args

from reportlab.pdfgen.canvas import Canvas

from legends.pdf.kit.fonts import typeface
from legends.pdf.kit.scripts import in_print_order, may_need_shaping
from legends.pdf.kit.shaping import Shaped
from legends.pdf.kit.style import Face

_BEYOND_ASCII = re.compile("([^ -~]+)")


class Lettering:
    def __init__(self, face: Face, fallback: str | None) -> None:
        self.face = typeface(face, fallback)
        self._choose: Callable[[float], str] = cache(lambda size: f"\t{face[0]} {size:g} Tf")

    def show(self, text: str, size: float) -> str:
        """Operators that print one line at the present place in a text object."""
        if not (text.isascii() and text.isprintable()):
            text = text.replace("\xa0", " ")
            if not (text.isascii() and text.isprintable()):
                return "".join(self._unusual(text, size))
        if "(" in text or ")" in text or "\\" in text:
            text = text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
        return f"{self._choose(size)}({text})Tj"

    def _unusual(self, text: str, size: float) -> Iterator[str]:
        if not may_need_shaping(text):
            yield from self._singly(text, size)
            return
        for part, word in self.face.parts(in_print_order(text)):
            yield from _placed(word, size) if word else self._singly(part, size)

    def _singly(self, text: str, size: float) -> Iterator[str]:
        for index, part in enumerate(_BEYOND_ASCII.split(text)):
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


class Blanks(dict[str, str]):
    """Fills them for one canvas, which thereby learns what it must embed."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas

    def __missing__(self, blank: str) -> str:
        font, size, letters = blank.split(" ", 2)
        text = self._canvas.beginText()
        text.setFont(font, float(size))
        text.textOut(letters)
        code = text.getCode()  # a whole text object, of which we want the font and the letters
        self[blank] = code[code.index("/") :].removesuffix("ET")
        return self[blank]

    def filled(self, operators: str) -> str:
        for face in get_args(Face):
            if (blank := f"\t{face[0]}") in operators:
                name = self[f"{typeface(face, None).font.fontName} 1 a"].split()[0]
                operators = operators.replace(blank, name)
        parts = operators.split("\f")
        parts[1::2] = map(self.__getitem__, parts[1::2])
        return "".join(parts)
