"""Sets a map's panels on the page: small ones side by side, as on shelves."""

from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import NAVY
from legends.pdf.map.frame import LEFT, TOP, framed
from legends.pdf.map.overview import draw_overview
from legends.pdf.map.panel import SIGNED, draw_panel
from legends.present.map_windows import Window
from legends.present.scene import Scene

CAPTION, BETWEEN = 12.0, 9.0


def pages(sheet: Sheet, panels: list[Window], cell: float) -> int:
    count, room = 0, 0.0
    for shelf in _shelves(sheet, panels, cell):
        if _height(shelf, cell) > room:
            count, room = count + 1, sheet.height
        room -= _height(shelf, cell)
    return count


def _width(panel: Window, cell: float) -> float:
    return max(LEFT + panel.width * cell, 112)  # room for the caption


def _height(shelf: list[Window], cell: float) -> float:
    return CAPTION + TOP + max(panel.height for panel in shelf) * cell + BETWEEN


def _shelves(sheet: Sheet, panels: list[Window], cell: float) -> list[list[Window]]:
    shelves: list[list[Window]] = []
    left = 0.0
    for panel in panels:
        if _width(panel, cell) > left:
            shelves.append([])
            left = sheet.width
        shelves[-1].append(panel)
        left -= _width(panel, cell) + BETWEEN
    return shelves


def shelve(sheet: Sheet, chart: Scene, panels: list[Window], cell: float, name: str) -> None:
    number = 0
    for shelf in _shelves(sheet, panels, cell):
        sheet.need(_height(shelf, cell))
        left = 0.0
        for panel in shelf:
            number += 1
            caption = f"{name} {number}: {panel.label}"
            sheet.bookmark(caption, 1)
            sheet.pen.text(left + LEFT, sheet.y + 8, caption, 7.5, "bold", NAVY)
            pen = sheet.pen
            with pen.moved(0, sheet.y + CAPTION), framed(pen, chart, panel, cell, left):
                (draw_panel if cell >= SIGNED else draw_overview)(pen, chart, panel, cell)
            left += _width(panel, cell) + BETWEEN
        sheet.y += _height(shelf, cell)
