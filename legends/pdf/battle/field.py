"""Pictures of a battlefield. Every ground has a sign as well as a colour, for grey printers."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from legends.battle.field import LEGEND
from legends.battle.record import Battle, Combatant, Scene
from legends.pdf.kit.pen import Pen, Point
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import GREY, INK, NAVY, WHITE, Colour

_UNIT = 12.0  # a square's side, before scaling
_GUTTER, _RULER, _CAPTION = 14.0, 10.0, 13.0
Strokes = list[list[Point]]

# A square's colour, and the strokes of its sign.
_LOOKS: dict[str, tuple[Colour, Strokes]] = {
    "smooth": ("#ffffff", []),
    "clear": ("#eef3dc", [[(5.7, 6), (6.3, 6)]]),
    "rough": ("#dfe0b8", [[(3, 5), (3.5, 3)], [(8, 5.5), (8.5, 3.5)], [(5, 9.5), (5.5, 7.5)]]),
    "obstructed": ("#b9d3a3", [[(2, 7), (7, 2)], [(2, 10), (10, 2)], [(5, 10), (10, 5)]]),
    "incline": ("#e6d2b0", [[(2.5, 8), (6, 4), (9.5, 8)]]),
    "unstable": ("#f3e6b3", [[(2, 4), (5, 4)], [(7, 4), (10, 4)], [(4.5, 8), (7.5, 8)]]),
    "slippery": ("#e8f2f7", [[(2.5, 8), (9.5, 4)]]),
    "water": ("#a9c9e2", [[(2, 7), (4, 5), (6, 7), (8, 5), (10, 7)]]),
    "fence": ("#dfe0b8", [[(1, 6), (11, 6)], [(3, 3), (3, 9)], [(6, 3), (6, 9)], [(9, 3), (9, 9)]]),
    "wall": ("#9a9a9e", [[(0, 6), (12, 6)], [(4, 0), (4, 6)], [(8, 6), (8, 12)]]),
    "mast": ("#c9ad85", [[(6, 11), (6, 1), (10, 8), (6, 8)]]),
    "tree": ("#86b06f", [[(6, 11), (6, 9), (2, 9), (6, 1), (10, 9), (6, 9)]]),
    "cliff": ("#a8977f", [[(1, 10), (4, 2), (6, 6), (8, 3), (11, 10), (1, 10)]]),
    "lava": ("#ee9a6a", [[(2, 2), (10, 10)], [(2, 10), (10, 2)]]),
    "rapids": ("#cfe3f0", [[(2, y), (4, y - 2), (6, y), (8, y - 2), (10, y)] for y in (5, 9)]),
    "whirlwind": ("#e2dcee", [[(2, 3), (10, 3), (3.5, 6), (8.5, 6), (6, 10)]]),
    "rockfall": ("#d2c6b8", [[(6, 2), (6, 9)], [(3, 6), (6, 9.5), (9, 6)]]),
}
_WARD: list[Point] = [(6, 0.5), (11.5, 6), (6, 11.5), (0.5, 6)]
_LIVERIES = [(NAVY, WHITE), (WHITE, INK), ("#8a8a8a", WHITE), ("#f0cf6e", INK)]  # fill, figure
_MOST_SIDES_IN_KEY = 4


def draw_scenes(sheet: Sheet, battle: Battle, numbers: Mapping[str, int]) -> None:
    """The start, the turning point and the end, with the key in the fourth corner."""
    across, down = len(battle.rows[0]), len(battle.rows)
    width = (sheet.width - _GUTTER) / 2
    scale = min((width - _RULER) / across, 260 / down, 18) / _UNIT
    height = max(_CAPTION + _RULER + down * _UNIT * scale + 8, 150)
    ground = _ground(sheet.pen.blank(), battle)
    fighters = {fighter.id: fighter for fighter in battle.fighters}
    start, turn, end = battle.scenes

    def panel(pen: Pen, x: float, title: str, scene: Scene) -> None:
        pen.text(x + _RULER, 9, title, 8.5, "bold", NAVY)
        with pen.moved(x + _RULER, _CAPTION + _RULER, scale):
            pen.stamp(ground, [(0, 0)])
            for mark in scene.marks:
                at = (mark.place[0] - 1) * _UNIT, (mark.place[1] - 1) * _UNIT
                fighter = fighters[mark.who]
                _token(pen, at, fighter.side, str(numbers[mark.who]), fighter, mark.hidden)

    with sheet.drawing(height) as pen:
        panel(pen, 0, "The start", start)
        panel(pen, width + _GUTTER, f"The turning point: after round {turn.round}", turn)
    with sheet.drawing(height) as pen:
        panel(pen, 0, f"The end: after round {end.round}", end)
        with pen.moved(width + _GUTTER + _RULER, 0):
            _key(pen, battle, width - _RULER)


def _ground(pen: Pen, battle: Battle) -> Pen:
    corners: dict[str, list[Point]] = defaultdict(list)
    for y, row in enumerate(battle.rows):
        for x, letter in enumerate(row):
            corners[LEGEND[letter].name].append((x * _UNIT, y * _UNIT))
    for name, places in corners.items():
        _squares(pen, name, places)
    across, down = range(len(battle.rows[0])), range(len(battle.rows))
    width, height = len(across) * _UNIT, len(down) * _UNIT
    grid = [[(x * _UNIT, 0.0), (x * _UNIT, height)] for x in across]
    pen.lines([*grid, *([(0, y * _UNIT), (width, y * _UNIT)] for y in down)], "#b8b8b0", 0.2)
    pen.rect((0, 0, width, height), None, GREY)
    for x, y in battle.wards:
        _ward(pen, ((x - 1) * _UNIT, (y - 1) * _UNIT))
    for x in across:
        pen.text((x + 0.5) * _UNIT, -2.5, str(x + 1), 5.5, colour=GREY, align="centre")
    for y in down:
        pen.text(-2, y * _UNIT + 8, str(y + 1), 5.5, colour=GREY, align="right")
    return pen


def _squares(pen: Pen, name: str, corners: Iterable[Point]) -> None:
    colour, strokes = _LOOKS[name]
    pen.rects([(x, y, _UNIT, _UNIT) for x, y in corners], colour)
    signs = ([(x + i, y + j) for i, j in stroke] for x, y in corners for stroke in strokes)
    pen.lines(signs, "#55554e", 0.5)


def _ward(pen: Pen, at: Point) -> None:
    pen.polygon([(at[0] + x, at[1] + y) for x, y in _WARD], None, "#6a2d91", 0.9)


def _token(
    pen: Pen, at: Point, side: int, words: str, fighter: Combatant | None, hidden: bool = False
) -> None:
    (x, y), (fill, figure) = at, _LIVERIES[(side - 1) % len(_LIVERIES)]
    if fighter is None or fighter.is_company:
        pen.rect((x + 0.8, y + 0.8, _UNIT - 1.6, _UNIT - 1.6), fill, INK, 0.9)
    else:
        pen.circle((x + 6, y + 6), 5.4, fill, INK, 0.9)
    size = 7 if len(words) < 3 else 4.8
    pen.text(x + 6, y + 6 + size * 0.36, words, size, "bold", figure, "centre")
    if hidden:
        _veil(pen, at)


def _veil(pen: Pen, at: Point) -> None:
    x, y = at[0] - 1.2, at[1] - 1.2
    far = _UNIT + 2.4
    pen.line([(x, y), (x + far, y), (x + far, y + far), (x, y + far), (x, y)], INK, 0.7, 1.2)


def _key(pen: Pen, battle: Battle, width: float) -> None:
    pen.text(0, 9, "Key", 8.5, "bold", NAVY)
    y = _CAPTION + 3
    for side in battle.sides[:_MOST_SIDES_IN_KEY]:
        _token(pen, (0, y), side.number, "", None)
        pen.text(16, y + 9, pen.fit(side.name, width - 16, 7.5), 7.5)
        y += 14
    words = "A box is a company and a ring a character, numbered as in the table below."
    words += " The other sides share these shades." * (len(battle.sides) > _MOST_SIDES_IN_KEY)
    for line in pen.wrap(words, width, 7):
        pen.text(0, y + 8, line, 7, colour=GREY)
        y += 9
    letters = set("".join(battle.rows))
    names = [sort.name for letter, sort in LEGEND.items() if letter in letters]
    names += ["ward"] * bool(battle.wards)
    names += ["hidden"] * any(mark.hidden for scene in battle.scenes for mark in scene.marks)
    for number, name in enumerate(names):
        at = number % 4 * width / 4, y + 6 + number // 4 * 15
        if name in _LOOKS:
            _squares(pen, name, [at])
            pen.rect((*at, _UNIT, _UNIT), None, GREY, 0.3)
        else:
            (_ward if name == "ward" else _veil)(pen, at)
        pen.text(at[0] + 16, at[1] + 8.5, name, 7)
