"""Sets a map's panels on the page, each in its frame: small ones side by side, as on shelves."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache

from legends.pdf.kit.pen import Pen
from legends.pdf.kit.shapes import draw_shapes
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import BLACK, GREY, NAVY
from legends.pdf.map.legend import NARROWEST, Legend
from legends.present.map.apart import HEIGHT, numbered
from legends.present.map.overview import overview
from legends.present.map.panel import SIGNED, panel
from legends.present.map.scene import Scene
from legends.present.map.windows import Window

CAPTION, BETWEEN = 11.0, 5.0
LEFT, TOP = 16.0, 10.0  # room for the coordinates


@dataclass
class Shelves:
    """The key stands beside the first shelf that has room for it, or else under the last."""

    sheet: Sheet
    panels: list[Window]
    cell: float  # a province's side
    legend: Legend | None = None
    name: str = "Panel"
    captions: bool = True

    @cached_property
    def heights(self) -> list[float]:
        heights: list[float] = []
        for index, shelf in enumerate(self._shelves):
            under = index == len(self._shelves) - 1 and self._beside is None
            tall, key = self._height(shelf), self._key_height(self.sheet.width) if under else 0
            heights += filter(None, (tall, key)) if tall + key > self.sheet.height else [tall + key]
        return heights

    def pages_turned(self, room: float, heading: float = 0) -> int:
        """With so much room left on this one."""
        turned = 0
        for height in self.heights:
            if heading + height > room:
                turned += 1 + (heading + height > self.sheet.height)
                room = self.sheet.height
            room, heading = room - heading - height, 0
        return turned

    def draw(self, scene: Scene) -> None:
        sheet, number = self.sheet, 0
        for index, (shelf, wanted) in enumerate(zip(self._shelves, self.heights, strict=False)):
            sheet.need(wanted)
            pen, top = sheet.pen, sheet.y + CAPTION * self.captions
            left = 0.0 if self.captions or index == self._beside else self._spare(shelf) / 2
            for window in shelf:
                number += 1
                caption = f"{self.name} {number}: {window.label}"
                if self.captions or self.panels[1:]:
                    sheet.bookmark(caption, 1)
                if self.captions:
                    pen.text(left + LEFT, sheet.y + 8, caption, 7.5, "bold", NAVY)
                with pen.moved(0, top), framed(pen, scene, window, self.cell, left):
                    if self.cell >= SIGNED:
                        draw_shapes(pen, [panel(scene, window, self.cell)])
                    else:
                        draw_shapes(pen, overview(scene, window, self.cell))
                left += self._width(window) + BETWEEN
            if self.legend and index == self._beside:
                with pen.moved(left + 1, top + TOP):
                    self.legend.draw(pen, sheet.width - left - 1)
            sheet.y += self._height(shelf)
        if self.legend and self._beside is None:
            self.legend.draw_across(sheet)

    @cached_property
    def _shelves(self) -> list[list[Window]]:
        shelves: list[list[Window]] = []
        left = 0.0
        for window in self.panels:
            if self._width(window) > left:
                shelves.append([])
                left = self.sheet.width
            shelves[-1].append(window)
            left -= self._width(window) + BETWEEN
        return shelves

    @cached_property
    def _beside(self) -> int | None:
        for index, shelf in enumerate(self._shelves if self.legend else ()):
            room = self._spare(shelf) - BETWEEN - 1
            tall = max(window.height for window in shelf) * self.cell
            if room >= NARROWEST and self._key_height(room) <= tall:
                return index
        return None

    def _key_height(self, width: float) -> float:
        return self.legend.height(self.sheet.pen, width) if self.legend else 0

    def _spare(self, shelf: list[Window]) -> float:
        return self.sheet.width - sum(map(self._width, shelf)) - BETWEEN * (len(shelf) - 1)

    def _width(self, window: Window) -> float:
        return max(LEFT + window.width * self.cell, 112 * self.captions)

    def _height(self, shelf: list[Window]) -> float:
        tallest = max(window.height for window in shelf)
        return CAPTION * self.captions + TOP + tallest * self.cell + BETWEEN


@contextmanager
def framed(pen: Pen, scene: Scene, window: Window, cell: float, left: float) -> Iterator[None]:
    """Coordinates and a frame around whatever is drawn within."""
    right, bottom = window.width * cell, window.height * cell
    with pen.moved(left + LEFT, TOP):
        pen.marks.append(_coordinates(pen.fallback, window, cell))
        yield
        pen.rect((0, 0, right, bottom), None, GREY, 0.8)
        world_map = scene.world.map
        edges = (
            (window.west == 1, ((-0.8, 0.0), (-0.8, bottom))),
            (window.north == 1, ((0.0, -0.8), (right, -0.8))),
            (window.east == world_map.width, ((right + 0.8, 0.0), (right + 0.8, bottom))),
            (window.south == world_map.height, ((0.0, bottom + 0.8), (right, bottom + 0.8))),
        )
        pen.lines([line for is_edge, line in edges if is_edge], BLACK, 2)


@lru_cache(maxsize=32)  # allies have the same
def _coordinates(fallback: str | None, window: Window, cell: float) -> str:
    pen = Pen(fallback)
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
    spots = []
    for number, part in enumerate(panels, 1):
        x, y = (part.west - whole.west) * cell, (part.north - whole.north) * cell
        pen.rect((x, y, part.width * cell, part.height * cell), None, BLACK, 0.6)
        # Above a frame that it would hide.
        spots.append((number, (x, y if part.height * cell > 24 else y - HEIGHT)))
    draw_shapes(pen, numbered(spots, whole.width * cell, whole.height * cell))
