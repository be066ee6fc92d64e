"""Draws medium-free shapes with a pen."""

import re
from collections.abc import Iterable, Sequence

from msgspec import msgpack

from legends.pdf.kit.pen import Pen
from legends.pdf.kit.style import Face
from legends.present.shapes import (
    BLACK,
    WHITE,
    Box,
    Boxes,
    Disc,
    Group,
    Label,
    NamePlate,
    Shape,
    Spread,
    Trace,
)  # fmt: skip

_STEP = re.compile(r"([MLCZ])([^MLCZ]*)")
_OPERATORS = {"M": " m ", "L": " l ", "C": " c ", "Z": "h "}
_SIGN, _SIGN_BYTES = 4, 1000  # a drawing of so few shapes and bytes is known by what it holds
_REMEMBERED = 2_000_000  # characters


class _Drawn(dict[object, tuple[Pen, Sequence[Shape]]]):
    """Drawings that recur. Each keeps its shapes, so that no others can take their identity."""

    size = 0

    def keep(self, key: object, pen: Pen, shapes: Sequence[Shape]) -> None:
        if self.size > _REMEMBERED:
            self.clear()
            self.size = 0
        self.size += len(pen.marks[0]) + _SIGN_BYTES // 2
        self[key] = pen, shapes


_DRAWN = _Drawn()


def draw_shapes(pen: Pen, shapes: Iterable[Shape]) -> None:
    for shape in shapes:
        match shape:
            case Label():
                face: Face = "bold" if shape.bold else "regular"
                pen.text(*shape.at, shape.words, shape.size, face, shape.colour, shape.align)
            case Group():
                pen.stamp(drawn(pen, shape.shapes, shape.clip), shape.places, shape.scale)
            case Spread():
                _spread(pen, shape)
            case Trace():
                pen.paint(_path(shape.path), shape.fill, shape.stroke, shape.width, shape.dash)
            case Boxes():
                pen.rects(shape.boxes, shape.fill, shape.stroke, shape.width)
            case Disc():
                pen.circle(shape.centre, shape.radius, shape.fill, shape.stroke, shape.width)
            case NamePlate(at=(x, y), size=size):
                name = pen.fit(shape.words, shape.room, size, "bold")
                half = pen.measure(name, size, "bold") / 2
                x = min(max(x, half + 1), shape.right - half - 1)
                pen.line((x - half + 1.5, y - 2), (x + half - 1.5, y - 2), WHITE, size - 0.4)
                pen.text(x, y, name, size, "bold", BLACK, "centre")


def _spread(pen: Pen, spread: Spread) -> None:
    places, scale, (east, south) = spread.places, spread.scale, spread.shift
    for shape in spread.shapes:
        match shape:
            case Label(at=(x, y), align="left"):
                face: Face = "bold" if shape.bold else "regular"
                words = spread.words or [shape.words] * len(places)
                at = east + x * scale, south + y * scale
                pen.texts(at, places, words, shape.size * scale, face, shape.colour)
            case Boxes(boxes=[(x, y, width, height)]):
                box = east + x * scale, south + y * scale, width * scale, height * scale
                pen.same_rects(box, places, shape.fill, shape.stroke, shape.width * scale)
            case _:
                pen.stamp(drawn(pen, [Group([shape], [spread.shift], scale)]), places)


def drawn(pen: Pen, shapes: Sequence[Shape], clip: Box | None = None) -> Pen:
    """The shapes, ready to stamp. Give a tuple for shapes that will be drawn again."""
    name: object = None
    if isinstance(shapes, tuple):
        name = id(shapes)
    elif len(shapes) <= _SIGN and not clip and len(packed := msgpack.encode(shapes)) < _SIGN_BYTES:
        name = packed
    key = name, clip, pen.fallback
    if known := _DRAWN.get(key):
        return known[0]
    blank = pen.blank()
    draw_shapes(blank, shapes)
    if clip:  # nothing shows outside it
        blank.marks = ["q {:.2f} {:.2f} {:.2f} {:.2f} re W n".format(*clip), *blank.marks, "Q"]
    if name:
        blank.marks = [" ".join(blank.marks)]
        _DRAWN.keep(key, blank, shapes)
    return blank


def _path(path: str) -> str:
    """SVG puts a command before its figures, and PDF after them."""
    return "".join([figures + _OPERATORS[command] for command, figures in _STEP.findall(path)])
