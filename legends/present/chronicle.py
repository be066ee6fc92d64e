"""The whole story of a game that has ended, with nothing hidden."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from heapq import nlargest
from math import ceil

from legends.battle.log.record import Battle
from legends.battle.log.story import headline, story
from legends.common.prose import listing, several
from legends.engine.record import TurnRecord
from legends.engine.victory.history import positions
from legends.present.battle.field import battlefield
from legends.present.blocks import Callout, Drawing, Masthead, Paragraph, Pictures, Report, Section
from legends.present.charts import Series, chart
from legends.present.shapes import GREY, INK, WHITE, XY, Box, Boxes, Colour, Group, Shape, Trace
from legends.world.places import at
from legends.world.rules.rule_set import Rules
from legends.world.world import NOBODY, Side, World

_FIGURES = ("score", "towns", "soldiers", "crowns")
_BATTLES, _MAPS = 6, 60  # the most of each
_MAP, _SQUARES = 165.0, 80  # a map's longer side, in points and in the squares that it is cut into
# The leading sides differ in shape as well as in colour. The rest share the last look.
_LOOKS: list[tuple[Colour, str]] = [
    ("#a01c1c", "M-2 -2L2 -2L2 2L-2 2Z"),
    ("#1d3557", "M0 -2.7L2.6 2L-2.6 2Z"),
    ("#0d6b3a", "M0 -2.7L2.7 0L0 2.7L-2.7 0Z"),
    ("#b86e00", "M0 2.7L2.6 -2L-2.6 -2Z"),
    ("#6a2c91", "M-2.3 -2.3L2.3 -2.3L-2.3 2.3L2.3 2.3Z"),
    ("#00838f", "M-2.3 -2.3L-2.3 2.3L2.3 -2.3L2.3 2.3Z"),
    ("#c2327f", "M-2 -2.6L2.7 0L-2 2.6Z"),
    ("#5c4326", "M2 -2.6L-2.7 0L2 2.6Z"),
    ("#8a8a90", "M-2.4 -1L2.4 -1L2.4 1L-2.4 1Z"),
]


def chronicle(last: TurnRecord, records: Iterable[TurnRecord]) -> Report:
    """`records` are every turn's, in order. Only one of them is held at a time."""
    world = last.world
    final = {world.side(n): each for n, each in positions(world, last.rules).items()}
    sides = sorted(final, key=lambda side: (side not in world.winners, -final[side].score, side))
    looks = {side: min(rank, len(_LOOKS) - 1) for rank, side in enumerate(sides)}
    figures: dict[tuple[str, Side], dict[int, int]] = defaultdict(lambda: defaultdict(int))
    battles: list[tuple[int, Battle]] = []
    maps, every = [], max(1, ceil(world.turn / _MAPS))
    for record in records:
        then = record.world
        for player, position in positions(then, record.rules).items():
            for name in _FIGURES:
                totals = figures[name, then.side(player)]
                allies = 0 if name == "score" else totals[then.turn]  # a score is the side's
                totals[then.turn] = allies + getattr(position, name)
        fought = [(then.turn, each) for each in record.events.battles if _dead(each)]
        battles = nlargest(_BATTLES, battles + fought, key=lambda each: _dead(each[1]))
        if (world.turn - then.turn) % every == 0:
            maps.append(Drawing(f"Turn {then.turn}", list(_map(then, record.rules, looks))))
    charts = []
    for name in _FIGURES[not last.rules.can_be_won :]:
        series = [
            Series(list(figures[name, side].items()), _LOOKS[look][0], _sign(look))
            for side, look in looks.items()
        ]
        charts.append(Drawing(name.capitalize(), list(chart(series, 250, 110))))
    key = Pictures(125, 8, list(_key(world, sides)))
    height = _MAP * world.map.height / max(world.map.width, world.map.height)
    note = "a large sign is a town, a small one a force, and a white square a town of no one's"
    winners = listing(map(world.side_name, world.winners))
    return Report(
        Masthead(world.name, "The chronicle", marks=f"Ended with turn {world.turn}"),
        [world.name, "The chronicle"],
        [Callout(f"The game was won by {winners}.", tone="milestone")],
        [
            Section("charts", "All sides over time", [key, Pictures(250, 110, charts)]),
            Section("maps", "The map turn by turn", [Pictures(_MAP, height, maps)], note),
            *(_battle(*each) for each in sorted(battles, key=lambda each: each[0])),
        ],
    )


def _dead(battle: Battle) -> int:
    return sum(fighter.killed for fighter in battle.fighters)


def _battle(turn: int, battle: Battle) -> Section:
    title = f"Turn {turn}: the great battle at {at(battle.place)}"
    told = Callout(headline(battle)), Paragraph(" ".join(story(battle))), battlefield(battle, {})
    return Section("great-battle", title, told, f"{_dead(battle):,} dead")


def _sign(look: int) -> Shape:
    colour, path = _LOOKS[look]
    return Trace(path, colour, WHITE, 0.3)


def _key(world: World, sides: list[Side]) -> Iterator[Drawing]:
    for look, side in enumerate(sides[: len(_LOOKS)]):
        are_many = look == len(_LOOKS) - 1 and sides[look + 1 :]
        name = several(len(sides) - look, "other side") if are_many else world.side_name(side)
        line = Trace("M1 4L40 4", None, _LOOKS[look][0], 1)
        yield Drawing(name, [line, Group([_sign(look)], [(40, 4)], 1.3)])


def _map(world: World, rules: Rules, looks: dict[Side, int]) -> Iterator[Shape]:
    longest = max(world.map.width, world.map.height)
    stride, cell = ceil(longest / _SQUARES), _MAP / longest
    whole = 0, 0, world.map.width * cell, world.map.height * cell
    wet = {each.letter for each in rules.terrain.values() if each.water}
    sea: list[Box] = []
    for y, row in enumerate(world.map.rows[::stride]):
        marked = "".join("~" if letter in wet else " " for letter in row[::stride])
        sea += [(run.start(), y, len(run[0]), 1) for run in re.finditer("~+", marked)]
    yield Boxes([whole], "#f8f6dc")
    yield Group([Boxes(sea, "#c4dcef")], scale=cell * stride)
    yield Boxes([whole], None, GREY)
    spots: dict[tuple[bool, int], set[XY]] = defaultdict(set)
    for force in world.forces.values():
        if force.is_town or force.owner != NOBODY:
            look = -1
            if force.owner != NOBODY:  # a side that has left is among the rest
                look = looks.get(world.side(force.owner), len(_LOOKS) - 1)
            across, down = (((each - 1) // stride * stride + 0.5) * cell for each in force.place)
            spots[force.is_town, look].add((across, down))
    for (is_town, look), places in sorted(spots.items()):
        sign = _sign(look) if look >= 0 else Boxes([(-1.2, -1.2, 2.4, 2.4)], WHITE, INK, 0.3)
        yield Group([sign], sorted(places), 1 if is_town else 0.55)
