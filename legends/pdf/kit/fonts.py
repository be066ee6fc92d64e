"""Finds a glyph for every letter, measures text and breaks it into lines."""

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from io import BytesIO
from itertools import groupby
from pathlib import Path
from struct import error as struct_error
from zlib import adler32

import pymupdf_fonts
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from legends.common.faults import LegendsError
from legends.pdf.kit.style import Face

_BUNDLED: dict[Face, str] = {"regular": "notos", "bold": "notosbo", "mono": "cascadia"}
_REMEMBERED = 20_000  # words
_UNITS = 8192  # to a font's size. Widths are whole units, so they add up the same in any order.
_SUMMED = 256  # so many bytes cannot overflow the checksum


@cache
def bundled_font(name: str) -> TTFont:
    return TTFont(name, BytesIO(pymupdf_fonts.myfont(name)))


@cache
def fallback_font(path: str) -> TTFont:
    """The GM's own font. Call it when settings are read, to hear early that it will not do."""
    try:
        font = TTFont("fallback", BytesIO(Path(path).read_bytes()))
    except (OSError, TTFError, struct_error, LookupError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is no TrueType font"
        raise LegendsError(f"the font {path} cannot be used ({cause}). Name a .ttf file.") from None
    return font


class Typeface(dict[str, float]):
    """One face with its stand-ins. It maps each letter to its width at size 1."""

    def __init__(self, face: Face, fallback: str | None) -> None:
        self.font = bundled_font(_BUNDLED[face])
        self._fallback = fallback
        self._glyphs: dict[str, tuple[TTFont, str]] = {}
        self._words = _Words(self)
        self.wrap = lru_cache(maxsize=4096)(self._wrap)

    def __missing__(self, letter: str) -> float:
        font, shown = self.glyph(letter)
        width = self[letter] = round(font.stringWidth(shown, 1) * _UNITS) / _UNITS
        return width

    def has(self, letter: str) -> bool:
        """Whether its own font prints the letter."""
        return letter > " " and not letter.isspace() and _holds(self.font, ord(letter))

    def glyph(self, letter: str) -> tuple[TTFont, str]:
        """The font for a letter and what to print: its code, if no font has it."""
        if letter not in self._glyphs:
            code = ord(letter)
            if letter.isspace():
                found = self.font, " "
            elif 32 < code <= 0xFFFF and (font := self._font_with(code)):
                found = font, letter
            else:
                found = self.font, f"[U+{code:04X}]"
            self._glyphs[letter] = found
        return self._glyphs[letter]

    def runs(self, text: str) -> Iterator[tuple[TTFont, str]]:
        for font, glyphs in groupby(map(self.glyph, text), key=lambda glyph: glyph[0]):
            yield font, "".join([shown for _, shown in glyphs])

    def width(self, text: str, size: float) -> float:
        if len(text) > _SUMMED or len(codes := text.encode("latin-1", "ignore")) < len(text):
            return sum(map(self.__getitem__, text)) * size
        # Adler's checksum ends with the sum of the bytes, which nothing else finds as quickly.
        high, low = self._bytes
        whole = adler32(codes.translate(high), 0) & 0xFFFF
        return ((whole << 8) + (adler32(codes.translate(low), 0) & 0xFFFF)) * size / _UNITS

    @cached_property
    def _bytes(self) -> tuple[bytes, bytes]:
        """The high and the low byte of each Latin-1 letter's width."""
        widths = [min(int(self[chr(code)] * _UNITS), 0xFFFF) for code in range(256)]
        return bytes(each >> 8 for each in widths), bytes(each & 0xFF for each in widths)

    def cut(self, text: str, size: float, room: float) -> tuple[str, str]:
        """The whole words of its first line that fit, and the rest."""
        end, left, space = 0, room / size + 0.25, self[" "]  # the last space may hang over
        for word in text.partition("\n")[0].split(" "):
            if (left := left - self._words[word] - space) < 0:
                break
            end += len(word) + 1
        return text[: max(0, end - 1)], text[end:]

    def fit(self, text: str, size: float, room: float) -> str:
        """The text on one line, cut short if need be."""
        if self.width(text, size) <= room:
            return text
        return text[: self._letters_within(text, room / size - self["…"])].rstrip() + "…"

    def _wrap(self, text: str, size: float, room: float) -> tuple[str, ...]:
        """Breaks at line ends and spaces (not no-break ones), and inside a word if it must."""
        if "\n" in text:
            return tuple(line for part in text.split("\n") for line in self.wrap(part, size, room))
        words, space, room = text.split(" "), self[" "], room / size
        widths = list(map(self._words.__getitem__, words))
        if sum(widths) + space * (len(words) - 1) <= room:
            return (text,)
        lines: list[str] = []
        line: list[str] = []
        left = room
        for word, width in zip(words, widths, strict=True):
            if width > left and line:
                lines.append(" ".join(line))
                line, left = [], room
            if width > room:
                *whole, word = self._pieces(word, room)
                lines += whole
                width = self._words[word]
            line.append(word)
            left -= width + space
        return (*lines, " ".join(line))

    def _pieces(self, word: str, room: float) -> Iterator[str]:
        start = 0
        while start < len(word):
            end = start + self._letters_within(word[start : start + 500], room)
            if end < len(word):  # a line from a spreadsheet has commas where it may break
                end = max(word.rfind(mark, start, end) for mark in ",;") + 1 or end
            yield word[start:end]
            start = end

    def _letters_within(self, text: str, room: float) -> int:
        for count, letter in enumerate(text):
            room -= self[letter]
            if room < 0:
                return max(count, 1)
        return len(text)

    def _font_with(self, code: int) -> TTFont | None:
        return next((font for font in self._fonts() if _holds(font, code)), None)

    def _fonts(self) -> Iterator[TTFont]:
        yield self.font
        yield bundled_font(_BUNDLED["regular"])
        # A font that has gone since the turn was run must not hold up the reports for ever.
        if self._fallback:
            try:
                yield fallback_font(self._fallback)
            except LegendsError:
                self._fallback = None
        yield bundled_font(_BUNDLED["mono"])  # it has arrows and a true minus sign


class _Words(dict[str, float]):
    """The width of each word at size 1. Reports use few words, many times."""

    def __init__(self, face: Typeface) -> None:
        self._width = face.width

    def __missing__(self, word: str) -> float:
        if len(self) > _REMEMBERED:
            self.clear()
        width = self[word] = self._width(word, 1)
        return width


def _holds(font: TTFont, code: int) -> bool:
    return bool(font.face.charToGlyph.get(code))


@cache
def typeface(face: Face, fallback: str | None) -> Typeface:
    return Typeface(face, fallback)
