"""A large part of the map as small shapes: terrain as flat tones, towns and forces as dots."""

import re
from collections import defaultdict
from collections.abc import Iterator

from legends.present.map import signs
from legends.present.map.scene import Relation, Scene
from legends.present.map.windows import Window
from legends.present.shapes import RED, XY, Box, Boxes, Group, Shape
from legends.world.map import UNKNOWN
from legends.world.places import Place

_RUN = re.compile(r"(.)\1*", re.DOTALL)
_FINEST = 1.2  # points; provinces smaller than this are sampled


def overview(scene: Scene, window: Window, cell: float) -> Iterator[Shape]:
    yield _terrain(scene, window, cell)

    def centre(place: Place) -> XY:
        return (place[0] - window.west + 0.5) * cell, (place[1] - window.north + 0.5) * cell

    if scene.atlas is None and cell >= _FINEST:
        world_map, size = scene.world.map, max(1, cell * 0.35)
        for places, colour in (
            (world_map.rivers, signs.WATER),
            (world_map.roads, signs.ROAD),
            (world_map.barriers, RED),
        ):
            spots = map(centre, window.among(places))
            yield Boxes([(x - size / 2, y - size / 2, size, size) for x, y in spots], colour)
    dots: dict[tuple[bool, Relation], dict[Place, None]] = defaultdict(dict)
    for place in window.among(scene.forces):
        for force in scene.forces[place]:
            dots[False, scene.relation(force.owner)][place] = None
    for place, town in scene.towns:
        if window.holds(place):
            dots[True, scene.relation(town.owner)][place] = None
    # The reader's own come last, and so lie on top.
    for is_town, relation in sorted(dots, key=lambda key: (key[1] == "own", key)):
        dot, scale = signs.dot(relation, is_town=is_town), min(1.3, max(0.6, cell / 4))
        yield Group([dot], list(map(centre, dots[is_town, relation])), scale)


def _terrain(scene: Scene, window: Window, cell: float) -> Shape:
    stride = 1 if cell >= _FINEST else int(_FINEST / cell) + 1
    runs: dict[str, list[Box]] = defaultdict(list)
    for y, row in enumerate(scene.letters(window)[::stride]):
        for run in _RUN.finditer(row[::stride]):
            start, end = run.span()
            runs[run[1]].append((start, y, end - start, 1))
    runs.pop(UNKNOWN, None)
    names = scene.rules.terrain_names
    tones = [Boxes(boxes, signs.look(names[key], scene.rules).tone) for key, boxes in runs.items()]
    edge = (0, 0, window.width / stride, window.height / stride)
    return Group(tones, scale=cell * stride, clip=edge)
