"""Sets out the key to a map, under it or beside it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from legends.pdf.kit.fonts import typeface
from legends.pdf.kit.pen import Pen
from legends.pdf.kit.shapes import drawn
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import GREY, LEADING
from legends.present.blocks import Drawing

NARROWEST = 80.0  # an entry

_SIZE, _ROW, _SIGN, _SCALE = 7.0, 15.0, 17.0, 0.45


class Legend(NamedTuple):
    entries: Sequence[Drawing]
    note: str = ""

    def height(self, pen: Pen, width: float) -> float:
        rows = -(-len(self.entries) // _across(width))
        return rows * _ROW + len(self._lines(pen, width)) * _SIZE * LEADING + 2

    def draw(self, pen: Pen, width: float) -> None:
        across = _across(width)
        rows, each = -(-len(self.entries) // across), width / across
        for index, entry in enumerate(self.entries):
            column, row = divmod(index, rows)
            x, y = column * each, row * _ROW
            pen.stamp(drawn(pen, entry.shapes), [(x, y)], _SCALE)
            pen.text(x + _SIGN, y + 9.3, pen.fit(entry.words, each - _SIGN, _SIZE), _SIZE)
        for index, line in enumerate(self._lines(pen, width)):
            pen.text(0, rows * _ROW + _SIZE + index * _SIZE * LEADING, line, _SIZE, colour=GREY)

    def draw_across(self, sheet: Sheet) -> None:
        with sheet.drawing(self.height(sheet.pen, sheet.width)) as pen:
            self.draw(pen, sheet.width)

    def _lines(self, pen: Pen, width: float) -> Sequence[str]:
        return _wrapped(pen.fallback, self.note, width) if self.note else ()


@lru_cache(maxsize=32)  # it is measured for each scale that is tried
def _wrapped(fallback: str | None, note: str, width: float) -> Sequence[str]:
    return typeface("regular", fallback).wrap(note, _SIZE, width)


def _across(width: float) -> int:
    return max(1, int(width / NARROWEST))
