"""The signs on a map, drawn for a province of `UNIT` points square. Shapes tell them apart."""

from collections.abc import Iterable, Sequence
from math import cos, hypot, pi, sin
from typing import NamedTuple

from legends.pdf.kit.pen import Pen, Point
from legends.pdf.kit.style import BLACK, GREY, INK, NAVY, RED, WHITE, Colour, bold, quiet
from legends.present.scene import Relation, Way
from legends.world.rules.rule_set import Rules

UNIT = 30.0
WATER, ROAD = "#2a6496", "#5c4326"
TAG_HEIGHT = 7.0
_TAG_SIZE = 5.6

Segment = Sequence[Point]


class Look(NamedTuple):
    paper: Colour
    tone: Colour  # on a map too small for signs: no two of these are the same grey
    ink: Colour
    sign: str = ""  # a PDF path, some 10 points across, about 0,0
    solid: bool = False


_LOOKS = {
    "sea": Look(
        "#c3dcee", "#c3e0f7", "#4f84b0", "-5 0 m -3.3 -2.4 -1.7 -2.4 0 0 c 1.7 2.4 3.3 2.4 5 0 c"
    ),
    "plains": Look("#f5f3d6", "#a5b865", "#8f9450", "-1 1 m -1.6 -1 l 1 1 m 1.6 -1 l"),
    "desert": Look(
        "#f7e3ab", "#e6bf62", "#94702a",
        " ".join(f"{at} 1.3 1.3 re" for at in ("-4 -2", "0 -2.5", "3.5 -1.5", "-2 1.5", "2 2")),
        True,
    ),
    "forest": Look(
        "#bfdba6", "#478540", "#35683a",
        "-2.4 -4 m 0 1.6 l -2 1.6 l -2 3 l -2.8 3 l -2.8 1.6 l -4.8 1.6 l h "
        "2.6 -3 m 5 2.6 l 3 2.6 l 3 4 l 2.2 4 l 2.2 2.6 l 0.2 2.6 l h", True,
    ),
    "tundra": Look(
        "#edf1f2", "#f4f4f0", "#66777f", "0 -3 m 0 3 l -2.6 -1.5 m 2.6 1.5 l -2.6 1.5 m 2.6 -1.5 l"
    ),
    "hills": Look(
        "#e3d0a2", "#ab8548", "#7d5f2c",
        "-5 1.5 m -4 -3.5 0.5 -3.5 1.5 1.5 c 1 -0.6 m 2.5 -2 4.6 -1 5 2.5 c",
    ),
    "swamp": Look(
        "#b7cdbd", "#315e5a", "#335c50",
        "-4.5 2 m 4.5 2 l -2 3.8 m 2 3.8 l 0 2 m 0 -3 l -1.5 2 m -3 -2 l 1.5 2 m 3 -2 l",
    ),
    "mountains": Look(
        "#c9bdb3", "#3f302b", "#4d3f38",
        "-5.5 3.5 m -1.5 -4 l 2.5 3.5 l 1.2 0.6 m 3 -2 l 5.8 3.5 l -1.5 -4 m -0.8 1.5 l",
    ),
}  # fmt: skip
_OTHER_LAND = Look("#e9dcea", "#a58aa8", "#5d4660")
_FILLS: dict[Relation, Colour] = {"own": INK, "ally": "#a9b6c9", "other": WHITE, "neutral": WHITE}


def look(name: str, rules: Rules) -> Look:
    """A terrain that the GM added has no sign, and shows its letter."""
    water = rules.terrain[name].water
    if name in _LOOKS and water == (name == "sea"):
        return _LOOKS[name]
    return _LOOKS["sea"]._replace(sign="") if water else _OTHER_LAND


def ground(pen: Pen, name: str, rules: Rules) -> None:
    paper, _, ink, sign, solid = look(name, rules)
    pen.rect((0, 0, UNIT, UNIT), paper)
    for x, y in ((23, 6.5), (7.5, 19.5)):
        if not sign:
            pen.text(x, y + 3, rules.terrain[name].letter, 9, "bold", ink, "centre")
            continue
        with pen.moved(x, y):
            pen.paint(sign, ink if solid else None, None if solid else ink, 0.7)


def cost(pen: Pen, figure: str, paper: Colour, *, fresh: bool) -> float:
    """The move cost, in the top left corner. Gives the x at which it ends."""
    _, face, colour = bold(figure, BLACK) if fresh else quiet(figure)
    width = pen.measure(figure, 6.4, face)
    pen.rect((1, 1.2, width + 1, 6.4), paper)
    pen.text(1.6, 6.8, figure, 6.4, face, colour)
    return width + 2


def anchor(pen: Pen, x: float, y: float) -> None:
    with pen.moved(x, y):
        path = "0 -2.4 m 0 2.4 l -1.1 -1.2 m 1.1 -1.2 l -2 0.7 m -1.5 3 1.5 3 2 0.7 c"
        pen.paint(path, None, NAVY, 0.6)


def enchantment(pen: Pen, x: float, y: float, *, raises: bool) -> None:
    tip = -2.4 if raises else 2.4
    pen.polygon(
        [(x - 2.6, y - tip), (x + 2.6, y - tip), (x, y + tip)], INK if raises else WHITE, INK
    )


