"""Draws shapes and text. Units are points; x grows to the right and y grows down."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain

from legends.pdf.kit.lettering import Letterings
from legends.pdf.kit.style import INK, SMALL, Align, Colour, Face, rgb
from legends.present.shapes import XY, Box, figures

_ARC = 0.5523  # how far a Bézier curve's handles reach to draw a quarter circle


class Pen:
    """A shape is filled with `fill` and outlined with `stroke`; either may be left out."""

    def __init__(self, letterings: Letterings) -> None:
        self.letterings = letterings
        self.marks: list[str] = []  # PDF operators

    def text(
        self,
        x: float,
        y: float,
        words: str,
        size: float = SMALL,
        face: Face = "regular",
        colour: Colour = INK,
        align: Align = "left",
    ) -> None:
        """One line, with its baseline at y."""
        lettering = self.letterings[face]
        if align != "left":
            x -= lettering.face.width(words, size) / (2 if align == "centre" else 1)
        shown = lettering.show(words, size)
        self.marks.append(f"BT {rgb(colour)} rg 1 0 0 -1 {x:.2f} {y:.2f} Tm{shown} ET")

    def measure(self, words: str, size: float = SMALL, face: Face = "regular") -> float:
        return self.letterings[face].face.width(words, size)

    def fit(self, words: str, room: float, size: float = SMALL, face: Face = "regular") -> str:
        return self.letterings[face].face.fit(words, size, room)

    def wrap(
        self, words: str, room: float, size: float = SMALL, face: Face = "regular"
    ) -> list[str]:
        return self.letterings[face].face.wrap(words, size, room)

    def rect(
        self,
        box: Box,
        fill: Colour | None = None,
        stroke: Colour | None = None,
        width: float = 0.5,
    ) -> None:
        self.rects([box], fill, stroke, width)

    def rects(
        self,
        boxes: Sequence[Box],
        fill: Colour | None = None,
        stroke: Colour | None = None,
        width: float = 0.5,
    ) -> None:
        sides = tuple(chain.from_iterable(boxes))
        whole = isinstance(sum(sides), int)  # a huge map is these, and they print short
        path = ("%d %d %d %d re " if whole else "%.2f %.2f %.2f %.2f re ") * len(boxes) % sides
        self.paint(path, fill, stroke, width)

    def line(
        self, points: Sequence[XY], stroke: Colour = INK, width: float = 0.5, dash: float = 0
    ) -> None:
        self.lines([points], stroke, width, dash)

    def lines(
        self,
        lines: Iterable[Sequence[XY]],
        stroke: Colour = INK,
        width: float = 0.5,
        dash: float = 0,
    ) -> None:
        self.paint(" ".join(map(_through, lines)), None, stroke, width, dash)

    def circle(
        self,
        centre: XY,
        radius: float,
        fill: Colour | None = None,
        stroke: Colour | None = None,
        width: float = 0.5,
    ) -> None:
        (x, y), r, k = centre, radius, radius * _ARC
        path = [f"{x + r:.2f} {y:.2f} m"]
        for a, b in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            path.append(
                f"{x + a * r - b * k:.2f} {y + b * r + a * k:.2f} "
                f"{x - b * r + a * k:.2f} {y + a * r + b * k:.2f} {x - b * r:.2f} {y + a * r:.2f} c"
            )
        self.paint(" ".join(path) + " h", fill, stroke, width)

    def paint(
        self,
        path: str,
        fill: Colour | None = None,
        stroke: Colour | None = None,
        width: float = 0.5,
        dash: float = 0,
    ) -> None:
        """Paints a path given in PDF operators: `0 0 m 5 5 l`."""
        if not path:
            return
        if stroke is None:
            self.marks.append(f"{rgb(fill or INK)} rg {path} f")
            return
        look = f"{rgb(stroke)} RG {width:.2f} w"
        mark = f"{look} {rgb(fill)} rg {path} B" if fill else f"{look} {path} S"
        self.marks.append(f"q [{dash:.2f} {dash + width:.2f}] 0 d {mark} Q" if dash else mark)

    @contextmanager
    def moved(self, x: float, y: float, scale: float = 1) -> Iterator["Pen"]:
        """Within this, 0,0 stands at x,y."""
        self.marks.append(f"q {scale:.4f} 0 0 {scale:.4f} {x:.2f} {y:.2f} cm")
        yield self
        self.marks.append("Q")

    @contextmanager
    def clipped(self, box: Box) -> Iterator["Pen"]:
        """Within this, nothing shows outside the box."""
        self.marks.append("q {:.2f} {:.2f} {:.2f} {:.2f} re W n".format(*box))
        yield self
        self.marks.append("Q")

    def blank(self) -> "Pen":
        """A pen for a drawing that is to be stamped many times in this document."""
        return Pen(self.letterings)

    def stamp(self, drawing: "Pen", places: Sequence[XY], scale: float = 1) -> None:
        if len(places) == 1:  # it may be a whole map, which is not worth copying
            self.marks += f"{_scaled(scale)}{figures(places[0])} cm", *drawing.marks, "Q"
            return
        start, end = _scaled(scale), f" cm {' '.join(drawing.marks)} Q"
        if at := f"{end}\n{start}".join(map(figures, places)):
            self.marks.append(start + at + end)


@lru_cache(maxsize=64)
def _scaled(scale: float) -> str:
    return "q 1 0 0 1 " if scale == 1 else f"q {scale:.4f} 0 0 {scale:.4f} "


def _through(points: Sequence[XY]) -> str:
    first, *rest = map(figures, points)
    return f"{first} m {' l '.join(rest)} l" if rest else f"{first} m"
