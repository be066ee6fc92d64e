"""Sets a table column's cells as lines of PDF operators, placed from the top of their row."""

from collections.abc import Iterable

from legends.pdf.kit.lettering import Letterings
from legends.pdf.kit.passages import SPACE, Entry, gap, passages
from legends.pdf.kit.style import LEADING, Align, Printable

_REMEMBERED = 4096  # cells
_APART, _HANG = 8.0, 7.0  # between entries on one line; before the later lines of an entry
_SPACE = gap(SPACE)


class ColumnSetter(dict[Printable, list[str]]):
    """Look a cell up in it to have its lines. Labels and figures repeat, so it remembers them."""

    def __init__(
        self,
        letterings: Letterings,
        size: float,
        top: float,
        left: float,
        room: float,
        align: Align,
    ) -> None:
        self._passages, self._size = passages(letterings.fallback, size), size
        self._room, self._share = room, {"left": 0, "centre": 0.5, "right": 1}[align]
        self._x = left + self._room * self._share
        self._levels = _Levels(top + size, size * LEADING)
        self._start, self._apart = f"1 0 0 -1 {self._x:.1f} ", gap(SPACE + _APART / size)

    def __missing__(self, text: Printable) -> list[str]:
        wide, shown = self._passages[text]
        fits = 0 < wide <= self._room
        lines = [self._placed(0, wide, shown)] if fits else self.set([text])
        if len(self) < _REMEMBERED:
            self[text] = lines
        return lines

    def set(self, paragraphs: Iterable[Printable]) -> list[str]:
        lines: list[str] = []
        size = self._size
        for text in paragraphs:
            words, (lettering, ink) = self._passages.split(text)
            for line in lettering.face.wrap(words, size, self._room) if words else ():
                wide = self._share and lettering.face.width(line, size)
                lines.append(self._placed(len(lines), wide, ink + lettering.show(line, size)))
        return lines

    def run_on(self, passages: Iterable[Printable]) -> list[str]:
        """One after another. One that a line can hold is not broken, but after a short label."""
        given = [*filter(None, passages)]
        if len(given) == 1:  # as most are, and it fits
            width, shown = self._passages[given[0]]
            if width <= self._room:
                return [f"{self._start}{self._levels[0]}{shown}"]
        return self.entries(zip(given), hang=0)

    def entries(self, entries: Iterable[Entry], hang: float = _HANG, first: int = 0) -> list[str]:
        """An entry follows the last on its line if it fits there. They begin at line `first`."""
        lines: list[str] = []
        room, space = self._room, self._size * SPACE
        x = room
        for entry in entries:
            width, shown = self._passages.entries[entry] if hang else self._passages[entry[0]]
            x += _APART
            if lines and (x + width <= room or (not hang and (width > room or x < room / 5))):
                lines[-1] += self._apart
            else:
                lines.append(self._start + self._levels[first + len(lines)])
                x = 0
            if x + width <= room:
                lines[-1] += shown
                x += width + space
            else:
                x = self._flow(entry, lines, x, hang, first)
        return lines

    def _placed(self, line: int, wide: float, shown: str) -> str:
        if self._share:
            return f"1 0 0 -1 {self._x - wide * self._share:.2f} {self._levels[line]}{shown}"
        return f"{self._start}{self._levels[line]}{shown}"

    def _flow(self, entry: Entry, lines: list[str], x: float, hang: float, first: int) -> float:
        """Carries on from `x` over as many lines as it takes, and gives where it ends."""
        size, room, between = self._size, self._room, ""
        for part in filter(None, entry):
            wide, shown = self._passages[part]
            if x + wide <= room:
                lines[-1] += between + shown
            else:
                words, (lettering, ink) = self._passages.split(part)
                start, rest = lettering.face.cut(words, size, room - x)
                if start:
                    lines[-1] += between + ink + lettering.show(start, size)
                for line in lettering.face.wrap(rest, size, room - hang) if rest else ():
                    place = f"1 0 0 -1 {self._x + hang:.1f} {self._levels[first + len(lines)]}"
                    lines.append(place + ink + lettering.show(line, size))
                    x, start = hang, line
                wide = lettering.face.width(start, size)
            x, between = x + wide + size * SPACE, _SPACE
        return x


class _Levels(dict[int, str]):
    """The baseline of each line in a row, and the operator that goes there."""

    def __init__(self, first: float, step: float) -> None:
        self._first, self._step = first, step

    def __missing__(self, line: int) -> str:
        self[line] = f"{self._first + line * self._step:.2f} Tm"
        return self[line]
