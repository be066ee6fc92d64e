"""The frame of a map panel, with its coordinates."""

from collections.abc import Iterator
from contextlib import contextmanager

from legends.pdf.kit.pen import Pen
from legends.pdf.kit.style import BLACK, GREY
from legends.present.map_windows import Window
from legends.present.scene import Scene

LEFT, TOP = 17.0, 11.0  # room for the coordinates


@contextmanager
def framed(pen: Pen, chart: Scene, window: Window, cell: float, left: float) -> Iterator[None]:
    """Coordinates and a frame around whatever is drawn within."""
    right, bottom = window.width * cell, window.height * cell
    with pen.moved(left + LEFT, TOP):
        every = next(step for step in (1, 2, 5, 10, 20, 50, 100) if step * cell >= 15)
        for x in range(window.west, window.east + 1):
            if x % every == 0:
                pen.text(
                    (x - window.west + 0.5) * cell, -3.5, str(x), 7, colour=GREY, align="centre"
                )
        for y in range(window.north, window.south + 1):
            if y % every == 0:
                level = (y - window.north + 0.5) * cell + 2.5
                pen.text(-3.5, level, str(y), 7, colour=GREY, align="right")
        yield
        pen.rect((0, 0, right, bottom), None, GREY, 0.8)
        world_map = chart.world.map
        edges = (
            (window.west == 1, [(-0.8, 0.0), (-0.8, bottom)]),
            (window.north == 1, [(0.0, -0.8), (right, -0.8)]),
            (window.east == world_map.width, [(right + 0.8, 0.0), (right + 0.8, bottom)]),
            (window.south == world_map.height, [(0.0, bottom + 0.8), (right, bottom + 0.8)]),
        )
        pen.lines([line for is_edge, line in edges if is_edge], BLACK, 2)
