"""The signs on a map, for a province that is `UNIT` square. Their shapes tell them apart."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from math import cos, hypot, pi, sin
from typing import NamedTuple

from legends.present.map.scene import Relation, Way
from legends.present.shapes import (
    BLACK,
    GREY,
    INK,
    NAVY,
    RED,
    WHITE,
    XY,
    Boxes,
    Colour,
    Group,
    Label,
    Shape,
    Trace,
    lines,
    polygon,
)  # fmt: skip
from legends.world.rules.rule_set import Rules

UNIT = 30
WATER, ROAD = "#2a6496", "#5c4326"
COST_SIZE, TAG_SIZE, TAG_HEIGHT = 6.4, 5.6, 6.1

Segment = Sequence[XY]


class Look(NamedTuple):
    paper: Colour
    tone: Colour  # on a map too small for signs: no two of these are the same grey
    ink: Colour
    sign: str = ""  # a path some 10 units across, about 0,0
    solid: bool = False


_SAND = "".join(
    polygon([(x, y), (x + 1.3, y), (x + 1.3, y + 1.3), (x, y + 1.3)])
    for x, y in ((-4, -2), (0, -2.5), (3.5, -1.5), (-2, 1.5), (2, 2))
)
# In grey, the sea is far darker than any land.
_LOOKS = {
    "sea": Look("#6fa8d6", "#1c4478", WHITE,
                "M-5 0C-3.3 -2.4 -1.7 -2.4 0 0C1.7 2.4 3.3 2.4 5 0"),
    "plains": Look("#f8f6dc", "#d0db95", "#8f9450", "M-1 1L-1.6 -1M1 1L1.6 -1"),
    "desert": Look("#fcebb8", "#fae3a0", "#94702a", _SAND, True),
    "forest": Look("#d3eabd", "#7fc070", "#35683a",
                   "M-2.4 -4L0 1.6L-2 1.6L-2 3L-2.8 3L-2.8 1.6L-4.8 1.6Z"
                   "M2.6 -3L5 2.6L3 2.6L3 4L2.2 4L2.2 2.6L0.2 2.6Z", True),
    "tundra": Look("#f1f4f5", "#f7f7f4", "#66777f",
                   "M0 -3L0 3M-2.6 -1.5L2.6 1.5M-2.6 1.5L2.6 -1.5"),
    "hills": Look("#f0dfb6", "#d9b475", "#7d5f2c",
                  "M-5 1.5C-4 -3.5 0.5 -3.5 1.5 1.5M1 -0.6C2.5 -2 4.6 -1 5 2.5"),
    "swamp": Look("#d2e4d7", "#6aa096", "#335c50",
                  "M-4.5 2L4.5 2M-2 3.8L2 3.8M0 2L0 -3M-1.5 2L-3 -2M1.5 2L3 -2"),
    "mountains": Look("#e2d9d1", "#857470", "#4d3f38",
                      "M-5.5 3.5L-1.5 -4L2.5 3.5M1.2 0.6L3 -2L5.8 3.5M-1.5 -4L-0.8 1.5"),
}  # fmt: skip
# For the terrains that a GM adds. The counts share no factor, so 35 of them differ.
_OTHER_LANDS = (
    Look("#e9dcea", "#a58aa8", "#5d4660"),
    Look("#f6d9cf", "#c98f7a", "#80422c"),
    Look("#d9e0f0", "#8f9cc0", "#3f4c78"),
    Look("#e4e4c4", "#a3a368", "#5c5c26"),
    Look("#d0ece8", "#74b5ac", "#245f57"),
)
_OTHER_SIGNS = (
    "M0 -3.5L3.5 0L0 3.5L-3.5 0Z",
    "M-3.5 0L3.5 0M0 -3.5L0 3.5",
    "M-2.8 -2.8L2.8 -2.8L2.8 2.8L-2.8 2.8Z",
    "M-4.5 2L-2.2 -2L0 2L2.2 -2L4.5 2",
    "M-3 0C-3 -4 3 -4 3 0C3 4 -3 4 -3 0Z",
    "M-3 -3L-3 3M0 -3L0 3M3 -3L3 3",
    "M-4 -1.5L4 -1.5M-4 1.5L4 1.5",
)
_FILLS: dict[Relation, Colour] = {"own": INK, "ally": "#a9b6c9", "other": WHITE, "neutral": WHITE}
_EDGES: dict[Relation, Colour] = {"own": WHITE, "ally": INK, "other": RED, "neutral": INK}
_KEEP = (
    "M-4.5 3.5L-4.5 -4L-2.7 -4L-2.7 -2.2L-0.9 -2.2L-0.9 -4L0.9 -4L0.9 -2.2L2.7 -2.2L2.7 -4"
    "L4.5 -4L4.5 3.5Z"
)
_RAYS = [(step * pi / 8, 3 if step % 2 else 5.5) for step in range(16)]

# These three stand about 0,0, and the others within a province.
ANCHOR = Trace("M0 -2.4L0 2.4M-1.1 -1.2L1.1 -1.2M-2 0.7C-1.5 3 1.5 3 2 0.7", None, NAVY, 0.6)
EASED = Trace("M-2.6 -2.4L2.6 -2.4L0 2.4Z", WHITE, INK)
HINDERED = Trace("M-2.6 2.4L2.6 2.4L0 -2.4Z", INK, INK)
BARRIER: tuple[Shape, ...] = (
    Trace("M1.2 1.2L28.8 28.8M1.2 28.8L28.8 1.2", None, RED, 1.2),
    Boxes([(1.2, 1.2, 27.6, 27.6)], None, RED, 1.8),
)
GUARD: dict[bool, tuple[Shape, ...]] = {  # a broken frame, by whether the guard is a foe's
    threat: (Trace(polygon([(0.9, 0.9), (29.1, 0.9), (29.1, 29.1), (0.9, 29.1)]), None, *pen),)
    for threat, pen in ((True, (RED, 1.7, 3)), (False, (INK, 0.9, 1.5)))
}
LAIR: tuple[Shape, ...] = (  # a cave's mouth, with eyes in it
    Trace("M8.5 18C8.5 4.5 21.5 4.5 21.5 18Z", "#4a2160", WHITE, 0.8),
    Trace("M11.4 12.2L14.2 13.6L12 14.6ZM18.6 12.2L15.8 13.6L18 14.6Z", "#ffd54a"),
)
_STAR = polygon([(24 + ray * cos(turn), 15 + ray * sin(turn)) for turn, ray in _RAYS])
BATTLE: tuple[Shape, ...] = (Trace(_STAR, "#ffd54a", RED, 0.8),)


def look(name: str, rules: Rules) -> Look:
    added = [
        n for n, each in rules.terrain.items() if n not in _LOOKS or each.water != (n == "sea")
    ]
    if name not in added:
        return _LOOKS[name]
    index = added.index(name)
    ground = _LOOKS["sea"] if rules.terrain[name].water else _OTHER_LANDS[index % len(_OTHER_LANDS)]
    return ground._replace(sign=_OTHER_SIGNS[index % len(_OTHER_SIGNS)])


def ground(name: str, rules: Rules) -> list[Shape]:
    paper, _, ink, path, solid = look(name, rules)
    sign = Trace(path, ink) if solid else Trace(path, None, ink, 0.7)
    return [Boxes([(0, 0, UNIT, UNIT)], paper), Group([sign], [(23, 6.5), (7.5, 19.5)])]


def figure_width(figure: str, size: float) -> float:
    """Digits are all of one width, so no font needs asking."""
    return (0.572 * len(figure) - 0.3 * figure.count(".")) * size


def cost_paper(width: float, paper: Colour) -> Shape:
    """It hides what runs under a move cost, in the top left corner."""
    return Boxes([(1, 1.2, width + 1, 6.4)], paper)


def cost_figure(*, fresh: bool) -> Shape:
    return Label((1.6, 6.8), "", COST_SIZE, BLACK if fresh else INK, bold=fresh)


def cost_signs(width: float, coast: bool, eased: bool, hindered: bool) -> list[Shape]:
    """After a move cost stands a coast's anchor, and under it spells."""
    return [
        *[Group([ANCHOR], [(width + 5, 4.4)])] * coast,
        *[Group([EASED], [(4.4, 11.4)])] * eased,
        *[Group([HINDERED], [(8 if eased else 4.4, 11.4)])] * hindered,
    ]


