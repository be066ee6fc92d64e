"""The map section: chooses scales and panels, so that any map is legible on a few pages."""

from dataclasses import replace

from legends.pdf.kit.shapes import draw_shapes
from legends.pdf.kit.sheet import HEADING, Sheet
from legends.pdf.map.legend import Legend
from legends.pdf.map.shelves import BETWEEN, CAPTION, LEFT, TOP, Shelves, framed, mark_panels
from legends.present.blocks import MapView, Section
from legends.present.map.apart import HEIGHT
from legends.present.map.key import overview_key
from legends.present.map.overview import overview
from legends.present.map.panel import LETTERED, SIGNED
from legends.present.map.scene import Scene
from legends.present.map.windows import Window, clusters, overlapping, shrunk, tiles
from legends.world.places import Place

PLAYER_PAGES, GM_PAGES = 16, 32  # the most for all that a player knows, and for the whole map

# A province's side, in points.
_ROOMY = (36, 33, 30, 28, 26, 25, 24, 23, 22, 21)
_SCALES = (LETTERED, 16, 13, SIGNED, 7, 5, 3.5, 2.5, 1.9)
_FEW = 4  # so many panels that adjoin need no small map of the whole


def draw_map(sheet: Sheet, section: Section, view: MapView, scene: Scene) -> None:
    legend = Legend(view.key, view.note)
    if plain := _few_panels(sheet, scene, legend):
        sheet.heading(section.title, section.aside, keep=plain.heights[0])
        plain.draw(scene)
        return
    whole, shelves = scene.whole, _many_panels(sheet, scene)
    shelves.panels.sort(key=lambda each: not any(map(each.holds, scene.own)))  # the reader's first
    small = min((sheet.width - LEFT) / whole.width, 240 / whole.height, 6)
    height = TOP + max(whole.height * small, HEIGHT) + BETWEEN
    sheet.heading(section.title, section.aside, keep=height)
    left = (sheet.width - LEFT - whole.width * small) / 2
    with sheet.drawing(height) as pen, framed(pen, scene, whole, small, left):
        draw_shapes(pen, overview(scene, whole, small))
        mark_panels(pen, whole, small, shelves.panels)
    Legend(overview_key(scene)).draw_across(sheet)
    close_ups = bool(scene.own) and shelves.cell < LETTERED
    if close_ups or shelves.cell >= SIGNED:
        sheet.subheading("Key to the larger maps", keep=legend.height(sheet.pen, sheet.width))
        legend.draw_across(sheet)
    if close_ups:
        words = "Close-ups of your forces come first. The panels after them hold all that you know."
        sheet.paragraph(words)
        near = _cut(sheet, whole, scene.nearby, LETTERED)
        Shelves(sheet, near, LETTERED, name="Close-up").draw(scene)
    replace(shelves).draw(scene)


def _few_panels(sheet: Sheet, scene: Scene, legend: Legend) -> Shelves | None:
    """The whole in a few even parts, as large as costs no further page."""
    whole = scene.whole
    columns = int((sheet.width - LEFT) / LETTERED)
    rows = int((sheet.height - HEADING - TOP - BETWEEN) / LETTERED)
    # A part that is cut from its neighbour gains a row or column of it.
    across = columns if whole.width <= columns else columns - 1 - (whole.width > 2 * columns - 2)
    down = rows if whole.height <= rows else rows - 2
    if -(-whole.width // across) * -(-whole.height // down) > _FEW:
        return None
    parts = [overlapping(tile, whole.holds) for tile in tiles(whole, across, down)]
    if scene.atlas is not None:
        parts = [known for part in parts if (known := shrunk(part, scene.places))]
    least = Shelves(sheet, parts, LETTERED, legend, captions=False)
    widest, fewest = max(part.width for part in parts), least.pages_turned(sheet.room, HEADING)
    larger = (replace(least, cell=cell) for cell in _ROOMY if LEFT + widest * cell <= sheet.width)
    fitting = (each for each in larger if HEADING + max(each.heights) <= sheet.height)
    short = (each for each in fitting if each.pages_turned(sheet.room, HEADING) <= fewest)
    return next(short, least)


def _many_panels(sheet: Sheet, scene: Scene) -> Shelves:
    """At the largest scale that keeps within the pages allowed."""
    whole, places = scene.whole, None if scene.atlas is None else scene.places
    known = whole.width * whole.height if places is None else len(places)
    most = GM_PAGES if places is None else PLAYER_PAGES
    for cell in _SCALES:
        columns, rows = _page(sheet, cell)
        if known > most * columns * rows:
            continue
        shelves = Shelves(sheet, _cut(sheet, whole, places, cell), cell)
        # Close-ups would only repeat the panels of a player who knows just what is near.
        if shelves.pages_turned(0) <= most or (cell == LETTERED and places == scene.nearby):
            return shelves
    return Shelves(sheet, _cut(sheet, whole, None, _SCALES[-1]), _SCALES[-1])


def _page(sheet: Sheet, cell: float) -> tuple[int, int]:
    """How many provinces a page holds, across and down."""
    height = sheet.height - TOP - CAPTION - BETWEEN
    return int((sheet.width - LEFT) / cell), int(height / cell)


def _cut(sheet: Sheet, whole: Window, places: set[Place] | None, cell: float) -> list[Window]:
    columns, rows = (side - 2 for side in _page(sheet, cell))
    if places is None:
        return [overlapping(tile, whole.holds) for tile in tiles(whole, columns, rows)]
    return [overlapping(each, places.__contains__) for each in clusters(places, columns, rows)]
