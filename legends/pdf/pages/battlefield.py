"""The opening of a battle: its picture, with the story and the key beside it."""

from collections.abc import Sequence

from legends.pdf.kit.pen import Pen
from legends.pdf.kit.shapes import draw_shapes
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import BODY, GREY, LEADING, NAVY, Styled
from legends.present.blocks import Battlefield

_GUTTER, _RULER, _CAPTION, _KEY_ROW = 10.0, 10.0, 11.0, 13.5
_SQUARE = 12.0


def battlefield_height(sheet: Sheet, field: Battlefield, told: Sequence[Styled]) -> float:
    return _drawn(sheet, field, told)[1]


def draw_battlefield(sheet: Sheet, field: Battlefield, told: Sequence[Styled] = ()) -> None:
    """Paper shows only the chief moment."""
    drawing, height = _drawn(sheet, field, told, picture=True)
    with sheet.drawing(height) as pen:
        pen.marks += drawing.marks


def _drawn(
    sheet: Sheet, field: Battlefield, told: Sequence[Styled], *, picture: bool = False
) -> tuple[Pen, float]:
    pen, moment = sheet.pen.blank(), field.moments[field.chief]
    side = min(_SQUARE, sheet.width * 0.6 / field.across, 300 / field.down)
    left = sheet.width - field.across * side
    room, y = left - _RULER - _GUTTER, 0.0
    for words, face, colour in told:
        for line in pen.wrap(words, room, BODY, face):
            pen.text(0, y + BODY, line, BODY, face, colour)
            y += BODY * LEADING
        y += 3
    y = _key(pen, field, y, room)
    if picture:
        pen.text(left, 8, moment.words, 8.5, "bold", NAVY)
        with pen.moved(left, _CAPTION + 8, side / field.square):
            draw_shapes(pen, [*field.ground, *moment.shapes])
    return pen, max(y, _CAPTION + 8 + field.down * side) + 5


def _key(pen: Pen, field: Battlefield, y: float, room: float) -> float:
    x = 0.0
    for entry in (*field.sides, *field.key):
        words = pen.fit(entry.words, room - 15, 7.5)
        width = 15 + pen.measure(words, 7.5)
        if x and x + width > room:
            x, y = 0, y + _KEY_ROW
        with pen.moved(x, y):
            draw_shapes(pen, entry.shapes)
        pen.text(x + 15, y + 8.8, words, 7.5)
        x += width + 7
    y += _KEY_ROW
    for line in pen.wrap(field.note, room, 7):
        pen.text(0, y + 7, line, 7, colour=GREY)
        y += 7 * LEADING
    return y
