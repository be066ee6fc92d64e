"""The frame of a map panel, with its coordinates."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from legends.pdf.kit.lettering import Letterings
from legends.pdf.kit.pen import Pen
from legends.pdf.kit.style import BLACK, GREY, WHITE
from legends.present.map.scene import Scene
from legends.present.map.windows import Window

LEFT, TOP = 16.0, 10.0  # room for the coordinates


@contextmanager
def framed(pen: Pen, scene: Scene, window: Window, cell: float, left: float) -> Iterator[None]:
    """Coordinates and a frame around whatever is drawn within."""
    right, bottom = window.width * cell, window.height * cell
    with pen.moved(left + LEFT, TOP):
        pen.marks.append(_coordinates(pen.letterings.fallback, window, cell))
        yield
        pen.rect((0, 0, right, bottom), None, GREY, 0.8)
        world_map = scene.world.map
        edges = (
            (window.west == 1, [(-0.8, 0.0), (-0.8, bottom)]),
            (window.north == 1, [(0.0, -0.8), (right, -0.8)]),
            (window.east == world_map.width, [(right + 0.8, 0.0), (right + 0.8, bottom)]),
            (window.south == world_map.height, [(0.0, bottom + 0.8), (right, bottom + 0.8)]),
        )
        pen.lines([line for is_edge, line in edges if is_edge], BLACK, 2)


@lru_cache(maxsize=32)  # allies have the same
def _coordinates(fallback: str | None, window: Window, cell: float) -> str:
    pen = Pen(Letterings(fallback))
    every = next(step for step in (1, 2, 5, 10, 20, 50, 100) if step * cell >= 15)
    for x in range(window.west, window.east + 1):
        if x % every == 0:
            pen.text((x - window.west + 0.5) * cell, -3.5, str(x), 7, colour=GREY, align="centre")
    for y in range(window.north, window.south + 1):
        if y % every == 0:
            level = (y - window.north + 0.5) * cell + 2.5
            pen.text(-3.5, level, str(y), 7, colour=GREY, align="right")
    return " ".join(pen.marks)


def mark_panels(pen: Pen, whole: Window, cell: float, panels: list[Window]) -> None:
    """Frames and numbers the parts that are drawn larger."""
    for number, panel in enumerate(panels, 1):
        x, y = (panel.west - whole.west) * cell, (panel.north - whole.north) * cell
        pen.rect((x, y, panel.width * cell, panel.height * cell), None, BLACK, 0.6)
        width = pen.measure(str(number), 6.5, "bold") + 3
        top = y if panel.height * cell > 24 else y - 8  # beside a frame that it would hide
        pen.rect((x, top, width, 8), WHITE, BLACK, 0.6)
        pen.text(x + 1.5, top + 6.3, str(number), 6.5, "bold")
