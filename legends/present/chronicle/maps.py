"""A sign for each side, and the whole world as a small map."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from math import ceil

from legends.engine.record import TurnRecord
from legends.present.map.signs import BATTLE
from legends.present.shapes import GREY, INK, WHITE, XY, Box, Boxes, Colour, Group, Shape, Trace
from legends.world.places import Place
from legends.world.world import NOBODY, Side, World

_SQUARES = 100  # the most that a map's longer side is cut into
_COLOURS = ("#a01c1c", "#1d3557", "#0d6b3a", "#b86e00", "#6a2c91", "#00838f", "#c2327f")
_OUTLINES = (
    "M-2 -2L2 -2L2 2L-2 2Z",
    "M0 -2.7L2.6 2L-2.6 2Z",
    "M0 -2.7L2.7 0L0 2.7L-2.7 0Z",
    "M0 2.7L2.6 -2L-2.6 -2Z",
    "M-2.3 -2.3L2.3 -2.3L-2.3 2.3L2.3 2.3Z",
    "M-2.3 -2.3L-2.3 2.3L2.3 -2.3L2.3 2.3Z",
    "M-2 -2.6L2.7 0L-2 2.6Z",
    "M2 -2.6L-2.7 0L2 2.6Z",
)
_UNOWNED = Boxes([(-0.9, -0.9, 1.8, 1.8)], GREY)


def colour(number: int) -> Colour:
    return _COLOURS[number % len(_COLOURS)]


@cache
def sign(number: int) -> Shape:
    """About 0,0. The first 16 differ without their colours, and the first 112 with them."""
    is_hollow, outline = divmod(number % (2 * len(_OUTLINES)), len(_OUTLINES))
    if is_hollow:
        return Trace(_OUTLINES[outline], WHITE, colour(number), 0.7)
    return Trace(_OUTLINES[outline], colour(number))


def extent(world: World, longest: float) -> XY:
    """The width and height of a map whose longer side is so long."""
    cell = longest / max(world.map.width, world.map.height)
    return world.map.width * cell, world.map.height * cell


def small_map(record: TurnRecord, number: Callable[[Side], int], longest: float) -> Iterator[Shape]:
    world = record.world
    most = max(world.map.width, world.map.height)
    stride, cell = ceil(most / _SQUARES), longest / most
    whole = 0, 0, *extent(world, longest)
    wet = {each.letter for each in record.rules.terrain.values() if each.water}
    sea: list[Box] = []
    for y, row in enumerate(world.map.rows[::stride]):
        marked = "".join("~" if letter in wet else " " for letter in row[::stride])
        sea += [(run.start(), y, len(run[0]), 1) for run in re.finditer("~+", marked)]
    yield Boxes([whole], "#f8f6dc")
    if sea:
        yield Group([Boxes(sea, "#c4dcef")], scale=cell * stride)
    yield Boxes([whole], None, INK, 0.4)

    def centre(place: Place) -> XY:
        x, y = (round(((each - 1) // stride * stride + 0.5) * cell, 1) for each in place)
        return x, y

    size = min(1.5, max(0.8, cell / 3.5))
    if fought := sorted({centre(each.place) for each in record.events.battles}):
        yield Group([Group(BATTLE, [(-24, -15)])], fought, 0.75 * size)
    shown: dict[XY, tuple[bool, int]] = {}  # one sign in a square: a town's, or the largest force's
    for force in sorted(world.forces.values(), key=lambda each: (each.is_town, each.heads)):
        if force.owner != NOBODY:
            shown[centre(force.place)] = force.is_town, number(world.side(force.owner))
        elif force.is_town:
            shown[centre(force.place)] = True, -1
    spots: dict[tuple[bool, int], list[XY]] = defaultdict(list)
    for spot, kind in sorted(shown.items()):
        spots[kind].append(spot)
    for (is_town, side), places in sorted(spots.items()):
        yield Group([sign(side) if side >= 0 else _UNOWNED], places, size * (1 if is_town else 0.5))
