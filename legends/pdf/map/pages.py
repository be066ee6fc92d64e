"""The map section: chooses scales and panels, so that any map is legible on a few pages."""

from legends.pdf.kit.sheet import Sheet
from legends.pdf.map import legend as map_legend
from legends.pdf.map.frame import LEFT, TOP, framed
from legends.pdf.map.legend import draw_legend, draw_tones, legend_height
from legends.pdf.map.overview import draw_overview, mark_panels
from legends.pdf.map.panel import LETTERED, SIGNED, draw_panel
from legends.pdf.map.shelves import BETWEEN, CAPTION, pages, shelve
from legends.present.map_windows import Window, bounds, busiest, clusters, overlapping, tiles
from legends.present.scene import Scene
from legends.world.places import Place

PLAYER_PAGES, GM_PAGES = 16, 32  # the most for all that a player knows, and for the whole map

# A province's side, in points.
_LARGEST, _USUAL, _TIGHT = 42.0, 30.0, 26.0
_SCALES = (_TIGHT, 23, LETTERED, 16, 13, SIGNED, 7, 5, 3.5, 2.5, 1.9)
_HEADING = 36.0


def draw_map(sheet: Sheet, chart: Scene) -> None:
    size = chart.world.map.width, chart.world.map.height
    aside = "the world is {:,} × {:,} provinces".format(*size)
    if chart.atlas is not None and not chart.places:
        sheet.heading("Map", aside, keep=20)
        sheet.paragraph("You know no province yet.")
        return
    whole = Window(1, 1, *size) if chart.atlas is None else bounds(chart.places)
    cell, key = _one_panel(sheet, chart, whole), legend_height(chart)
    if not cell or _HEADING + _tall(whole, cell) + key > sheet.room:
        if _beside_its_key(sheet, chart, whole, aside):
            return
        if sheet.on_first_page:
            _glimpse(sheet, chart, whole)
    if cell := _one_panel(sheet, chart, whole):
        sheet.heading("Map", aside, keep=min(_tall(whole, cell) + key, sheet.height - _HEADING))
        _centred(sheet, chart, whole, cell)
        draw_legend(sheet, chart)
        return
    cell, panels = _panels(sheet, chart, whole)
    panels.sort(key=lambda panel: not any(map(panel.holds, chart.own)))  # the reader's own first
    small = min((sheet.width - LEFT) / whole.width, 330 / whole.height, 8)
    sheet.heading("Map", aside, keep=_tall(whole, small))
    _overview(sheet, chart, whole, small, panels)
    draw_tones(sheet, chart)
    close_ups = bool(chart.own) and cell < _TIGHT
    if close_ups or cell >= SIGNED:
        sheet.subheading("Key to the larger maps", keep=legend_height(chart))
        draw_legend(sheet, chart)
    if close_ups:
        words = "Close-ups of your forces come first. The panels after them hold all that you know."
        sheet.paragraph(words)
        shelve(sheet, chart, _cut(sheet, whole, chart.nearby, _TIGHT), _TIGHT, "Close-up")
    shelve(sheet, chart, panels, cell, "Panel")


def _beside_its_key(sheet: Sheet, chart: Scene, whole: Window, aside: str) -> bool:
    """Draws a narrow map and its key side by side, if the rest of the page will hold them."""
    across, down = (
        sheet.width - map_legend.BESIDE - BETWEEN,
        sheet.room - _HEADING - map_legend.NOTES,
    )
    cell = min(_LARGEST, (across - LEFT) / whole.width, (down - TOP - BETWEEN) / whole.height)
    if cell < _TIGHT or TOP + map_legend.height_beside(chart) > down:
        return False
    sheet.heading("Map", aside, keep=0)
    with sheet.drawing(max(_tall(whole, cell), TOP + map_legend.height_beside(chart))) as pen:
        with framed(pen, chart, whole, cell, (across - LEFT - whole.width * cell) / 2):
            draw_panel(pen, chart, whole, cell)
        with pen.moved(across + BETWEEN, TOP):
            map_legend.draw_legend_beside(pen, chart)
    map_legend.draw_notes(sheet, chart)
    return True