@cache
def town(relation: Relation) -> tuple[Shape, ...]:
    """A keep. A rival's flies a flag."""
    rival = relation == "other"
    flag = [Trace("M0 -2L0 -8L4 -6.6L0 -5.2", RED, RED)] if rival else []
    keep = Trace(_KEEP, _FILLS[relation], RED if rival else INK, 0.8)
    return (Group([*flag, Trace(_KEEP, None, WHITE, 2.2), keep], [(15, 14)]),)


def dot(relation: Relation, *, is_town: bool) -> Shape:
    """A town or force on a map too small for more, about 0,0."""
    fill, edge = _FILLS[relation], _EDGES[relation]
    if is_town:
        return Boxes([(-1.9, -1.9, 3.8, 3.8)], fill, edge, 1 if relation == "other" else 0.5)
    return Trace("M0 -2.2L2 0L0 2.2L-2 0Z", fill, edge)


def tag_width(letters: int) -> float:
    return figure_width("0" * letters, TAG_SIZE) + 2.4


@lru_cache(maxsize=256)
def plate(letters: int, relation: Relation, more: bool) -> tuple[Shape, ...]:
    """Of a force's tag, with another behind it if more stand there."""
    width, edge = tag_width(letters), _EDGES[relation]
    shapes: list[Shape] = []
    for left in (1.7, 0) if more else (0,):
        top, bottom = left, left + TAG_HEIGHT
        if relation == "other":  # pointed, as a rival's must stand out without colour
            right, level = left + width, top + TAG_HEIGHT / 2
            east = [(right - 0.5, top), (right + 2, level), (right - 0.5, bottom)]
            west = [(left + 0.5, bottom), (left - 2, level), (left + 0.5, top)]
            shapes.append(Trace(polygon([*east, *west]), WHITE, edge, 0.9))
        else:
            shapes.append(Boxes([(left, top, width, TAG_HEIGHT)], _FILLS[relation], edge, 0.4))
    return tuple(shapes)


