"""The map section: chooses scales and panels, so that any map is legible on a few pages."""

from legends.pdf.kit.shapes import draw_shapes
from legends.pdf.kit.sheet import Sheet
from legends.pdf.map import legend
from legends.pdf.map.frame import LEFT, TOP, framed, mark_panels
from legends.pdf.map.legend import draw_key, draw_legend, legend_height
from legends.pdf.map.shelves import BETWEEN, CAPTION, pages, shelve
from legends.present.blocks import MapView, Section
from legends.present.map.key import overview_key
from legends.present.map.overview import overview
from legends.present.map.panel import LETTERED, SIGNED, panel
from legends.present.map.scene import Scene
from legends.present.map.windows import Window, bounds, busiest, clusters, overlapping, tiles
from legends.world.places import Place

PLAYER_PAGES, GM_PAGES = 16, 32  # the most for all that a player knows, and for the whole map

# A province's side, in points.
_LARGEST, _USUAL, _TIGHT = 42.0, 30.0, 26.0
_SCALES = (_TIGHT, 23, LETTERED, 16, 13, SIGNED, 7, 5, 3.5, 2.5, 1.9)
_HEADING = 36.0


def draw_map(sheet: Sheet, section: Section, view: MapView, scene: Scene) -> None:
    whole = scene.whole
    key = legend_height(view)
    cell = _one_panel(sheet, scene, whole, key)
    if not cell or _HEADING + _tall(whole, cell) + key > sheet.room:
        if _beside_its_key(sheet, scene, whole, section, view):
            return
        if sheet.on_first_page:
            _glimpse(sheet, scene, whole)
    if cell := _one_panel(sheet, scene, whole, key):
        sheet.heading(
            section.title,
            section.aside,
            keep=min(_tall(whole, cell) + key, sheet.height - _HEADING),
        )
        _centred(sheet, scene, whole, cell)
        draw_legend(sheet, view)
        return
    cell, panels = _panels(sheet, scene, whole)
    panels.sort(key=lambda each: not any(map(each.holds, scene.own)))  # the reader's own first
    small = min((sheet.width - LEFT) / whole.width, 330 / whole.height, 8)
    sheet.heading(section.title, section.aside, keep=_tall(whole, small))
    _overview(sheet, scene, whole, small, panels)
    draw_key(sheet, overview_key(scene))
    close_ups = bool(scene.own) and cell < _TIGHT
    if close_ups or cell >= SIGNED:
        sheet.subheading("Key to the larger maps", keep=legend_height(view))
        draw_legend(sheet, view)
    if close_ups:
        words = "Close-ups of your forces come first. The panels after them hold all that you know."
        sheet.paragraph(words)
        shelve(sheet, scene, _cut(sheet, whole, scene.nearby, _TIGHT), _TIGHT, "Close-up")
    shelve(sheet, scene, panels, cell, "Panel")


def _beside_its_key(
    sheet: Sheet, scene: Scene, whole: Window, section: Section, view: MapView
) -> bool:
    """Draws a narrow map and its key side by side, if the rest of the page will hold them."""
    across, down = (
        sheet.width - legend.BESIDE - BETWEEN,
        sheet.room - _HEADING - legend.NOTES,
    )
    cell = min(_LARGEST, (across - LEFT) / whole.width, (down - TOP - BETWEEN) / whole.height)
    if cell < _TIGHT or TOP + legend.height_beside(view) > down:
        return False
    sheet.heading(section.title, section.aside, keep=0)
    with sheet.drawing(max(_tall(whole, cell), TOP + legend.height_beside(view))) as pen:
        with framed(pen, scene, whole, cell, (across - LEFT - whole.width * cell) / 2):
            draw_shapes(pen, [panel(scene, whole, cell)])
        with pen.moved(across + BETWEEN, TOP):
            legend.draw_legend_beside(pen, view)
    legend.draw_note(sheet, view)
    return True


def _glimpse(sheet: Sheet, scene: Scene, whole: Window) -> None:
    """Fills what is left of page one with the part where most of a player's forces stand."""
    columns = _page(sheet, _USUAL)[0]
    rows = int((sheet.room - _HEADING - TOP - BETWEEN) / _USUAL)
    if scene.own and rows >= 4:
        window = busiest(scene.own, whole, columns, rows)
        window = bounds(list(filter(window.holds, scene.nearby)) or window.places())
        down = (sheet.room - _HEADING - TOP - BETWEEN - 1) / window.height
        cell = min(_LARGEST, (sheet.width - LEFT) / window.width, down)
        sheet.heading("Where you stand", "your whole map and its key are overleaf", keep=0)
        _centred(sheet, scene, window, cell)
        sheet.new_page()


def _tall(window: Window, cell: float) -> float:
    return TOP + window.height * cell + BETWEEN


def _centred(sheet: Sheet, scene: Scene, window: Window, cell: float) -> None:
    left = (sheet.width - LEFT - window.width * cell) / 2
    with sheet.drawing(_tall(window, cell)) as pen, framed(pen, scene, window, cell, left):
        draw_shapes(pen, [panel(scene, window, cell)])


def _page(sheet: Sheet, cell: float) -> tuple[int, int]:
    """How many provinces a page holds, across and down."""
    height = sheet.height - TOP - CAPTION - BETWEEN
    return int((sheet.width - LEFT) / cell), int(height / cell)


def _one_panel(sheet: Sheet, scene: Scene, whole: Window, key: float) -> float | None:
    """The scale at which all fits one panel: on this page if it can, else on the next."""
    across = min(_LARGEST, (sheet.width - LEFT) / whole.width)
    least = LETTERED if scene.atlas is None else _TIGHT
    for height in (sheet.room - key, sheet.height - key, sheet.height):
        cell = min(across, (height - _HEADING - TOP - BETWEEN) / whole.height)
        if cell >= least:
            return cell - 0.001  # so that rounding never costs it the page
    return None


def _panels(sheet: Sheet, scene: Scene, whole: Window) -> tuple[float, list[Window]]:
    """The largest scale that keeps within the pages allowed, and the panels at that scale."""
    places = None if scene.atlas is None else scene.places
    known = whole.width * whole.height if places is None else len(places)
    most = GM_PAGES if places is None else PLAYER_PAGES
    for cell in _SCALES:
        columns, rows = _page(sheet, cell)
        if known > most * columns * rows:
            continue
        panels = _cut(sheet, whole, places, cell)
        # Close-ups would only repeat the panels of a player who knows just what is near.
        if pages(sheet, panels, cell) <= most or (cell == _TIGHT and places == scene.nearby):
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


def _overview(sheet: Sheet, scene: Scene, whole: Window, cell: float, panels: list[Window]) -> None:
    left = (sheet.width - LEFT - whole.width * cell) / 2
    with sheet.drawing(_tall(whole, cell)) as pen, framed(pen, scene, whole, cell, left):
        draw_shapes(pen, overview(scene, whole, cell))
        mark_panels(pen, whole, cell, panels)