def _glimpse(sheet: Sheet, chart: Scene, whole: Window) -> None:
    """Fills what is left of page one with the part where most of a player's forces stand."""
    columns = _page(sheet, _USUAL)[0]
    rows = int((sheet.room - _HEADING - TOP - BETWEEN) / _USUAL)
    if chart.own and rows >= 4:
        window = busiest(chart.own, whole, columns, rows)
        window = bounds(list(filter(window.holds, chart.nearby)) or window.places())
        down = (sheet.room - _HEADING - TOP - BETWEEN - 1) / window.height
        cell = min(_LARGEST, (sheet.width - LEFT) / window.width, down)
        sheet.heading("Where you stand", "your whole map and its key are overleaf", keep=0)
        _centred(sheet, chart, window, cell)
        sheet.new_page()


def _tall(window: Window, cell: float) -> float:
    return TOP + window.height * cell + BETWEEN


def _centred(sheet: Sheet, chart: Scene, window: Window, cell: float) -> None:
    left = (sheet.width - LEFT - window.width * cell) / 2
    with sheet.drawing(_tall(window, cell)) as pen, framed(pen, chart, window, cell, left):
        draw_panel(pen, chart, window, cell)


def _page(sheet: Sheet, cell: float) -> tuple[int, int]:
    """How many provinces a page holds, across and down."""
    height = sheet.height - TOP - CAPTION - BETWEEN
    return int((sheet.width - LEFT) / cell), int(height / cell)


def _one_panel(sheet: Sheet, chart: Scene, whole: Window) -> float | None:
    """The scale at which all fits one panel: on this page if it can, else on the next."""
    across = min(_LARGEST, (sheet.width - LEFT) / whole.width)
    legend, least = legend_height(chart), LETTERED if chart.atlas is None else _TIGHT
    for height in (sheet.room - legend, sheet.height - legend, sheet.height):
        cell = min(across, (height - _HEADING - TOP - BETWEEN) / whole.height)
        if cell >= least:
            return cell - 0.001  # so that rounding never costs it the page
    return None


def _panels(sheet: Sheet, chart: Scene, whole: Window) -> tuple[float, list[Window]]:
    """The largest scale that keeps within the pages allowed, and the panels at that scale."""
    places = None if chart.atlas is None else chart.places
    known = whole.width * whole.height if places is None else len(places)
    most = GM_PAGES if places is None else PLAYER_PAGES
    for cell in _SCALES:
        columns, rows = _page(sheet, cell)
        if known > most * columns * rows:
            continue
        panels = _cut(sheet, whole, places, cell)
        # Close-ups would only repeat the panels of a player who knows just what is near.
        if pages(sheet, panels, cell) <= most or (cell == _TIGHT and places == chart.nearby):
            return _enlarged(sheet, panels, cell), panels
    return _SCALES[-1], _cut(sheet, whole, None, _SCALES[-1])


def _cut(sheet: Sheet, whole: Window, places: set[Place] | None, cell: float) -> list[Window]:
    columns, rows = (side - 2 for side in _page(sheet, cell))
    if places is None:
        return [overlapping(tile, whole.holds) for tile in tiles(whole, columns, rows)]
    return [overlapping(each, places.__contains__) for each in clusters(places, columns, rows)]


def _enlarged(sheet: Sheet, panels: list[Window], cell: float) -> float:
    """A larger scale for the same panels, if that takes no more paper."""
    widest, tallest = max(p.width for p in panels), max(p.height for p in panels)
    for larger in (cell * 1.3, cell * 1.2, cell * 1.1):
        columns, rows = _page(sheet, larger)
        fits = widest <= columns and tallest <= rows and (larger < _TIGHT or cell >= _TIGHT)
        if fits and pages(sheet, panels, larger) == pages(sheet, panels, cell):
            return larger
    return cell


def _overview(sheet: Sheet, chart: Scene, whole: Window, cell: float, panels: list[Window]) -> None:
    left = (sheet.width - LEFT - whole.width * cell) / 2
    with sheet.drawing(_tall(whole, cell)) as pen, framed(pen, chart, whole, cell, left):
        draw_overview(pen, chart, whole, cell)
        mark_panels(pen, whole, cell, panels)