@cache
def tag_words(relation: Relation, words: str = "") -> Shape:
    """For a plate whose top left corner is 0,0."""
    return Label((1.2, 5.1), words, TAG_SIZE, WHITE if relation == "own" else BLACK, "left", True)


def roads(segments: Iterable[Segment]) -> list[Shape]:
    path = lines(segments)
    return [Trace(path, None, ROAD, 2.6), Trace(path, None, "#fffaf0", 1.4)]


def rivers(segments: Iterable[Segment]) -> Shape:
    path = []
    for (x, y), (i, j) in segments:
        # Two bends in each stretch, so that a river is never taken for a road or a route.
        u, v = (i - x) / 2, (j - y) / 2
        for a, b in ((x, y), (x + u, y + v)):
            path.append(
                f"M{a:.1f} {b:.1f}C{a + u * 0.4 - v * 0.45:.1f} {b + v * 0.4 + u * 0.45:.1f} "
                f"{a + u * 0.6 + v * 0.45:.1f} {b + v * 0.6 - u * 0.45:.1f} {a + u:.1f} {b + v:.1f}"
            )
    return Trace("".join(path), None, WATER, 1.3)


def shores(segments: Iterable[Segment]) -> Shape:
    return Trace(lines(segments), None, NAVY, 1.1)


@lru_cache(maxsize=256)
def _arrowhead(east: float, south: float, fill: Colour, edge: Colour) -> tuple[Shape, ...]:
    """For a step that ends at 0,0."""
    length = hypot(east, south)
    u, v = east / length, south / length
    # Clear of what stands in a province: on the border, or diagonally past the move cost.
    back = 8 if u and v else length / 2 + 2
    a, b = -u * back, -v * back
    corners = (a + u * 5, b + v * 5), (a - v * 2.5, b + u * 2.5), (a + v * 2.5, b - u * 2.5)
    return (Trace(polygon([(round(x, 1), round(y, 1)) for x, y in corners]), fill, edge, 0.6),)


def route(way: Way, segments: Sequence[Segment]) -> list[Shape]:
    colour, path = {"ahead": GREY, "trade": "#0d6b3a"}.get(way, "#7a1414"), lines(segments)
    fill = WHITE if way == "ahead" else colour
    ends: dict[XY, list[XY]] = defaultdict(list)
    for (x, y), end in segments:
        ends[end[0] - x, end[1] - y].append(end)
    return [
        Trace(path, None, WHITE, 2.6),
        Trace(path, None, colour, 1.3, {"ground": 0, "air": 3, "ahead": 0.8, "trade": 5}[way]),
        *(Group(_arrowhead(*step, fill, colour), places) for step, places in ends.items()),
    ]
