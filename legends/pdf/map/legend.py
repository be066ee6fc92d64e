"""The key to the map's signs."""

from collections.abc import Callable
from functools import partial

from legends.common.prose import plain, tenths
from legends.pdf.kit.pen import Pen
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import GREY, RED, RULE, WHITE, quiet
from legends.pdf.map import symbols
from legends.pdf.map.symbols import UNIT, Segment
from legends.present.scene import Relation, Scene, Way

KeyRow = tuple[Callable[[Pen], object], str]

BESIDE = 170.0
NOTES = 30.0  # the height of the words under the key

_ACROSS = 6
_ROW = 19.0
_SCALE = 0.56
_LINE: list[Segment] = [((0, 15), (UNIT, 15))]


def legend_height(chart: Scene) -> float:
    return -(-len(_entries(chart)) // _ACROSS) * _ROW + NOTES


def draw_legend(sheet: Sheet, chart: Scene) -> None:
    sheet.need(legend_height(chart))
    _draw(sheet, _entries(chart))
    draw_notes(sheet, chart)


def draw_legend_beside(pen: Pen, chart: Scene) -> None:
    """In two columns, `BESIDE` wide in all, for a narrow map."""
    entries = _entries(chart)
    rows = -(-len(entries) // 2)
    for index, entry in enumerate(entries):
        column, row = divmod(index, rows)
        _draw_entry(pen, entry, column * BESIDE / 2, row * _ROW, BESIDE / 2)


def height_beside(chart: Scene) -> float:
    return -(-len(_entries(chart)) // 2) * _ROW


def draw_notes(sheet: Sheet, chart: Scene) -> None:
    movement = chart.rules.movement
    fresh = "" if chart.atlas is None else ", in bold if seen this turn"
    words = (
        f"The figure in a province is its move cost{fresh}. A step into it costs that × "
        f"{plain(movement.straight)} straight or × {plain(movement.diagonal)} diagonally; to a "
        f"legion in flight every province is {plain(movement.flight_cost)}. x runs along the top, "
        "y down the side. A heavy frame is the edge of the world."
    )
    sheet.paragraph(quiet(words), 7)


def draw_tones(sheet: Sheet, chart: Scene) -> None:
    """The key to a map drawn small."""

    def tone(name: str, pen: Pen) -> None:
        pen.rect((0, 0, UNIT, UNIT), symbols.look(name, chart.rules).tone, GREY)

    def dot(relation: Relation, is_town: bool, pen: Pen) -> None:
        with pen.moved(15, 15, 3):
            symbols.dot(pen, relation, is_town=is_town)

    entries: list[KeyRow] = [(partial(tone, name), name) for name in chart.rules.terrain]
    for relation, whose in _owners(chart):
        entries.append((partial(dot, relation, True), f"{whose} town"))
        entries.append((partial(dot, relation, False), f"{whose} force"))
    if chart.atlas is None:
        for colour, name in ((symbols.ROAD, "road"), (symbols.WATER, "river"), (RED, "barrier")):
            entries.append((partial(Pen.rect, box=(12, 12, 5, 5), fill=colour), name))
    _draw(sheet, entries)


def _draw(sheet: Sheet, entries: list[KeyRow]) -> None:
    width = sheet.width / _ACROSS
    for start in range(0, len(entries), _ACROSS):
        with sheet.drawing(_ROW) as pen:
            for column, entry in enumerate(entries[start : start + _ACROSS]):
                _draw_entry(pen, entry, column * width, 0, width)
    sheet.space(2)


def _draw_entry(pen: Pen, entry: KeyRow, x: float, y: float, width: float) -> None:
    draw, words = entry
    with pen.moved(x, y, _SCALE):
        draw(pen)
    pen.text(x + 21, y + 11, pen.fit(words, width - 22, 7), 7)


def _owners(chart: Scene) -> list[tuple[Relation, str]]:
    if chart.atlas is None:
        return [("own", "a player's"), ("neutral", "no one's")]
    return [("own", "your"), ("ally", "an ally's"), ("other", "a rival's"), ("neutral", "no one's")]


def _entries(chart: Scene) -> list[KeyRow]:
    rules, change = chart.rules, chart.rules.move_cost

    def coast(pen: Pen) -> None:
        symbols.shores(pen, [((2, 2), (2, 28)), ((2, 28), (28, 28))])
        with pen.moved(16, 13, 2.4):
            symbols.anchor(pen, 0, 0)

    def spell(raises: bool, pen: Pen) -> None:
        with pen.moved(15, 15, 2.2):
            symbols.enchantment(pen, 0, 0, raises=raises)

    def enlarged(draw: Callable[[Pen], None], x: float, pen: Pen) -> None:
        with pen.moved(15 - x * 1.8, -10, 1.8):
            draw(pen)

    def tag(relation: Relation, more: bool, pen: Pen) -> None:
        with pen.moved(0, 8, 1.8):
            words = "id" if chart.atlas is not None else "P0" if relation == "neutral" else "P1"
            symbols.tag(pen, 3, 0, words, relation, more=more)

    def route(way: Way, pen: Pen) -> None:
        with pen.moved(0, 15, 1.5):
            symbols.route(pen, way, [((0, 0), (22, 0))])

    entries: list[KeyRow] = [
        (partial(symbols.ground, name=name, rules=rules), f"{name} {tenths(terrain.cost)}")
        for name, terrain in rules.terrain.items()
    ]
    if chart.atlas is not None:
        entries.append((lambda pen: pen.rect((0, 0, UNIT, UNIT), WHITE, RULE, 1), "unknown"))
    entries += [
        (coast, f"coastal {change.coast:+f}"),
        (lambda pen: symbols.roads(pen, _LINE), f"road {change.road:+f}"),
        (lambda pen: symbols.rivers(pen, _LINE), f"river {change.river:+f}"),
        (partial(spell, False), f"eased {change.eased:+f}"),
        (partial(spell, True), f"hindered {change.hindered:+f}"),
        (symbols.barrier, "barrier"),
        (partial(route, "ground"), "marched or sailed"),
        (partial(route, "air"), "flown"),
        (partial(route, "ahead"), "journey ahead"),
    ]
    for relation, whose in _owners(chart):
        keep = partial(symbols.town, relation=relation)
        entries.append((partial(enlarged, keep, 15), f"{whose} town"))
    entries.append((partial(enlarged, symbols.battle, 24), "battle"))
    entries += [(partial(tag, each, False), f"{whose} force") for each, whose in _owners(chart)]
    entries.append((partial(tag, "own", True), "several forces"))
    return entries
