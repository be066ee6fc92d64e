"""Pictures of a battlefield. Every ground has a sign as well as a colour, for grey printers."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from legends.battle.field import LEGEND
from legends.battle.log.deeds import Note, hurts
from legends.battle.log.record import Battle, BattleScene
from legends.present.blocks import Battlefield, Drawing
from legends.present.shapes import (
    GREY,
    INK,
    NAVY,
    WHITE,
    XY,
    Boxes,
    Colour,
    Disc,
    Group,
    Label,
    Shape,
    Trace,
    lines,
)

_UNIT = 12.0  # a square's side
Strokes = list[list[XY]]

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
_WARD = Trace("M6 0.5L11.5 6L6 11.5L0.5 6Z", None, "#6a2d91", 0.9)
VEIL = Trace("M-1.2 -1.2L13.2 -1.2L13.2 13.2L-1.2 13.2Z", None, INK, 0.7, 1.2)
# The fill of a side's tokens, and the figure on them.
_SIDE_COLOURS = [(NAVY, WHITE), ("#f4b6c2", INK), ("#8a8a8a", WHITE), ("#f0cf6e", INK)]
_MOST_SIDES_IN_KEY, _MOST_TRACKS = 4, 16


def battlefield(battle: Battle, numbers: Mapping[str, int]) -> Battlefield:
    """The start, the turning point and the end. `numbers` are those of the fighters' table."""
    fighters = {fighter.id: fighter for fighter in battle.fighters}
    chief = chief_scene(battle)
    middle = "The turning point: after round {}" if chief == 1 else "After round {}"
    titles = "The start", middle, "The end: after round {}"
    moments = []
    for index, (title, scene) in enumerate(zip(titles, battle.scenes, strict=True)):
        tokens: list[Shape] = list(_tracks(battle, scene)) if index == chief else []
        for mark in scene.marks:
            fighter = fighters[mark.who]
            drawn = token(
                fighter.side, str(numbers.get(mark.who, "")), is_company=fighter.is_company
            )
            tokens.append(Group([*drawn, VEIL] if mark.hidden else drawn, [_corner(mark.place)]))
        moments.append(Drawing(title.format(scene.round), tokens))
    sides = [
        Drawing(side.name, token(side.number, "", is_company=True))
        for side in battle.sides[:_MOST_SIDES_IN_KEY]
    ]
    note = token_note(battle, numbers)
    note += " A dashed line leads from where it began." * (len(battle.fighters) <= _MOST_TRACKS)
    signs = list(key(battle, has_hidden=any(m.hidden for s in battle.scenes for m in s.marks)))
    across, down, ground = len(battle.rows[0]), len(battle.rows), list(_ground(battle))
    return Battlefield(across, down, _UNIT, ground, moments, sides, note, signs, chief)


def token_note(battle: Battle, numbers: Mapping[str, int]) -> str:
    note = "A box is a company and a ring a character"
    note += ", numbered as in the table below." if numbers else "."
    return note + " The other sides share these shades." * (len(battle.sides) > _MOST_SIDES_IN_KEY)


def chief_scene(battle: Battle) -> int:
    """The one for paper: the turning point, or the end if the losers came to no harm in it."""
    losers = {f.id for f in battle.fighters if battle.sides[f.side - 1].result != "won"}
    deeds = battle.rounds[battle.scenes[1].round - 1]
    harmed = {deed.target for _, deed in hurts(deeds)}
    harmed |= {deed.who for deed in deeds if isinstance(deed, Note) and deed.change == "retreats"}
    return 1 if harmed & losers else 2


def _tracks(battle: Battle, scene: BattleScene) -> Iterator[Shape]:
    starts = {fighter.id: fighter.start for fighter in battle.fighters}
    for mark in scene.marks if len(battle.fighters) <= _MOST_TRACKS else ():
        if (start := starts[mark.who]) and start != mark.place:
            ends = [((x - 0.5) * _UNIT, (y - 0.5) * _UNIT) for x, y in (start, mark.place)]
            yield from (Trace(lines([ends]), None, INK, 0.7, 1.6), Disc(ends[0], 1.8, INK))


def _corner(place: XY) -> XY:
    return (place[0] - 1) * _UNIT, (place[1] - 1) * _UNIT


def _ground(battle: Battle) -> Iterator[Shape]:
    corners: dict[str, list[XY]] = defaultdict(list)
    for y, row in enumerate(battle.rows):
        for x, letter in enumerate(row):
            corners[LEGEND[letter].name].append((x * _UNIT, y * _UNIT))
    for name, places in corners.items():
        yield from _squares(name, places)
    across, down = range(len(battle.rows[0])), range(len(battle.rows))
    width, height = len(across) * _UNIT, len(down) * _UNIT
    grid = [[(x * _UNIT, 0.0), (x * _UNIT, height)] for x in across]
    grid += [[(0, y * _UNIT), (width, y * _UNIT)] for y in down]
    yield Trace(lines(grid), None, "#b8b8b0", 0.2)
    yield Boxes([(0, 0, width, height)], None, GREY)
    yield Group([_WARD], list(map(_corner, battle.wards)))
    yield from (Label(((x + 0.5) * _UNIT, -2.5), str(x + 1), 6, GREY, "centre") for x in across)
    yield from (Label((-2, y * _UNIT + 8), str(y + 1), 6, GREY, "right") for y in down)


def _squares(name: str, corners: Sequence[XY]) -> list[Shape]:
    colour, strokes = _LOOKS[name]
    sign = Trace(lines(strokes), None, "#55554e")
    return [Boxes([(x, y, _UNIT, _UNIT) for x, y in corners], colour), Group([sign], corners)]


def token(side: int, words: str, *, is_company: bool) -> list[Shape]:
    fill, figure = _SIDE_COLOURS[(side - 1) % len(_SIDE_COLOURS)]
    size = 7 if len(words) < 3 else 4.8
    box, ring = Boxes([(0.8, 0.8, 10.4, 10.4)], fill, INK, 0.9), Disc((6, 6), 5.4, fill, INK, 0.9)
    number = Label((6, 6 + size * 0.36), words, size, figure, "centre", bold=True)
    # A bare token would pass for a square of ground, above all in grey.
    return [box if is_company else ring, number if words else Disc((6, 6), 2.2, figure)]


def key(battle: Battle, *, has_hidden: bool) -> Iterator[Drawing]:
    letters, edge = set("".join(battle.rows)), Boxes([(0, 0, _UNIT, _UNIT)], None, GREY, 0.3)
    for letter, kind in LEGEND.items():
        if letter in letters:
            yield Drawing(kind.name, [*_squares(kind.name, [(0, 0)]), edge])
    if battle.wards:
        yield Drawing("ward", [_WARD])
    if has_hidden:
        yield Drawing("hidden", [VEIL])
