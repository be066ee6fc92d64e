"""Turns text into PDF operators, which are the same in every document and so can be kept.

Every canvas is first given the usual letters of each face, in one order, so that their fonts' names
and their codes are the same in all. Any other letter is left as a blank, which each document fills:
a font, a size and letters, between two form feeds.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from io import BytesIO
from typing import get_args

from reportlab.pdfgen.canvas import Canvas

from legends.pdf.kit.deflating import deflate_all_streams_quickly
from legends.pdf.kit.fonts import Typeface, quick_width, typeface
from legends.pdf.kit.scripts import in_print_order, may_need_shaping
from legends.pdf.kit.shaping import Shaped
from legends.pdf.kit.style import Face

_SIGNS = "·×÷–—‘’“”…−→←"  # the usual letters are these and ASCII

Measured = tuple[float, str]  # a width, and operators that print it at the present place
Run = tuple[str, float, str]  # the name of a font, a size, and letters


def new_canvas() -> Canvas:
    deflate_all_streams_quickly()
    canvas = Canvas(
        BytesIO(),
        pageCompression=0,  # which leaves every stream to our filter
        invariant=1,  # no date, so the same turn gives the same bytes
        initialFontName=typeface("regular", None).font.name,  # type: ignore[arg-type]
    )
    faces = (typeface(name, None) for name in get_args(Face))
    set_by(canvas, "usual", [(face.font.name, 1, "a" + _signs(face)) for face in faces])
    return canvas


def set_by(canvas: Canvas, name: str, runs: Iterable[Run]) -> list[str]:
    """For each run, the operators that choose its font and print it.

    The canvas draws them on a form of that name, which no page shows, and so embeds their letters.
    """
    canvas.beginForm(name)
    for font, size, letters in runs:
        text = canvas.beginText()
        text.setFont(font, size)
        text.textOut(letters)
        canvas.drawText(text)
    drawn = re.findall("(/.*)ET$", canvas.getCurrentPageContent(), re.MULTILINE)
    canvas.endForm()
    return drawn


def _signs(face: Typeface) -> str:
    return "".join(filter(face.has, _SIGNS))


class Lettering:
    def __init__(self, face: Face, fallback: str | None) -> None:
        self.face = typeface(face, fallback)
        signs = _signs(self.face)
        drawn = set_by(new_canvas(), "signs", [(self.face.font.name, 1, each) for each in signs])
        name = drawn[0].split()[0]
        self._choose: Callable[[float], str] = cache(lambda size: f"{name} {size:g} Tf")
        self._codes = {"\xa0": " "} | {
            sign: re.split("[()]", each)[1] for sign, each in zip(signs, drawn, strict=True)
        }
        self._others = re.compile(f"([^ -~\xa0{signs}]+)")
        self._escapes = str.maketrans(self._codes | {"\\": "\\\\", "(": "\\(", ")": "\\)"})
        self._latin_codes = [each for each in self._codes.items() if each[0] <= "\xff"]
        self._widths = self.face.byte_widths(lambda letter: not self._others.match(letter))

    def set(self, text: str, size: float) -> Measured:
        """One line's width, and operators that print it at the present place in a text object."""
        if (width := quick_width(text, size, self._widths)) is None:
            return self.face.width(text, size), "".join(self._in_parts(text, size))
        if not text.isascii():
            for sign, code in self._latin_codes:
                text = text.replace(sign, code)
        # This is `_usual` made quick. A backslash has no quick width, so there is none to escape.
        text = text.replace("(", "\\(").replace(")", "\\)")
        return width, f"{self._choose(size)}({text})Tj"

    def _usual(self, text: str, size: float) -> str:
        return f"{self._choose(size)}({text.translate(self._escapes)})Tj"

    def _in_parts(self, text: str, size: float) -> Iterator[str]:
        if not may_need_shaping(text):
            yield from self._singly(text, size)
            return
        # A space that takes no room, by which a viewer finds where a cluster starts.
        start = self._usual(" ", size) + _move(-self.face.width(" ", 1000))
        for part, word in self.face.parts(in_print_order(text)):
            yield from _placed(word, size, start) if word else self._singly(part, size)

    def _singly(self, text: str, size: float) -> Iterator[str]:
        for index, part in enumerate(self._others.split(text)):
            if index % 2:
                for font, run in self.face.runs(part):
                    yield _blank(font, size, run)
            elif part:
                yield self._usual(part, size)


lettering = cache(Lettering)


def _blank(font: str, size: float, letters: str) -> str:
    return f" \f{font} {size:g} {letters}\f"


def _placed(word: Shaped, size: float, start: str) -> Iterator[str]:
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
            shown = start + shown if glyphs and glyphs[0].before else shown
            yield f" /Span<</ActualText<feff{letters.encode('utf-16-be').hex()}>>>BDC{shown} EMC "


def _move(thousandths: float) -> str:
    return f"[{-thousandths:.0f}]TJ" if thousandths else ""
