"""Sets a map's panels on the page: small ones side by side, as on shelves."""

from legends.pdf.kit.shapes import draw_shapes
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import NAVY
from legends.pdf.map.frame import LEFT, TOP, framed
from legends.present.map.overview import overview
from legends.present.map.panel import SIGNED, panel
from legends.present.map.scene import Scene
from legends.present.map.windows import Window

CAPTION, BETWEEN = 12.0, 9.0


def pages(sheet: Sheet, panels: list[Window], cell: float) -> int:
    count, room = 0, 0.0
    for shelf in _shelves(sheet, panels, cell):
        if _height(shelf, cell) > room:
            count, room = count + 1, sheet.height
        room -= _height(shelf, cell)
    return count


def _width(window: Window, cell: float) -> float:
    return max(LEFT + window.width * cell, 112)  # room for the caption


def _height(shelf: list[Window], cell: float) -> float:
    return CAPTION + TOP + max(window.height for window in shelf) * cell + BETWEEN


def _shelves(sheet: Sheet, panels: list[Window], cell: float) -> list[list[Window]]:
    shelves: list[list[Window]] = []
    left = 0.0
    for window in panels:
        if _width(window, cell) > left:
            shelves.append([])
            left = sheet.width
        shelves[-1].append(window)
        left -= _width(window, cell) + BETWEEN
    return shelves


def shelve(sheet: Sheet, scene: Scene, panels: list[Window], cell: float, name: str) -> None:
    number = 0
    for shelf in _shelves(sheet, panels, cell):
        sheet.need(_height(shelf, cell))
        left = 0.0
        for window in shelf:
            number += 1
            caption = f"{name} {number}: {window.label}"
            sheet.bookmark(caption, 1)
            sheet.pen.text(left + LEFT, sheet.y + 8, caption, 7.5, "bold", NAVY)
            pen = sheet.pen
            with pen.moved(0, sheet.y + CAPTION), framed(pen, scene, window, cell, left):
                if cell >= SIGNED:
                    draw_shapes(pen, [panel(scene, window, cell)])
                else:
                    draw_shapes(pen, overview(scene, window, cell))
            left += _width(window, cell) + BETWEEN
        sheet.y += _height(shelf, cell)
