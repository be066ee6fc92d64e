"""Sets out the key to a map."""

from collections.abc import Sequence

from legends.pdf.kit.pen import Pen
from legends.pdf.kit.shapes import draw_shapes
from legends.pdf.kit.sheet import Sheet
from legends.present.blocks import Drawing, MapView, quiet

BESIDE = 170.0
NOTES = 30.0  # the height of the words under the key

_ACROSS = 6
_ROW = 19.0
_SCALE = 0.56


def legend_height(view: MapView) -> float:
    return -(-len(view.key) // _ACROSS) * _ROW + NOTES


def draw_legend(sheet: Sheet, view: MapView) -> None:
    sheet.need(legend_height(view))
    draw_key(sheet, view.key)
    draw_note(sheet, view)


def draw_legend_beside(pen: Pen, view: MapView) -> None:
    """In two columns, `BESIDE` wide in all, for a narrow map."""
    for index, entry in enumerate(view.key):
        column, row = divmod(index, -(-len(view.key) // 2))
        _draw_entry(pen, entry, column * BESIDE / 2, row * _ROW, BESIDE / 2)


def height_beside(view: MapView) -> float:
    return -(-len(view.key) // 2) * _ROW


def draw_note(sheet: Sheet, view: MapView) -> None:
    sheet.paragraph(quiet(view.note), 7)


def draw_key(sheet: Sheet, entries: Sequence[Drawing]) -> None:
    width = sheet.width / _ACROSS
    for start in range(0, len(entries), _ACROSS):
        with sheet.drawing(_ROW) as pen:
            for column, entry in enumerate(entries[start : start + _ACROSS]):
                _draw_entry(pen, entry, column * width, 0, width)
    sheet.space(2)


def _draw_entry(pen: Pen, entry: Drawing, x: float, y: float, width: float) -> None:
    with pen.moved(x, y, _SCALE):
        draw_shapes(pen, entry.shapes)
    pen.text(x + 21, y + 11, pen.fit(entry.words, width - 22, 7), 7)
