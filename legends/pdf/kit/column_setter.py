"""Sets a column's cells as lines of PDF operators, placed from the top of their row."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import get_args

from legends.pdf.kit.lettering import Measured, lettering
from legends.pdf.kit.style import LEADING, Align, Colour, Face, Printable, Styled, rgb, styled
from legends.present.blocks import Cell

_SPACE = 0.3  # between the passages of an entry, in font sizes
_REMEMBERED = 4096

Entry = Sequence[Printable]  # passages that stay together

_APART, _HANG = 8.0, 7.0  # between entries on one line; before the later lines of an entry


class Passages(dict[Printable, Measured]):
    """Measures each as one line. Reports repeat much, so it remembers."""

    def __init__(self, fallback: str | None, size: float) -> None:
        self._size = size
        self._faces = {face: lettering(face, fallback) for face in get_args(Face)}
        self.broken = lru_cache(maxsize=256)(self._broken)

    def __missing__(self, text: Printable) -> Measured:
        if len(self) > _REMEMBERED:
            self.clear()
        known = self[text] = self._measure(*styled(text))
        return known

    def _broken(self, text: Printable, first: float | None, room: float) -> list[Measured]:
        """As lines, of which the `first` may be begun already."""
        words, face, colour = styled(text)
        lines = self._faces[face].face.wrap(words, self._size, room, first)
        return [self._measure(line, face, colour) for line in lines]

    def _measure(self, words: str, face: Face, colour: Colour) -> Measured:
        """Words that hold a line's end are infinitely wide."""
        if "\n" in words:
            return float("inf"), ""
        width, shown = self._faces[face].set(words, self._size)
        return width, words and f" {rgb(colour)} rg{shown}"


passages = cache(Passages)


class ColumnSetter:
    def __init__(
        self,
        fallback: str | None,
        size: float,
        top: float,
        left: float,
        room: float,
        align: Align,
    ) -> None:
        self._passages, self._size = passages(fallback, size), size
        self._room, self._share = room, {"left": 0, "centre": 0.5, "right": 1}[align]
        self._x, self._apart = left + room * self._share, _gap(_SPACE + _APART / size)
        self._starts = _Starts(self._x, top + size, size * LEADING)
        self._hung = _Starts(self._x + _HANG, top + size, size * LEADING)

    def cells(self, cells: Iterable[Cell | Styled], *, run_on: bool = False) -> list[str]:
        """Each with a line's end between its lines. Most are one line, and take no more calls."""
        known, room, share, start = self._passages, self._room, self._share, self._starts[0]
        done = []
        for cell in cells:
            if isinstance(cell, list):
                if len(cell) != 1:
                    done.append("\n".join(self.run_on(cell) if run_on else self.set(cell)))
                    continue
                cell = cell[0]
            wide, shown = known[cell]
            if wide > room:
                done.append("\n".join(self.set([cell])))
            else:
                done.append(self._placed(0, wide, shown) if share else shown and start + shown)
        return done

    def set(self, paragraphs: Iterable[Printable]) -> list[str]:
        """One under another."""
        lines: list[str] = []
        for text in paragraphs:
            wide, _ = whole = self._passages[text]
            broken = self._passages.broken(text, None, self._room) if wide > self._room else [whole]
            for line in broken if wide else ():
                lines.append(self._placed(len(lines), *line))
        return lines

    def run_on(self, passages: Iterable[Printable]) -> list[str]:
        """One after another. One that a line can hold is not broken, but after a short label."""
        lines: list[str] = []
        known, room, space, x = self._passages, self._room, self._size * _SPACE, 0.0
        for text in filter(None, passages):
            wide, shown = known[text]
            x += _APART
            if lines and (x + wide <= room or wide > room or x < room / 5):
                before = lines.pop() + self._apart
            else:
                before, x = self._starts[len(lines)], 0
            if x + wide <= room:
                lines.append(before + shown)
                x += wide + space
            else:
                lines.append(before)
                x = self._flow(text, lines, x, 0) + space
        return lines

    def measure(self, entry: Entry) -> Measured:
        """As one line."""
        space = self._size * _SPACE
        wide, shown = -space, []
        for part in filter(None, entry):
            width, operators = self._passages[part]
            wide += width + space
            shown.append(operators)
        return wide, _gap(_SPACE).join(shown)

    def add(self, entries: Iterable[tuple[Entry, Measured]], lines: list[str]) -> None:
        """From a new line. An entry follows the last on its line if it fits there."""
        room, space = self._room, self._size * _SPACE
        x = room
        for entry, (wide, shown) in entries:
            if x + _APART + wide <= room:
                lines[-1] += self._apart + shown
                x += _APART + wide + space
            elif wide <= room:
                lines.append(self._starts[len(lines)] + shown)
                x = wide + space
            else:
                x = self._hang(entry, lines)

    def _hang(self, entry: Entry, lines: list[str]) -> float:
        """Sets an entry that no line can hold, and gives where the next may begin."""
        lines.append(self._starts[len(lines)])
        x = 0.0
        for index, part in enumerate(filter(None, entry)):
            wide, shown = self._passages[part]
            lines[-1] += _gap(_SPACE) if index else ""
            if x + wide <= self._room:
                lines[-1] += shown
                x += wide + self._size * _SPACE
            else:
                x = self._flow(part, lines, x, _HANG) + self._size * _SPACE
        return x

    def _placed(self, line: int, wide: float, shown: str) -> str:
        if self._share:
            return self._starts.at(self._x - wide * self._share, line) + shown
        return self._starts[line] + shown

    def _flow(self, text: Printable, lines: list[str], x: float, hang: float) -> float:
        """Carries on from `x` over as many lines as it takes, and gives where it ends."""
        (wide, shown), *rest = self._passages.broken(text, self._room - x, self._room - hang)
        lines[-1] += shown
        for _, shown in rest:
            lines.append((self._hung if hang else self._starts)[len(lines)] + shown)
        return hang + rest[-1][0] if rest else x + wide


class _Starts(dict[int, str]):
    """The operator that goes to the start of each line in a row."""

    def __init__(self, x: float, first: float, step: float) -> None:
        self._x, self._first, self._step = x, first, step

    def __missing__(self, line: int) -> str:
        self[line] = self.at(self._x, line)
        return self[line]

    def at(self, x: float, line: int) -> str:
        return f"1 0 0 -1 {x:.2f} {self._first + line * self._step:.2f} Tm"


@cache
def _gap(sizes: float) -> str:
    """The operator that moves on by so many font sizes."""
    return f"[{-1000 * sizes:.0f}]TJ"
