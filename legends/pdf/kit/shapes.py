"""Draws medium-free shapes with a pen."""

import re
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from functools import lru_cache

from msgspec import msgpack

from legends.pdf.kit.pen import Pen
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
    Trace,
)  # fmt: skip

_STEP = re.compile(r"([MLCZ])([^MLCZ]*)")
_OPERATORS = {"M": " m ", "L": " l ", "C": " c ", "Z": "h "}
_SIGN, _SIGN_BYTES = 4, 1000  # a drawing of so few shapes and bytes is remembered
_REMEMBERED = 2048
_SIGNS: dict[tuple[str | None, bytes], Pen] = {}


def draw_shapes(pen: Pen, shapes: Iterable[Shape]) -> None:
    for shape in shapes:
        match shape:
            case Group():
                pen.stamp(drawn(pen, shape.shapes, shape.clip), shape.places, shape.scale)
            case Trace():
                pen.paint(_path(shape.path), shape.fill, shape.stroke, shape.width, shape.dash)
            case Boxes():
                pen.rects(shape.boxes, shape.fill, shape.stroke, shape.width)
            case Label(at=(x, y), size=size):
                pen.text(x, y, shape.words, size, "bold" if shape.bold else "regular",
                         shape.colour, shape.align)  # fmt: skip
            case Disc():
                pen.circle(shape.centre, shape.radius, shape.fill, shape.stroke, shape.width)
            case NamePlate(at=(x, y), size=size):
                name = pen.fit(shape.words, shape.room, size, "bold")
                half = pen.measure(name, size, "bold") / 2
                x = min(max(x, half + 1), shape.right - half - 1)
                pen.line([(x - half + 1.5, y - 2), (x + half - 1.5, y - 2)], WHITE, size - 0.4)
                pen.text(x, y, name, size, "bold", BLACK, "centre")


def drawn(pen: Pen, shapes: Sequence[Shape], clip: Box | None = None) -> Pen:
    """The shapes, ready for that pen to stamp."""
    key = (pen.letterings.fallback, msgpack.encode(shapes)) if len(shapes) <= _SIGN else None
    if key and not clip and (known := _SIGNS.get(key)):
        return known
    blank = pen.blank()
    with blank.clipped(clip) if clip else nullcontext():
        draw_shapes(blank, shapes)
    if key and not clip and len(key[1]) < _SIGN_BYTES:
        if len(_SIGNS) > _REMEMBERED:
            _SIGNS.clear()
        _SIGNS[key] = blank
    return blank


@lru_cache(maxsize=256)  # the same signs stand on every map
def _path(path: str) -> str:
    """SVG puts a command before its figures, and PDF after them."""
    return "".join([figures + _OPERATORS[command] for command, figures in _STEP.findall(path)])
