"""Measures passages of text and gives their operators. Reports repeat much, so it remembers."""

from functools import cache
from typing import NamedTuple

from legends.pdf.kit.lettering import Lettering, Letterings
from legends.pdf.kit.style import Printable, rgb, styled
from legends.present.blocks import Phrase

SPACE = 0.3  # between the passages of an entry, in font sizes
_REMEMBERED = 8192

Entry = tuple[Printable, ...]  # passages that stay together
Measured = tuple[float, str]  # a width, and operators that print it at the present place


class Look(NamedTuple):
    lettering: Lettering
    ink: str  # the operator that chooses its colour


class Passages(dict[Printable, Measured]):
    """Each as one line. One that holds a line's end is infinitely wide."""

    def __init__(self, fallback: str | None, size: float) -> None:
        self._letterings, self._size = Letterings(fallback), size
        self._looks: dict[object, Look] = {}
        self.entries = _Entries(self, size)

    def __missing__(self, text: Printable) -> Measured:
        if len(self) > _REMEMBERED:
            self.clear()
        words, (lettering, ink) = self.split(text)
        if "\n" in words:
            return float("inf"), ""
        size = self._size
        known = self[text] = lettering.face.width(words, size), ink + lettering.show(words, size)
        return known

    def split(self, text: Printable) -> tuple[str, Look]:
        kind: object
        if isinstance(text, str):
            words, kind = text, None
        else:
            words, kind = text.words, text.emphasis if isinstance(text, Phrase) else text[1:]
        look = self._looks.get(kind)
        if look is None:
            _, face, colour = styled(text)
            look = self._looks[kind] = Look(self._letterings[face], f" {rgb(colour)} rg")
        return words, look


class _Entries(dict[Entry, Measured]):
    def __init__(self, passages: Passages, size: float) -> None:
        self._passages, self._space, self._gap = passages, size * SPACE, gap(SPACE)

    def __missing__(self, entry: Entry) -> Measured:
        if len(self) > _REMEMBERED:
            self.clear()
        width, shown = -self._space, []
        for part in entry:
            if part:
                wide, operators = self._passages[part]
                width += wide + self._space
                shown.append(operators)
        known = self[entry] = width, self._gap.join(shown)
        return known


def gap(sizes: float) -> str:
    """The operator that moves on by so many font sizes."""
    return f"[{-1000 * sizes:.0f}]TJ"


passages = cache(Passages)
