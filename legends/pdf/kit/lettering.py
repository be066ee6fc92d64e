"""Turns text into PDF operators, which are the same in every document and so can be kept.

Western letters stand in a page as they are, in one cut of each face. Any other letter is in the
cut for its run of 256 codes, which each document fills with only the letters that it prints.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import groupby
from typing import get_args

from reportlab.pdfbase.ttfonts import TTFont

from legends.pdf.kit.fonts import bundled_font, fallback_font, typeface
from legends.pdf.kit.style import Face

_WESTERN = bytes(range(256)).decode("cp1252", "replace").replace("\ufffd", "\0")
_TO_BYTE = {ord(letter): byte for byte, letter in enumerate(_WESTERN) if letter > "\xff"}
# A tab or a form feed is a space to a PDF and never stands in its text, so each marks a cut's use.
_OTHER = re.compile(r"\f/(\w+)-(\w+) \S+ Tf<(\w+)>")

Cut = tuple[TTFont, tuple[int, ...]]  # a font, and the letter that each byte stands for


class Lettering:
    def __init__(self, face: Face, fallback: str | None) -> None:
        self.face = typeface(face, fallback)
        font = self.face.font
        has = [c for c in _WESTERN if c == " " or self.face.has(c)]
        codes = [ord(c) if c in has else 32 if c == "\xa0" else 0 for c in _WESTERN]
        self.cut: Cut = font, tuple(codes)
        self._unusual = re.compile(f"[^{re.escape(''.join(has))}\xa0]").search
        latin = re.escape("".join(letter for letter in has if letter <= "\xff"))
        self._not_latin = re.compile(f"[^{latin}\xa0]").search
        self.choose: Callable[[float], str] = cache(lambda size: f"\t/{face[0]} {size:g} Tf")

    def show(self, text: str, size: float) -> str:
        """Operators that print the text at the present place in a text object, in Latin-1."""
        if not (text.isascii() and text.isprintable()) and self._not_latin(text):
            if self._unusual(text):
                return " ".join(self._runs(text, size))
            text = text.translate(_TO_BYTE)
        if "(" in text or ")" in text or "\\" in text:
            text = text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
        return f"{self.choose(size)}({text})Tj"

    def _runs(self, text: str, size: float) -> list[str]:
        runs = []
        for font, shown in self.face.runs(text):
            for cut, letters in groupby(shown, lambda c: self._cut_name(font, c)):  # noqa: B023
                run = "".join(letters)
                low = run.encode("utf-16-le")[::2].hex()
                runs.append(f"\f/{cut} {size:g} Tf<{low}>Tj" if cut else self.show(run, size))
        return runs

    def _cut_name(self, font: TTFont, letter: str) -> str:
        western = font is self.face.font and not self._unusual(letter)
        return "" if western else f"{font.fontName}-{ord(letter) >> 8:x}"


lettering = cache(Lettering)


class Cuts:
    """Finds which cuts of which fonts a document's pages use."""

    def __init__(self, fallback: str | None) -> None:
        self._fallback = fallback
        self._faces: set[Face] = set()
        self._others: dict[tuple[str, str], set[int]] = defaultdict(set)

    def note(self, content: str) -> None:
        unused = {*get_args(Face)} - self._faces
        self._faces.update(face for face in unused if f"\t/{face[0]} " in content)
        for font, high, codes in _OTHER.findall(content) if "\f" in content else ():
            self._others[font, high].update(bytes.fromhex(codes))

    def by_name(self) -> dict[str, Cut]:
        cuts = {f[0]: lettering(f, self._fallback).cut for f in sorted(self._faces)}
        for (name, high), used in sorted(self._others.items()):
            own = self._fallback if name == "fallback" else None
            font, first = fallback_font(own) if own else bundled_font(name), int(high, 16) << 8
            codes = (first + low if low in used else 0 for low in range(max(used) + 1))
            cuts[f"{name}-{high}"] = font, tuple(codes)
        return cuts