def barrier(pen: Pen) -> None:
    near, far = 1.2, UNIT - 1.2
    pen.lines([[(near, near), (far, far)], [(near, far), (far, near)]], RED, 1.2)
    pen.rect((near, near, far - near, far - near), None, RED, 1.8)


def town(pen: Pen, relation: Relation) -> None:
    """A keep; another player's flies a flag."""
    with pen.moved(15, 14):
        if relation == "other":
            pen.paint("0 -2 m 0 -8 l 4 -6.6 l 0 -5.2 l", RED, RED)
        keep = (
            "-4.5 3.5 m -4.5 -4 l -2.7 -4 l -2.7 -2.2 l -0.9 -2.2 l -0.9 -4 l 0.9 -4 l 0.9 -2.2 l "
            "2.7 -2.2 l 2.7 -4 l 4.5 -4 l 4.5 3.5 l h"
        )
        pen.paint(keep, None, WHITE, 2.2)
        pen.paint(keep, _FILLS[relation], RED if relation == "other" else INK, 0.8)


def dot(pen: Pen, relation: Relation, *, is_town: bool) -> None:
    """A town or force on a map too small for more, about 0,0."""
    edge = RED if relation == "other" else WHITE if relation == "own" else INK
    if is_town:
        pen.rect((-1.9, -1.9, 3.8, 3.8), _FILLS[relation], edge, 1 if relation == "other" else 0.5)
    else:
        pen.polygon([(0, -2.2), (2, 0), (0, 2.2), (-2, 0)], _FILLS[relation], edge, 0.5)


def battle(pen: Pen) -> None:
    reaches = [(step * pi / 8, 3 if step % 2 else 5.5) for step in range(16)]
    star = [(24 + reach * cos(turn), 15 + reach * sin(turn)) for turn, reach in reaches]
    pen.polygon(star, "#ffd54a", RED, 0.8)


def tag_width(pen: Pen, words: str) -> float:
    return pen.measure(words, _TAG_SIZE, "bold") + 2.4


def tag(pen: Pen, x: float, y: float, words: str, relation: Relation, *, more: bool) -> None:
    """A force's label, with another behind it if more stand there."""
    width, own = tag_width(pen, words), relation == "own"
    edge = RED if relation == "other" else WHITE if own else INK
    for shift in (1.7, 0) if more else (0,):
        left, top, bottom = x + shift, y + shift, y + shift + TAG_HEIGHT
        if relation == "other":  # pointed, as a rival's must stand out without colour
            right, level = left + width, top + TAG_HEIGHT / 2
            east = [(right - 0.5, top), (right + 2, level), (right - 0.5, bottom)]
            west = [(left + 0.5, bottom), (left - 2, level), (left + 0.5, top)]
            pen.polygon([*east, *west], WHITE, edge, 0.9)
        else:
            pen.rect((left, top, width, TAG_HEIGHT), _FILLS[relation], edge, 0.4)
    pen.text(x + 1.2, y + 5.5, words, _TAG_SIZE, "bold", WHITE if own else BLACK)


def roads(pen: Pen, segments: list[Segment]) -> None:
    pen.lines(segments, ROAD, 2.6)
    pen.lines(segments, "#fffaf0", 1.4)


def rivers(pen: Pen, segments: Iterable[Segment]) -> None:
    path = []
    for (x, y), (i, j) in segments:
        # Two bends in each stretch, so that a river is never taken for a road or a route.
        u, v = (i - x) / 2, (j - y) / 2
        for a, b in ((x, y), (x + u, y + v)):
            path.append(
                f"{a:.1f} {b:.1f} m {a + u * 0.4 - v * 0.45:.1f} {b + v * 0.4 + u * 0.45:.1f} "
                f"{a + u * 0.6 + v * 0.45:.1f} {b + v * 0.6 - u * 0.45:.1f} "
                f"{a + u:.1f} {b + v:.1f} c"
            )
    pen.paint(" ".join(path), None, WATER, 1.3)


def shores(pen: Pen, segments: Iterable[Segment]) -> None:
    pen.lines(segments, NAVY, 1.1)


def route(pen: Pen, way: Way, segments: list[Segment]) -> None:
    colour = GREY if way == "ahead" else "#7a1414"
    pen.lines(segments, WHITE, 2.6)
    pen.lines(segments, colour, 1.3, {"ground": 0, "air": 3, "ahead": 0.8}[way])
    heads = []
    for (x, y), (i, j) in segments:
        length = hypot(i - x, j - y)
        u, v = (i - x) / length, (j - y) / length
        # Clear of what stands in a province: on the border, or diagonally past the move cost.
        back = 8 if u and v else length / 2 + 2
        a, b = i - u * back, j - v * back
        heads.append(
            f"{a + u * 5:.1f} {b + v * 5:.1f} m {a - v * 2.5:.1f} {b + u * 2.5:.1f} l "
            f"{a + v * 2.5:.1f} {b - u * 2.5:.1f} l h"
        )
    pen.paint(" ".join(heads), WHITE if way == "ahead" else colour, colour, 0.6)
