"""Draws one window of the map, province by province."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import get_args

from legends.common.prose import tenths
from legends.pdf.kit.pen import Pen, Point
from legends.pdf.kit.style import BLACK, WHITE
from legends.pdf.map import symbols
from legends.pdf.map.symbols import UNIT, Segment
from legends.present.map_windows import Window
from legends.present.scene import Relation, Scene, Way
from legends.world.force import Force
from legends.world.map import Province
from legends.world.places import DIRECTIONS, Place

LETTERED = 20.0  # the smallest province, in points, whose figures and names can be read
SIGNED = 10.0  # and the smallest whose signs can
_GRID = "#a9a9a0"


def draw_panel(pen: Pen, chart: Scene, window: Window, cell: float) -> None:
    with pen.moved(0, 0, cell / UNIT):
        panel = _Panel(pen, chart, window)
        with pen.clipped((0, 0, window.width * UNIT, window.height * UNIT)):
            panel.land()
            panel.ways()
            panel.marks()
            if cell >= LETTERED:
                panel.costs(max(1, 25 / cell))  # they shrink less than their province
        if cell >= LETTERED:
            panel.town_names()
            panel.tags()
        else:
            panel.dots()


class _Panel:
    def __init__(self, pen: Pen, chart: Scene, window: Window) -> None:
        self.pen, self.chart, self.window = pen, chart, window
        self.places = window.places()
        at = chart.survey.at
        self.known = {place: province for place in self.places if (province := at(place))}

    def corner(self, place: Place) -> Point:
        return (place[0] - self.window.west) * UNIT, (place[1] - self.window.north) * UNIT

    def centre(self, place: Place) -> Point:
        x, y = self.corner(place)
        return x + UNIT / 2, y + UNIT / 2

    def land(self) -> None:
        pen, rules, window = self.pen, self.chart.rules, self.window
        corners: dict[str, list[Point]] = defaultdict(list)
        for place, province in self.known.items():
            corners[province.terrain].append(self.corner(place))
        for letter, places in corners.items():
            symbols.ground(tile := pen.blank(), rules.terrain_names[letter], rules)
            pen.stamp(tile, places)
        right, bottom = window.width * UNIT, window.height * UNIT
        down = [[(x * UNIT, 0), (x * UNIT, bottom)] for x in range(1, window.width)]
        across = [[(0, y * UNIT), (right, y * UNIT)] for y in range(1, window.height)]
        pen.lines([*down, *across], _GRID, 0.3)
        symbols.shores(pen, self._shores())

    def ways(self) -> None:
        symbols.rivers(self.pen, self._links(lambda province: province.river, 5))
        symbols.roads(self.pen, list(self._links(lambda province: province.road, 0)))
        legs = sorted({leg for place in self.places for leg in self.chart.legs.get(place, ())})
        for way in reversed(get_args(Way)):
            steps: list[Segment] = [
                (self.centre(leg.start), self.centre(leg.end)) for leg in legs if leg.way == way
            ]
            symbols.route(self.pen, way, steps)

    def costs(self, scale: float) -> None:
        chart, rules = self.chart, self.chart.rules
        alike: dict[tuple[object, ...], list[Place]] = defaultdict(list)
        for place, p in self.known.items():
            fresh = p.seen == chart.world.turn
            alike[p.terrain, p.road, p.river, p.coast, p.eased, p.hindered, fresh].append(place)
        for places in alike.values():
            province, label = self.known[places[0]], self.pen.blank()
            paper = symbols.look(rules.terrain_names[province.terrain], rules).paper
            figure = tenths(chart.survey.going(province).cost)
            end = symbols.cost(label, figure, paper, fresh=province.seen == chart.world.turn)
            if province.coast:
                symbols.anchor(label, end + 3, 4.4)
            if province.eased:
                symbols.enchantment(label, 4.4, 11.4, raises=False)
            if province.hindered:
                symbols.enchantment(label, 8 if province.eased else 4.4, 11.4, raises=True)
            self.pen.stamp(label, map(self.corner, places), scale)

    def marks(self) -> None:
        pen, chart = self.pen, self.chart
        for place, province in self.known.items():
            if not (province.barrier or province.towns or place in chart.battles):
                continue
            with pen.moved(*self.corner(place)):
                if province.barrier:
                    symbols.barrier(pen)
                if province.towns:
                    symbols.town(pen, chart.relation(province.towns[0].owner))
                if place in chart.battles:
                    symbols.battle(pen)

    def town_names(self) -> None:
        pen, right = self.pen, self.window.width * UNIT
        towns = {place: province.towns for place, province in self.known.items() if province.towns}
        for (x, y), (first, *more) in towns.items():
            name = first.name + (f" +{len(more)}" if more else "")
            if self.chart.atlas is None and first.owner:
                name = f"P{first.owner} {name}"
            crowded = (x - 1, y) in towns or (x + 1, y) in towns
            name = pen.fit(name, UNIT - 2 if crowded else 2 * UNIT - 4, 5.8, "bold")
            half = pen.measure(name, 5.8, "bold") / 2
            middle, level = self.centre((x, y))
            middle = min(max(middle, half + 1), right - half - 1)
            pen.line(
                [(middle - half + 1.5, level + 6), (middle + half - 1.5, level + 6)], WHITE, 5.4
            )
            pen.text(middle, level + 8, name, 5.8, "bold", BLACK, "centre")

    def tags(self) -> None:
        pen = self.pen
        for place in self.places:
            if not (forces := self.chart.forces.get(place)):
                continue
            x, y = self.corner(place)
            has_town = place in self.known and bool(self.known[place].towns)
            # Tags leave a town's keep and name in sight.
            rows = (24.0, 0.5, 9.0) if has_town else (21.0, 13.0, 5.5)
            for row, (words, relation, more) in zip(rows, self._tags(forces), strict=False):
                width = symbols.tag_width(pen, words)
                left = UNIT - width if has_town and row < 20 else (UNIT - width) / 2
                symbols.tag(pen, x + left, y + row, words, relation, more=more)

    def dots(self) -> None:
        for place in self.places:
            if forces := self.chart.forces.get(place):
                x, y = self.corner(place)
                with self.pen.moved(x + UNIT - 6, y + UNIT - 7, 2.8):
                    symbols.dot(self.pen, self._tags(forces)[0][1], is_town=False)

    def _tags(self, forces: list[Force]) -> list[tuple[str, Relation, bool]]:
        """A player reads a force's id, and the GM its owner."""
        chart, for_gm = self.chart, self.chart.atlas is None
        groups: dict[tuple[Relation, int], list[Force]] = defaultdict(list)
        for force in forces:
            groups[chart.relation(force.owner), force.owner if for_gm else 0].append(force)
        rank = ("own", "other", "ally", "neutral")
        keys = sorted(groups, key=lambda key: (rank.index(key[0]), key[1]))
        return [
            (
                f"P{key[1]}" if for_gm else str(groups[key][0].id),
                key[0],
                len(groups[key]) > 1 or (index == 2 and len(keys) > 3),
            )
            for index, key in enumerate(keys[:3])
        ]

    def _shores(self) -> Iterator[Segment]:
        is_sea = self.chart.survey.is_sea
        for place, province in self.known.items():
            if province.coast:
                (i, j), (x, y) = place, self.corner(place)
                for side in (0, 1):
                    if is_sea((i - 1 + 2 * side, j)):
                        yield (x + side * UNIT, y), (x + side * UNIT, y + UNIT)
                    if is_sea((i, j - 1 + 2 * side)):
                        yield (x, y + side * UNIT), (x + UNIT, y + side * UNIT)

    def _links(self, runs: Callable[[Province], bool], shift: float) -> Iterator[Segment]:
        """Joins neighbours that both have a road, or both a river."""

        def has(i: int, j: int) -> bool:
            province = self.chart.survey.at((i, j))
            return province is not None and runs(province)

        for (i, j), province in self.known.items():
            if not runs(province):
                continue
            x, y = (value + shift for value in self.centre((i, j)))
            joined = [
                (east, south)
                for east, south in DIRECTIONS.values()
                if has(i + east, j + south)
                and not (east and south and (has(i + east, j) or has(i, j + south)))
            ]
            if not joined:
                yield (x - 11 - shift, y), (x + 11 - shift, y)
            for east, south in joined:
                if (east, south) > (0, 0) or not self.window.holds((i + east, j + south)):
                    yield (x, y), (x + east * UNIT, y + south * UNIT)
