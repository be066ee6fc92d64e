"""Draws a large part of the map small: terrain as flat tones, towns and forces as dots."""

import re
from collections import defaultdict

from legends.pdf.kit.pen import Pen, Point
from legends.pdf.kit.style import BLACK, RED, WHITE
from legends.pdf.map import symbols
from legends.present.map_windows import Window
from legends.present.scene import Relation, Scene
from legends.world.map import UNKNOWN
from legends.world.places import Place

_RUN = re.compile(r"(.)\1*", re.DOTALL)
_FINEST = 1.2  # points; provinces smaller than this are sampled


def draw_overview(pen: Pen, chart: Scene, window: Window, cell: float) -> None:
    _terrain(pen, chart, window, cell)

    def centre(place: Place) -> Point:
        return (place[0] - window.west + 0.5) * cell, (place[1] - window.north + 0.5) * cell

    if chart.atlas is None and cell >= _FINEST:
        world_map, size = chart.world.map, max(1, cell * 0.35)
        for places, colour in (
            (world_map.rivers, symbols.WATER),
            (world_map.roads, symbols.ROAD),
            (world_map.barriers, RED),
        ):
            spots = map(centre, sorted(filter(window.holds, places)))
            pen.rects([(x - size / 2, y - size / 2, size, size) for x, y in spots], colour)
    dots: dict[tuple[bool, Relation], dict[Place, None]] = defaultdict(dict)
    for place, forces in chart.forces.items():
        if window.holds(place):
            for force in forces:
                dots[False, chart.relation(force.owner)][place] = None
    for place, town in chart.towns:
        if window.holds(place):
            dots[True, chart.relation(town.owner)][place] = None
    # The reader's own come last, and so lie on top.
    for is_town, relation in sorted(dots, key=lambda key: (key[1] == "own", key)):
        symbols.dot(dot := pen.blank(), relation, is_town=is_town)
        pen.stamp(dot, map(centre, dots[is_town, relation]), min(1.3, max(0.6, cell / 4)))


def mark_panels(pen: Pen, whole: Window, cell: float, panels: list[Window]) -> None:
    """Frames and numbers the parts that are drawn larger."""
    for number, panel in enumerate(panels, 1):
        x, y = (panel.west - whole.west) * cell, (panel.north - whole.north) * cell
        pen.rect((x, y, panel.width * cell, panel.height * cell), None, BLACK, 0.6)
        width = pen.measure(str(number), 6.5, "bold") + 3
        top = y if panel.height * cell > 24 else y - 8  # beside a frame that it would hide
        pen.rect((x, top, width, 8), WHITE, BLACK, 0.6)
        pen.text(x + 1.5, top + 6.3, str(number), 6.5, "bold")


def _terrain(pen: Pen, chart: Scene, window: Window, cell: float) -> None:
    stride = 1 if cell >= _FINEST else int(_FINEST / cell) + 1
    runs: dict[str, list[str]] = defaultdict(list)
    for y, row in enumerate(chart.letters(window)[::stride]):
        for run in _RUN.finditer(row[::stride]):
            start, end = run.span()
            runs[run[1]].append(f"{start} {y} {end - start} 1 re")
    runs.pop(UNKNOWN, None)
    box = (0, 0, window.width * cell, window.height * cell)
    with pen.clipped(box), pen.moved(0, 0, cell * stride):
        for letter, path in runs.items():
            tone = symbols.look(chart.rules.terrain_names[letter], chart.rules).tone
            pen.paint(" ".join(path), tone)
