"""Pictures as plain data, for a PDF pen, a canvas or SVG to draw.

x grows to the right and y grows down. Later shapes lie on top, and lines have round ends and
corners. A shape is filled with `fill` and outlined with `stroke`; either may be left out.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

Colour = str  # "#rrggbb"
Align = Literal["left", "centre", "right"]
XY = tuple[float, float]
Whole = tuple[int, int]  # steps between such points add up with no error
Box = tuple[float, float, float, float]  # left, top, width, height

BLACK, INK, GREY, RULE, WHITE = "#000000", "#1b1b1f", "#5a5a60", "#c9c6bd", "#ffffff"
NAVY, RED = "#1d3557", "#a01c1c"


class _Shape(Struct, tag=str.lower, omit_defaults=True, gc=False):
    pass


class Trace(_Shape):
    path: str  # SVG path data, with the commands M, L, C and Z alone
    fill: Colour | None = None
    stroke: Colour | None = None
    width: float = 0.5
    dash: float = 0  # the length of a dash; a gap is longer by the line's width


class Boxes(_Shape):
    boxes: Sequence[Box]
    fill: Colour | None = None
    stroke: Colour | None = None
    width: float = 0.5


class Disc(_Shape):
    centre: XY
    radius: float
    fill: Colour | None = None
    stroke: Colour | None = None
    width: float = 0.5


class Label(_Shape):
    at: XY  # on the baseline
    words: str
    size: float
    colour: Colour = INK
    align: Align = "left"
    bold: bool = False


class NamePlate(_Shape):
    """A name centred on a white strip. It is cut to `room`, and kept between 0 and `right`."""

    at: XY
    words: str
    size: float
    room: float
    right: float


class Group(_Shape):
    """Shapes that are scaled, and drawn once with their 0,0 at each of the places."""

    shapes: "Sequence[Shape]"
    places: Sequence[XY] = ((0, 0),)
    scale: float = 1
    clip: Box | None = None  # in the shapes' own units


class Spread(_Shape):
    """A group whose copies do not overlap, so that each shape is drawn at all places at once."""

    shapes: "Sequence[Shape]"
    places: Sequence[Whole]
    scale: float = 1
    shift: XY = (0, 0)  # of the shapes' 0,0 from each place
    words: Sequence[str] = ()  # what its label says at each place, if not the same at all


Shape = Trace | Boxes | Disc | Label | NamePlate | Group | Spread


@lru_cache(maxsize=8192)  # every map has the same corners and centres
def figures(point: XY) -> str:
    return f"{point[0]:.2f} {point[1]:.2f} ".replace(".00 ", " ").replace("-0 ", "0 ")[:-1]


def lines(runs: Iterable[Sequence[XY]]) -> str:
    """The path through each run of points."""
    return "".join(["M" + "L".join(map(figures, run)) for run in runs])


def polygon(points: Sequence[XY]) -> str:
    return lines([points]) + "Z"
