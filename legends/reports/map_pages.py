"""The map section: chooses scales and panels, so that any map is legible on a few pages."""

from collections.abc import Iterator
from contextlib import contextmanager

from legends.reports.chart import Chart
from legends.reports.map_legend import draw_legend, draw_tones, legend_height
from legends.reports.map_overview import draw_overview, mark_panels
from legends.reports.map_panel import LETTERED, draw_panel
from legends.reports.map_windows import Window, bounds, clusters, tiles
from legends.reports.pen import Pen
from legends.reports.sheet import Sheet
from legends.reports.style import BLACK, GREY, NAVY, bold, quiet

MOST_PAGES = 16  # for the whole map, or all that a player knows

# A province's side, in points.
_LARGEST, _USUAL, _TIGHT, _SIGNED = 42.0, 30.0, 26.0, 10.0
_LEFT, _TOP = 17.0, 11.0  # for coordinates
_CAPTION, _BETWEEN, _HEADING = 12.0, 9.0, 36.0


def draw_map(sheet: Sheet, chart: Chart, title: str) -> None:
    size = chart.world.map.width, chart.world.map.height
    aside = "the world is {:,} × {:,} provinces".format(*size)
    if chart.atlas is not None and not chart.places:
        sheet.heading(title, aside, keep=20)
        sheet.paragraph("You know no province yet.")
        return
    whole = Window(1, 1, *size) if chart.atlas is None else bounds(chart.places)
    if cell := _one_panel(sheet, chart, whole):
        sheet.heading(title, aside, keep=_TOP + whole.height * cell)
        with sheet.drawing(_TOP + whole.height * cell + _BETWEEN) as pen:
            left = (sheet.width - _LEFT - whole.width * cell) / 2
            with _framed(pen, chart, whole, cell, left):
                draw_panel(pen, chart, whole, cell)
        draw_legend(sheet, chart)
        return
    cell, panels = _panels(sheet, chart, whole)
    small = min((sheet.width - _LEFT) / whole.width, 330 / whole.height, 8)
    sheet.heading(title, aside, keep=_TOP + whole.height * small)
    _overview(sheet, chart, whole, small, panels)
    draw_tones(sheet, chart)
    if cell >= _SIGNED:
        draw_legend(sheet, chart)
    _shelve(sheet, chart, panels, cell, "Panel")
    if chart.atlas is not None and cell < _TIGHT:
        sheet.new_page()
        sheet.subheading("Around your forces", bookmark=True)
        words = "You know too much to draw it all this large. Your XML result holds every province."
        sheet.paragraph(quiet(words))
        if cell < _SIGNED:
            draw_legend(sheet, chart)
        _shelve(sheet, chart, clusters(chart.nearby, *_page(sheet, _TIGHT)), _TIGHT, "Close-up")


def _page(sheet: Sheet, cell: float) -> tuple[int, int]:
    """How many provinces a page holds, across and down."""
    height = sheet.height - _TOP - _CAPTION - _BETWEEN
    return int((sheet.width - _LEFT) / cell), int(height / cell)


def _one_panel(sheet: Sheet, chart: Chart, whole: Window) -> float | None:
    """The scale at which all fits one panel: on this page if it can, else on the next."""
    across = min(_LARGEST, (sheet.width - _LEFT) / whole.width)
    legend, least = legend_height(chart), LETTERED if chart.atlas is None else _TIGHT
    for height in (sheet.room - legend, sheet.height - legend, sheet.height):
        cell = min(across, (height - _HEADING - _TOP - _BETWEEN) / whole.height)
        if cell >= least:
            return cell
    return None


def _panels(sheet: Sheet, chart: Chart, whole: Window) -> tuple[float, list[Window]]:
    """The largest scale that keeps within the pages allowed, and the panels at that scale."""
    known = whole.width * whole.height if chart.atlas is None else len(chart.places)
    scales = [_USUAL, _TIGHT, LETTERED, 16, 13, _SIGNED, 7, 5, 3.5, 2.5, 1.9]
    for cell in scales:
        columns, rows = _page(sheet, cell)
        most = MOST_PAGES if cell < _USUAL else 2
        if known > most * columns * rows:
            continue
        if chart.atlas is None:
            panels = tiles(whole, columns, rows)
        else:
            panels = clusters(chart.places, columns, rows)
        shelves = _shelves(sheet, panels, cell)
        # Close-ups would only repeat the panels of a player who knows just what is near.
        all_near = cell == _TIGHT and chart.atlas is not None and chart.places == chart.nearby
        if all_near or sum(_height(shelf, cell) for shelf in shelves) <= most * sheet.height:
            return cell, panels
    return scales[-1], tiles(whole, *_page(sheet, scales[-1]))


def _overview(sheet: Sheet, chart: Chart, whole: Window, cell: float, panels: list[Window]) -> None:
    left = (sheet.width - _LEFT - whole.width * cell) / 2
    with sheet.drawing(_TOP + whole.height * cell + _BETWEEN) as pen:  # noqa: SIM117
        with _framed(pen, chart, whole, cell, left):
            draw_overview(pen, chart, whole, cell)
            mark_panels(pen, whole, cell, panels)


def _width(panel: Window, cell: float) -> float:
    return max(_LEFT + panel.width * cell, 112)  # room for the caption


def _height(shelf: list[Window], cell: float) -> float:
    return _CAPTION + _TOP + max(panel.height for panel in shelf) * cell + _BETWEEN


def _shelves(sheet: Sheet, panels: list[Window], cell: float) -> list[list[Window]]:
    """Small panels stand side by side."""
    shelves: list[list[Window]] = []
    left = 0.0
    for panel in panels:
        if _width(panel, cell) > left:
            shelves.append([])
            left = sheet.width
        shelves[-1].append(panel)
        left -= _width(panel, cell) + _BETWEEN
    return shelves


def _shelve(sheet: Sheet, chart: Chart, panels: list[Window], cell: float, name: str) -> None:
    number = 0
    for shelf in _shelves(sheet, panels, cell):
        sheet.need(_height(shelf, cell))
        left = 0.0
        for panel in shelf:
            number += 1
            caption = bold(f"{name} {number}: {panel.label}", NAVY)
            sheet.bookmark(caption.words, 1)
            sheet.pen.text(left + _LEFT, sheet.y + 8, caption.words, 7.5, *caption[1:])
            with sheet.pen.moved(0, sheet.y + _CAPTION) as pen:  # noqa: SIM117
                with _framed(pen, chart, panel, cell, left):
                    (draw_panel if cell >= _SIGNED else draw_overview)(pen, chart, panel, cell)
            left += _width(panel, cell) + _BETWEEN
        sheet.y += _height(shelf, cell)


@contextmanager
def _framed(pen: Pen, chart: Chart, window: Window, cell: float, left: float) -> Iterator[None]:
    """Coordinates and a frame around whatever is drawn within."""
    right, bottom = window.width * cell, window.height * cell
    with pen.moved(left + _LEFT, _TOP):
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
        pen.rect((0, 0, right, bottom), None, GREY, 0.8)
        world_map = chart.world.map
        edges = (
            (window.west == 1, [(-0.8, 0.0), (-0.8, bottom)]),
            (window.north == 1, [(0.0, -0.8), (right, -0.8)]),
            (window.east == world_map.width, [(right + 0.8, 0.0), (right + 0.8, bottom)]),
            (window.south == world_map.height, [(0.0, bottom + 0.8), (right, bottom + 0.8)]),
        )
        pen.lines([line for is_edge, line in edges if is_edge], BLACK, 2)
        yield
