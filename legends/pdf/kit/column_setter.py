"""Sets a table column's cells as lines of PDF operators, placed from the top of their row."""

from collections.abc import Iterable

from legends.pdf.kit.lettering import Letterings
from legends.pdf.kit.style import LEADING, Align, Printable, rgb, styled

_REMEMBERED = 4096  # cells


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
        self._letterings, self._size = letterings, size
        self._room, self._share = room, {"left": 0, "centre": 0.5, "right": 1}[align]
        self._x = left + self._room * self._share
        self._place = f"{self._x:.1f}"
        self._levels = _Levels(top + size, size * LEADING)

    def __missing__(self, text: Printable) -> list[str]:
        lines = self.set([text])
        if len(lines) <= 1 and len(self) < _REMEMBERED:
            self[text] = lines
        return lines

    def set(self, paragraphs: Iterable[Printable]) -> list[str]:
        lines: list[str] = []
        size, x = self._size, self._place
        for text in paragraphs:
            words, face, colour = styled(text)
            lettering, ink = self._letterings[face], rgb(colour)
            for line in lettering.face.wrap(words, size, self._room) if words else ():
                if self._share:
                    x = f"{self._x - lettering.face.width(line, size) * self._share:.2f}"
                level = self._levels[len(lines)]
                lines.append(f"{ink} rg 1 0 0 -1 {x} {level} Tm{lettering.show(line, size)}")
        return lines


class _Levels(dict[int, str]):
    """The baseline of each line in a row."""

    def __init__(self, first: float, step: float) -> None:
        self._first, self._step = first, step

    def __missing__(self, line: int) -> str:
        self[line] = f"{self._first + line * self._step:.2f}"
        return self[line]
