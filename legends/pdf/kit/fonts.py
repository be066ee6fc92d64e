"""Finds a glyph for every letter, measures text and breaks it into lines."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby
from math import ceil
from zlib import adler32

from reportlab.pdfbase.pdfmetrics import stringWidth

from legends.common.faults import LegendsError
from legends.pdf.kit.font_files import Font, bundled_font, fallback_font, western_font
from legends.pdf.kit.scripts import may_need_shaping, words
from legends.pdf.kit.shaping import Shaped, shaped
from legends.pdf.kit.style import Face

_BUNDLED: dict[Face, str] = {"regular": "notos", "bold": "notosbo", "mono": "cascadia"}
_UNITS = 250  # to a font's size. Widths are rounded up to these, so that a letter's is one byte.
_ODD = 255  # in place of that byte, for a letter that takes more care
_LATIN = [*map(chr, range(256))]
_USUAL = 124  # about the width of an average letter
_SUMMED = 256  # so many bytes cannot overflow the checksum


class Typeface(dict[str, int]):
    """One face with its stand-ins. It maps each letter to its width in units."""

    def __init__(self, face: Face, fallback: str | None) -> None:
        self.font = western_font(_BUNDLED[face])
        self._face, self._fallback = face, fallback
        self._glyphs: dict[str, tuple[str, str]] = {}
        self._bytes = self.byte_widths(lambda _: True)

    def __missing__(self, letter: str) -> int:
        font, shown = self.glyph(letter)
        width = self[letter] = ceil(stringWidth(shown, font, _UNITS) - 1e-6)
        return width

    def byte_widths(self, is_wanted: Callable[[str], bool]) -> bytes:
        """For `quick_width`: those of the letters of Latin-1 that are wanted."""
        # Encoding turns what is not Latin-1 into "?", and a backslash must be escaped.
        plain = {c for c in _LATIN if c in " \xa0" or (self.has(c) and c not in "?\\")}
        return bytes(min(self[c], _ODD) if c in plain and is_wanted(c) else _ODD for c in _LATIN)

    def has(self, letter: str) -> bool:
        """Whether its own font prints the letter."""
        return letter > " " and not letter.isspace() and ord(letter) in self.font.codes

    def glyph(self, letter: str) -> tuple[str, str]:
        """The name of a letter's font, and what to print: its code, if no font has it."""
        if letter not in self._glyphs:
            code = ord(letter)
            holders = (font.name for font in self._fonts() if code in font.codes)
            if letter.isspace():
                found = self.font.name, " "
            elif 32 < code <= 0xFFFF and (font := next(holders, None)):
                found = font, letter
            else:
                found = self.font.name, f"[U+{code:04X}]"
            self._glyphs[letter] = found
        return self._glyphs[letter]

    def runs(self, text: str) -> Iterator[tuple[str, str]]:
        for font, glyphs in groupby(map(self.glyph, text), key=lambda glyph: glyph[0]):
            yield font, "".join([shown for _, shown in glyphs])

    def parts(self, text: str) -> Iterator[tuple[str, Shaped | None]]:
        """The text in parts, each with its glyphs unless its letters are set singly."""
        for script, part in words(text):
            yield part, shaped(script, part, self._face == "bold") if script else None

    def width(self, text: str, size: float) -> float:
        return quick_width(text, size, self._bytes) or sum(self._units(text)) * size / _UNITS

    def fit(self, text: str, size: float, room: float) -> str:
        """The text on one line, cut short if need be."""
        if self.width(text, size) <= room:
            return text
        fitting = _reach(self._units(text), 0, room * _UNITS / size - self["…"])
        return text[: fitting or 1].rstrip() + "…"

    def wrap(self, text: str, size: float, room: float, first: float | None = None) -> list[str]:
        """Breaks at line ends and spaces (not no-break ones), and inside a word if it must.

        `first` is what is left of a line that is begun. It takes only whole words, if any.
        """
        if "\n" in text:
            top, *rest = text.split("\n")
            lines = self.wrap(top, size, room, first)
            return lines + [line for part in rest for line in self.wrap(part, size, room)]
        units, lines, start = self._units(text), [], 0
        while True:
            end = _reach(units, start, (room if first is None else first) * _UNITS / size + 1e-6)
            if end == len(text):
                return [*lines, text[start:]]
            if (space := text.rfind(" ", start, end + 1)) >= 0:
                end, after = space, space + 1
            elif first is not None:
                end = after = start
            elif start + 1 == len(text):  # one letter, too wide for any line
                return [*lines, text[start:]]
            else:  # a line from a spreadsheet has commas where it may break
                comma = max(text.rfind(mark, start, end) for mark in ",;")
                end = after = comma + 1 or max(end, start + 1)
            lines.append(text[start:end])
            start, first = after, None

    def _units(self, text: str) -> Sequence[int]:
        units = text.encode("latin-1", "replace").translate(self._bytes)
        if _ODD not in units:
            return units
        if not may_need_shaping(text):
            return [*map(self.__getitem__, text)]
        widths: list[int] = []
        for part, word in self.parts(text):
            first = len(widths)
            widths += [0] * len(part) if word else map(self.__getitem__, part)
            for cluster in word.clusters if word else ():  # no line ends within one
                widths[first + cluster.start] += ceil(cluster.width * _UNITS / 1000)
        return widths

    def _fonts(self) -> Iterator[Font]:
        yield self.font
        yield western_font(_BUNDLED["mono"])  # it has arrows and a true minus sign
        yield bundled_font(_BUNDLED[self._face])
        yield bundled_font(_BUNDLED["regular"])
        # A font that has gone since the turn was run must not hold up the reports for ever.
        if self._fallback:
            try:
                yield fallback_font(self._fallback)
            except LegendsError:
                self._fallback = None
        yield bundled_font(_BUNDLED["mono"])


def quick_width(text: str, size: float, byte_widths: bytes) -> float | None:
    """None if a letter takes more care."""
    units = text.encode("latin-1", "replace").translate(byte_widths)
    if _ODD in units:
        return None
    # Adler's checksum ends with the sum of the bytes, which nothing else finds as quickly.
    total = adler32(units, 0) & 0xFFFF if len(units) <= _SUMMED else sum(units)
    return total * size / _UNITS


def _reach(units: Sequence[int], start: int, room: float) -> int:
    """Where the letters from `start` end that fit the room."""
    end = start
    # In strides, which is quicker than one by one, and then back.
    while room >= 0 and end < len(units):
        stride = units[end : end + int(room) // _USUAL + 1]
        room, end = room - sum(stride), end + len(stride)
    while room < 0 and end > start:
        end -= 1
        room += units[end]
    return end


@cache
def typeface(face: Face, fallback: str | None) -> Typeface:
    return Typeface(face, fallback)
