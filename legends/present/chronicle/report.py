"""The chronicle's sections: the sides and their charts, the maps and the great battles."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from heapq import nlargest
from math import ceil

from msgspec.structs import replace

from legends.battle.log.record import Battle
from legends.common.prose import listing
from legends.engine.economy.scoring import counts
from legends.engine.record import TurnRecord
from legends.engine.victory.history import positions
from legends.engine.victory.standings import standings
from legends.present.battle.section import battle_section
from legends.present.blocks import (
    Block,
    Callout,
    Column,
    Drawing,
    Masthead,
    Paragraph,
    Pictures,
    Report,
    Row,
    Section,
    Subheading,
    Table,
)
from legends.present.charts import Series, chart
from legends.present.chronicle.maps import colour, extent, sign, small_map
from legends.present.map.apart import HEIGHT, numbered
from legends.present.shapes import Group, Trace
from legends.world.force import Force
from legends.world.map import KnownTown
from legends.world.places import Place, at
from legends.world.rules.rule_set import in_own_words
from legends.world.world import NOBODY, Side

_FIGURES = ("score", "towns", "soldiers", "crowns")
_BATTLES, _MAPS = 6, 100  # the most of each
_CHARTED = range(4, 201)  # with so many sides, each has charts of its own too
_SMALL, _WIDE, _LARGE = 165.0, 250.0, 500.0  # a map's longer side, in points
_SIGNS = "A large sign is a town, a small one a force, a grey dot no one's town, a star a battle."
_WAITING = "Every town held counts here. The standings leave out any that were won too late."


class _Sides:
    """Numbered from 0 by their final rank. Those that had left by the end come last."""

    def __init__(self, last: TurnRecord) -> None:
        world = self._world = last.world
        ranked = [each.side for each in standings(world, last.rules).sides]
        self.numbers = {side: number for number, side in enumerate(ranked)}
        self.names = {side: world.side_name(side) for side in ranked}
        self.kinds = _FIGURES[not last.rules.can_be_won :]
        self._figures: dict[tuple[str, Side], dict[int, int]] = defaultdict(dict)
        held = (each for each in world.forces.values() if each.owner != NOBODY)
        by_size = sorted(held, key=lambda each: (each.is_town, each.heads))
        self.seats: dict[Side, Force] = {world.side(each.owner): each for each in by_size}
        self.has_new_towns = any(each.is_town and not counts(world, each) for each in by_size)

    def add(self, record: TurnRecord) -> None:
        world = record.world
        for player, position in positions(world, record.rules).items():
            side = world.side(player)
            self.numbers.setdefault(side, len(self.numbers))
            self.names.setdefault(side, world.side_name(side))
            for kind in self.kinds:
                totals = self._figures[kind, side]
                allies = 0 if kind == "score" else totals.get(world.turn, 0)  # a score is a side's
                totals[world.turn] = allies + getattr(position, kind)

    def title(self, side: Side) -> str:
        return f"{self.numbers[side] + 1}. {self.names[side]}"

    def series(self, kind: str, side: Side) -> Series:
        number = self.numbers[side]
        return Series(list(self._figures[kind, side].items()), colour(number), sign(number))

    def final(self, kind: str, side: Side) -> str:
        figure = self._figures[kind, side].get(self._world.turn)
        return "–" if figure is None else f"{figure:,}"


@in_own_words
def chronicle(last: TurnRecord, records: Iterable[TurnRecord]) -> Report:
    """`records` are every turn's, in order. Only one of them is held at a time."""
    world, sides = last.world, _Sides(last)
    size = _SMALL if max(world.map.width, world.map.height) <= 60 else _WIDE
    battles: list[tuple[int, Battle, list[KnownTown]]] = []
    maps, every = [], max(1, ceil(world.turn / _MAPS))
    for record in records:
        turn = record.world.turn
        sides.add(record)
        greatest = nlargest(_BATTLES, filter(_dead, record.events.battles), key=_dead)
        fought = [(turn, each, _towns_at(record, each.place)) for each in greatest]
        battles = nlargest(_BATTLES, battles + fought, key=lambda each: _dead(each[1]))
        if (world.turn - turn) % every == 0:
            shapes = list(small_map(record, sides.numbers.__getitem__, size))
            maps.append(Drawing(f"Turn {turn}", shapes))
    by_turn = Paragraph(_SIGNS, "minor"), Pictures(size, extent(world, size)[1], maps)
    return Report(
        Masthead(world.name, "The chronicle", marks=f"Ended with turn {world.turn}"),
        [world.name, "The chronicle"],
        [Callout(_ending(last), tone="milestone")],
        [
            Section("charts", "All sides over time", list(_all_sides(sides))),
            _last_map(last, sides),
            Section("maps", "The map turn by turn", by_turn),
            *(_battle(*each) for each in sorted(battles, key=lambda each: each[0])),
            *_each_side(sides),
        ],
    )


