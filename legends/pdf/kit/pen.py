"""Draws shapes and text. Units are points; x grows to the right and y grows down."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain, pairwise

from legends.pdf.kit.fonts import typeface
from legends.pdf.kit.lettering import Measured, lettering
from legends.pdf.kit.style import INK, SMALL, Align, Colour, Face, rgb
from legends.present.shapes import XY, Box, Whole, figures

_ARC = 0.5523  # how far a Bézier curve's handles reach to draw a quarter circle
# It ends each part of a blank for a drawing that is stamped often, and that the file holds once:
# what goes before, the drawing, and the operators that stand between its copies.
STAMP = "\v"
COPY = ","  # where a copy stands among those operators
_WORTH_A_FORM = 20_000  # characters saved; ReportLab takes as long over a form as over so many


@lru_cache(maxsize=2048)  # allies' maps have the same labels
def _line(words: str, size: float, face: Face, fallback: str | None) -> Measured:
    return lettering(face, fallback).set(words, size)


@lru_cache(maxsize=2048)
def _within(font: str, words: str, size: float, face: Face, fallback: str | None) -> str:
    """One line of a text that has chosen its font, and keeps it."""
    _, shown = lettering(face, fallback).set(words, size)
    return shown.removeprefix(font) + (f" {font}" if "\f" in shown else "")


def _steps(places: Sequence[XY]) -> list[str]:
    """From 0,0 to each place in turn. Steps recur, so they pack sooner and smaller than places."""
    return [figures((x - i, y - j)) for (i, j), (x, y) in pairwise([(0, 0), *places])]


@lru_cache(maxsize=512)
def _look(fill: Colour | None, stroke: Colour | None, width: float) -> tuple[str, str]:
    """The operators that go before a path, and the one that paints it."""
    if stroke is None:
        return f"{rgb(fill or INK)} rg", "f"
    outline = f"{rgb(stroke)} RG {width:.2f} w"
    return (f"{outline} {rgb(fill)} rg", "B") if fill else (outline, "S")


class Pen:
    """A shape is filled with `fill` and outlined with `stroke`; either may be left out."""

    def __init__(self, fallback: str | None) -> None:
        self.fallback = fallback  # the GM's font, for letters that ours lack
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
        width, shown = _line(words, size, face, self.fallback)
        if align != "left":
            x -= width / (2 if align == "centre" else 1)
        self.marks.append(f"BT {rgb(colour)} rg 1 0 0 -1 {figures((x, y))} Tm{shown} ET")

    def texts(
        self,
        at: XY,
        places: Sequence[Whole],
        lines: Sequence[str],
        size: float,
        face: Face,
        colour: Colour,
    ) -> None:
        """A line for each place, which starts `at` so far from it."""
        font = _line("", size, face, self.fallback)[1].partition("(")[0]
        shown = {each: _within(font, each, size, face, self.fallback) for each in set(lines)}
        steps = _steps([(x, -y) for x, y in places])
        text = " ".join([f"{by} Td{shown[each]}" for by, each in zip(steps, lines, strict=True)])
        self.marks.append(f"BT {rgb(colour)} rg 1 0 0 -1 {figures(at)} Tm{font} {text} ET")

    def measure(self, words: str, size: float = SMALL, face: Face = "regular") -> float:
        return typeface(face, self.fallback).width(words, size)

    def fit(self, words: str, room: float, size: float = SMALL, face: Face = "regular") -> str:
        return typeface(face, self.fallback).fit(words, size, room)

    def wrap(
        self, words: str, room: float, size: float = SMALL, face: Face = "regular"
    ) -> list[str]:
        return typeface(face, self.fallback).wrap(words, size, room)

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

    def same_rects(
        self,
        box: Box,
        places: Sequence[Whole],
        fill: Colour | None,
        stroke: Colour | None,
        width: float,
    ) -> None:
        """The box, with its 0,0 at each place."""
        look, operator = _look(fill, stroke, width)
        one = f" cm 0 0 {figures(box[2:])} re {operator} "
        copies = f"{one}1 0 0 1 ".join(_steps(places))
        self.marks.append(f"q {look} 1 0 0 1 {figures(box[:2])} cm 1 0 0 1 {copies}{one}Q")

    def line(self, start: XY, end: XY, stroke: Colour, width: float = 0.5) -> None:
        self.lines([(start, end)], stroke, width)

    def lines(self, lines: Iterable[tuple[XY, XY]], stroke: Colour, width: float) -> None:
        path = " ".join([f"{figures(start)} m {figures(end)} l" for start, end in lines])
        self.paint(path, None, stroke, width)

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
        look, operator = _look(fill, stroke, width)
        mark = f"{look} {path} {operator}"
        self.marks.append(f"q [{dash:.2f} {dash + width:.2f}] 0 d {mark} Q" if dash else mark)

    @contextmanager
    def moved(self, x: float, y: float, scale: float = 1) -> Iterator["Pen"]:
        """Within this, 0,0 stands at x,y."""
        self.marks.append(f"q {scale:.4f} 0 0 {scale:.4f} {x:.2f} {y:.2f} cm")
        yield self
        self.marks.append("Q")

    def blank(self) -> "Pen":
        """A pen for a drawing that is to be stamped many times in this document."""
        return Pen(self.fallback)

    def stamp(self, drawing: "Pen", places: Sequence[XY], scale: float = 1) -> None:
        start = "q 1 0 0 1 " if scale == 1 else f"q {scale:.4f} 0 0 {scale:.4f} "
        if len(places) == 1:  # it may be a whole map, which is not worth copying
            self.marks += f"{start}{figures(places[0])} cm", *drawing.marks, "Q"
            return
        if not places:
            return
        if scale == 1 and isinstance(sum(chain.from_iterable(places)), int):
            moves = start + f" cm{COPY}1 0 0 1 ".join(_steps(places))
        else:
            moves = start + f" cm{COPY}Q {start}".join(map(figures, places))
        marks = " ".join(drawing.marks)
        if len(marks) * (len(places) - 1) > _WORTH_A_FORM and STAMP not in marks:
            self.marks.append(STAMP.join(["", marks, f"{moves} cm", "Q"]))
        else:
            self.marks.append(f"{moves} cm{COPY}Q".replace(COPY, f" {marks}\n"))
