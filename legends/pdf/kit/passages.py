"""Measures passages of text and gives their operators. Reports repeat much, so it remembers."""

from functools import cache, lru_cache

from legends.pdf.kit.lettering import Letterings
from legends.pdf.kit.style import Printable, Styled, rgb, styled
from legends.present.blocks import Phrase

SPACE = 0.3  # between the passages of an entry, in font sizes
_REMEMBERED = 4096

Measured = tuple[float, str]  # a width, and operators that print it at the present place


class Look:
    """A face, in one size and colour."""

    def __init__(self, letterings: Letterings, size: float, sample: Printable) -> None:
        _, face, colour = styled(sample)
        self._lettering, self._size, self._ink = letterings[face], size, f" {rgb(colour)} rg"
        self.face, self._start = self._lettering.face, self._ink + self._lettering.choose(size)

    def measure(self, words: str) -> Measured:
        """Words that hold a line's end are infinitely wide."""
        if wide := self.face.plain_width(words, self._size):
            if "(" in words or ")" in words:
                words = words.replace("(", "\\(").replace(")", "\\)")
            return wide, f"{self._start}({words})Tj"
        if "\n" in words:
            return float("inf"), ""
        shown = words and self._ink + self._lettering.show(words, self._size)
        return self.face.width(words, self._size), shown


class Passages(dict[Printable, Measured]):
    """Each as one line."""

    def __init__(self, fallback: str | None, size: float) -> None:
        self._letterings, self._size = Letterings(fallback), size
        self._looks: dict[object, Look] = {}
        self._plain = Look(self._letterings, size, "")
        self.broken = lru_cache(maxsize=256)(self._broken)

    def __missing__(self, text: Printable) -> Measured:
        if len(self) > _REMEMBERED:
            self.clear()
        if isinstance(text, str):
            known = self[text] = self._plain.measure(text)
        else:
            known = self[text] = self._look(text).measure(text.words)
        return known

    def _broken(self, text: Printable, first: float | None, room: float) -> list[Measured]:
        """As lines, of which the `first` may be begun already."""
        words = text if isinstance(text, str) else text.words
        look = self._plain if isinstance(text, str) else self._look(text)
        return [*map(look.measure, look.face.wrap(words, self._size, room, first))]

    def _look(self, text: Phrase | Styled) -> Look:
        kind = text.emphasis if isinstance(text, Phrase) else text[1:]
        look = self._looks.get(kind)
        return look or self._looks.setdefault(kind, Look(self._letterings, self._size, text))


def gap(sizes: float) -> str:
    """The operator that moves on by so many font sizes."""
    return f"[{-1000 * sizes:.0f}]TJ"


passages = cache(Passages)
