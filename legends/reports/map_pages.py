"""The map section: chooses scales and panels, so that any map is legible on a few pages."""


from legends.reports.chart import Chart
from legends.reports.map_frame import LEFT, TOP, framed
from legends.reports.map_legend import draw_legend, draw_tones, legend_height
from legends.reports.map_overview import draw_overview, mark_panels
from legends.reports.map_panel import LETTERED, draw_panel
from legends.reports.map_windows import Window, bounds, busiest, clusters, tiles
from legends.reports.sheet import Sheet
from legends.reports.style import NAVY, quiet

PLAYER_PAGES, GM_PAGES = 16, 32  # the most for all that a player knows, and for the whole map

# A province's side, in points.
_LARGEST, _USUAL, _TIGHT, _SIGNED = 42.0, 30.0, 26.0, 10.0
_CAPTION, _BETWEEN, _HEADING = 12.0, 9.0, 36.0


def draw_map(sheet: Sheet, chart: Chart) -> None:
    size = chart.world.map.width, chart.world.map.height
    aside = "the world is {:,} × {:,} provinces".format(*size)
    if chart.atlas is not None and not chart.places:
        sheet.heading("Map", aside, keep=20)
        sheet.paragraph("You know no province yet.")
        return
    whole = Window(1, 1, *size) if chart.atlas is None else bounds(chart.places)
    cell = _one_panel(sheet, chart, whole)
    if sheet.on_first_page and not (cell and _HEADING + _tall(whole, cell) <= sheet.room):
        _glimpse(sheet, chart, whole)
        cell = _one_panel(sheet, chart, whole)
    if cell:
        sheet.heading("Map", aside, keep=TOP + whole.height * cell)
        _centred(sheet, chart, whole, cell)
        draw_legend(sheet, chart)
        return
    cell, panels = _panels(sheet, chart, whole)
    small = min((sheet.width - LEFT) / whole.width, 330 / whole.height, 8)
    sheet.heading("Map", aside, keep=TOP + whole.height * small)
    _overview(sheet, chart, whole, small, panels)
    draw_tones(sheet, chart)
    if cell >= _SIGNED:
        sheet.subheading("Key to the numbered panels", keep=legend_height(chart))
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


def _glimpse(sheet: Sheet, chart: Chart, whole: Window) -> None:
    """Fills what is left of page one with the part where most of a player's forces stand."""
    columns = _page(sheet, _USUAL)[0]
    rows = int((sheet.room - _HEADING - TOP - _BETWEEN) / _USUAL)
    if chart.own and rows >= 4:
        window = busiest(chart.own, whole, columns, rows)
        sheet.heading("Where you stand", "your whole map and its key are overleaf", keep=0)
        _centred(sheet, chart, window, _USUAL)
        sheet.new_page()


def _tall(window: Window, cell: float) -> float:
    return TOP + window.height * cell + _BETWEEN


def _centred(sheet: Sheet, chart: Chart, window: Window, cell: float) -> None:
    left = (sheet.width - LEFT - window.width * cell) / 2
    with sheet.drawing(_tall(window, cell)) as pen, framed(pen, chart, window, cell, left):
        draw_panel(pen, chart, window, cell)


def _page(sheet: Sheet, cell: float) -> tuple[int, int]:
    """How many provinces a page holds, across and down."""
    height = sheet.height - TOP - _CAPTION - _BETWEEN
    return int((sheet.width - LEFT) / cell), int(height / cell)


def _one_panel(sheet: Sheet, chart: Chart, whole: Window) -> float | None:
    """The scale at which all fits one panel: on this page if it can, else on the next."""
    across = min(_LARGEST, (sheet.width - LEFT) / whole.width)
    legend, least = legend_height(chart), LETTERED if chart.atlas is None else _TIGHT
    for height in (sheet.room - legend, sheet.height - legend, sheet.height):
        cell = min(across, (height - _HEADING - TOP - _BETWEEN) / whole.height)
        if cell >= least:
            return cell - 0.001  # so that rounding never costs it the page
    return None


def _panels(sheet: Sheet, chart: Chart, whole: Window) -> tuple[float, list[Window]]:
    """The largest scale that keeps within the pages allowed, and the panels at that scale."""
    known = whole.width * whole.height if chart.atlas is None else len(chart.places)
    scales = [_USUAL, _TIGHT, LETTERED, 16, 13, _SIGNED, 7, 5, 3.5, 2.5, 1.9]
    for cell in scales:
        columns, rows = _page(sheet, cell)
        most = 2 if cell == _USUAL else GM_PAGES if chart.atlas is None else PLAYER_PAGES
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
    left = (sheet.width - LEFT - whole.width * cell) / 2
    with sheet.drawing(_tall(whole, cell)) as pen, framed(pen, chart, whole, cell, left):
        draw_overview(pen, chart, whole, cell)
        mark_panels(pen, whole, cell, panels)


def _width(panel: Window, cell: float) -> float:
    return max(LEFT + panel.width * cell, 112)  # room for the caption


def _height(shelf: list[Window], cell: float) -> float:
    return _CAPTION + TOP + max(panel.height for panel in shelf) * cell + _BETWEEN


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
            caption = f"{name} {number}: {panel.label}"
            sheet.bookmark(caption, 1)
            sheet.pen.text(left + LEFT, sheet.y + 8, caption, 7.5, "bold", NAVY)
            pen = sheet.pen
            with pen.moved(0, sheet.y + _CAPTION), framed(pen, chart, panel, cell, left):
                (draw_panel if cell >= _SIGNED else draw_overview)(pen, chart, panel, cell)
            left += _width(panel, cell) + _BETWEEN
        sheet.y += _height(shelf, cell)