def _ending(last: TurnRecord) -> str:
    notices = (each for told in last.events.notices.values() for each in told)
    winners = listing(map(last.world.side_name, last.world.winners))
    endings = (each.message for each in notices if each.kind == "end")
    return next(endings, f"The game was won by {winners}.")


def _all_sides(sides: _Sides) -> Iterator[Block]:
    charts = []
    for kind in sides.kinds:
        series = [sides.series(kind, side) for side in sides.numbers]
        charts.append(Drawing(kind.capitalize(), list(chart(series, 250, 110))))
    yield Pictures(250, 110, charts)
    key = [
        Drawing(
            sides.title(side),
            [Trace("M1 4L40 4", None, colour(number), 1), Group([sign(number)], [(40, 4)], 1.3)],
        )
        for side, number in sides.numbers.items()
    ]
    yield Pictures(125, 8, key)
    columns = [Column("Side", 30), *(Column(k.capitalize(), 10, "right") for k in sides.kinds)]
    rows: list[Row] = [
        (
            sides.title(side),
            *(sides.final(kind, side) for kind in sides.kinds),
            f"{seat.label} at {at(seat.place)}" if (seat := sides.seats.get(side)) else "",
        )
        for side in sides.numbers
    ]
    yield Table([*columns, Column("Largest town, or else force", 30)], rows)
    if sides.has_new_towns:
        yield Paragraph(_WAITING, "minor")


def _last_map(last: TurnRecord, sides: _Sides) -> Section:
    width, height = extent(last.world, _LARGE)
    cell, height = width / last.world.map.width, max(height, HEIGHT)
    spots = [
        (number + 1, ((seat.place[0] - 0.5) * cell + 3, (seat.place[1] - 0.5) * cell + 3))
        for side, number in sides.numbers.items()
        if (seat := sides.seats.get(side))
    ]
    shapes = [*small_map(last, sides.numbers.__getitem__, _LARGE), *numbered(spots, _LARGE, height)]
    drawing = Drawing(f"Turn {last.world.turn}", shapes)
    aside = "a side's number stands by its largest town"
    return Section("last-map", "The world at the end", [Pictures(_LARGE, height, [drawing])], aside)


def _each_side(sides: _Sides) -> Iterator[Section]:
    """Many lines on one chart cannot be followed."""
    if len(sides.numbers) not in _CHARTED:
        return
    blocks: list[Block] = []
    for side in sides.numbers:
        charts = [
            Drawing(
                f"{kind.capitalize()} {sides.final(kind, side)}",
                list(chart([sides.series(kind, side)], 125, 40)),
            )
            for kind in sides.kinds
        ]
        blocks += Subheading(sides.title(side), listed=True), Pictures(125, 40, charts)
    yield Section("sides", "Each side over time", blocks)


def _dead(battle: Battle) -> int:
    return sum(fighter.killed for fighter in battle.fighters)


def _towns_at(record: TurnRecord, place: Place) -> list[KnownTown]:
    forces = record.world.forces.values()
    return [KnownTown.of(each) for each in forces if each.place == place and each.is_town]


def _battle(turn: int, battle: Battle, towns: list[KnownTown]) -> Section:
    title = f"Turn {turn}: the great battle at {at(battle.place)}"
    told = battle_section(battle, towns, log=False)
    return replace(told, kind="great-battle", title=title, aside=f"{_dead(battle):,} dead")
