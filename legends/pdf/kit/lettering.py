"""Turns text into PDF operators, in the fonts of one document.

ReportLab's text objects do this a letter at a time, which was most of the cost of a turn. Here
ReportLab is asked once for each letter's code, and plain text goes through as it is.
"""

import re

from reportlab.pdfbase.pdfdoc import PDFDocument
from reportlab.pdfbase.ttfonts import TTFont

from legends.pdf.kit.fonts import Typeface, typeface
from legends.pdf.kit.style import Face

_UNUSUAL = re.compile("[^ -~]")  # the fonts keep printable ASCII at its own codes


class Lettering:
    def __init__(self, document: PDFDocument, face: Typeface) -> None:
        self.face = face
        self._document = document
        self._fonts: dict[float, str] = {}  # the operator that chooses each size
        self._codes: dict[str, str] = {}  # letters in the main font's first subset, escaped

    def show(self, text: str, size: float) -> str:
        """Operators that print the text at the present place in a text object."""
        font = self._fonts.get(size)
        if font is None:
            font = self._fonts[size] = f"{self._subset_name(self.face.font, 0)} {size:g} Tf"
        coded = text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
        try:
            while not (coded.isascii() and coded.isprintable()) and (odd := _UNUSUAL.search(coded)):
                coded = coded.replace(odd[0], self._code(odd[0]))
        except KeyError:
            return " ".join(self._show_run(each, run, size) for each, run in self.face.runs(text))
        return f"{font}({coded})Tj"

    def _code(self, letter: str) -> str:
        if letter not in self._codes:
            font, shown = self.face.glyph(letter)
            if font is self.face.font:
                [(subset, codes)] = font.splitString(shown, self._document)
                if subset == 0:
                    self._codes[letter] = "".join(f"\\{code:03o}" for code in codes)
        return self._codes[letter]

    def _show_run(self, font: TTFont, text: str, size: float) -> str:
        return " ".join(
            f"{self._subset_name(font, subset)} {size:g} Tf<{codes.hex()}>Tj"
            for subset, codes in font.splitString(text, self._document)
        )

    def _subset_name(self, font: TTFont, subset: int) -> str:
        font.splitString("", self._document)  # opens the font in this document
        return str(font.getSubsetInternalName(subset, self._document))


class Letterings(dict[Face, Lettering]):
    """Each face's lettering, made when it is first used."""

    def __init__(self, document: PDFDocument, fallback: str | None) -> None:
        self._document, self._fallback = document, fallback

    def __missing__(self, face: Face) -> Lettering:
        self[face] = Lettering(self._document, typeface(face, self._fallback))
        return self[face]
