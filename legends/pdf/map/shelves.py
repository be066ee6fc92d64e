"""Sets a map's panels on the page: small ones side by side, as on shelves."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from legends.pdf.kit.shapes import draw_shapes
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import NAVY
from legends.pdf.map.frame import LEFT, TOP, framed
from legends.pdf.map.legend import NARROWEST, Legend
from legends.present.map.overview import overview
from legends.present.map.panel import SIGNED, panel
from legends.present.map.scene import Scene
from legends.present.map.windows import Window

CAPTION, BETWEEN = 11.0, 5.0


@dataclass
class Shelves:
    """The key stands beside the first shelf that has room for it, or else under the last."""

    sheet: Sheet
    panels: list[Window]
    cell: float  # a province's side
    legend: Legend | None = None
    name: str = "Panel"
    captions: bool = True

    def heights(self) -> Iterator[float]:
        for index, shelf in enumerate(self._shelves):
            under = index == len(self._shelves) - 1 and self._beside is None
            key = self._key_height(self.sheet.width) if under else 0
            if self._height(shelf) + key > self.sheet.height:
                yield from filter(None, (self._height(shelf), key))
            else:
                yield self._height(shelf) + key

    def paper(self, room: float, heading: float = 0) -> tuple[int, float]:
        """How many pages are turned, with so much room on this one, and how far down it ends."""
        turned = 0
        for height in self.heights():
            if heading + height > room:
                turned, room = (
                    turned + 1 + (heading + height > self.sheet.height),
                    self.sheet.height,
                )
            room, heading = room - heading - height, 0
        return turned, self.sheet.height - room

    def draw(self, scene: Scene) -> None:
        sheet, number = self.sheet, 0
        for index, (shelf, wanted) in enumerate(zip(self._shelves, self.heights(), strict=False)):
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
            with sheet.drawing(self._key_height(sheet.width)) as pen:
                self.legend.draw(pen, sheet.width)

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
