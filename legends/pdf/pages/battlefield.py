"""A battlefield's pictures, two abreast, with the key after the last."""

from legends.pdf.kit.pen import Pen
from legends.pdf.kit.shapes import draw_shapes, drawn
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import GREY, NAVY
from legends.present.blocks import Battlefield

_GUTTER, _RULER, _CAPTION = 14.0, 10.0, 13.0


def draw_battlefield(sheet: Sheet, field: Battlefield) -> None:
    width = (sheet.width - _GUTTER) / 2
    side = min((width - _RULER) / field.across, 260 / field.down, 18)
    height = max(_CAPTION + _RULER + field.down * side + 8, 150)
    ground, corners = drawn(sheet.pen, field.ground), [*field.moments, None]
    sheet.space(4)
    for start in range(0, len(corners), 2):
        with sheet.drawing(height) as pen:
            for column, moment in enumerate(corners[start : start + 2]):
                x = column * (width + _GUTTER) + _RULER
                pen.text(x, 9, moment.words if moment else "Key", 8.5, "bold", NAVY)
                if moment:
                    with pen.moved(x, _CAPTION + _RULER, side / field.square):
                        pen.stamp(ground, [(0, 0)])
                        draw_shapes(pen, moment.shapes)
                else:
                    _key(pen, field, x, width - _RULER)


def _key(pen: Pen, field: Battlefield, x: float, width: float) -> None:
    y = _CAPTION + 3
    for side in field.sides:
        pen.stamp(drawn(pen, side.shapes), [(x, y)])
        pen.text(x + 16, y + 9, pen.fit(side.words, width - 16, 7.5), 7.5)
        y += 14
    for line in pen.wrap(field.note, width, 7):
        pen.text(x, y + 8, line, 7, colour=GREY)
        y += 9
    for number, entry in enumerate(field.key):
        left, top = x + number % 4 * width / 4, y + 6 + number // 4 * 15
        pen.stamp(drawn(pen, entry.shapes), [(left, top)])
        pen.text(left + 16, top + 8.5, entry.words, 7)
