"""One window of the map as shapes, province by province."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain
from typing import get_args

from legends.common.prose import tenths
from legends.present.map import signs
from legends.present.map.names import name_plates
from legends.present.map.scene import Relation, Scene, Way
from legends.present.map.signs import UNIT, Segment
from legends.present.map.windows import Window
from legends.present.shapes import XY, Group, NamePlate, Shape, Trace, lines
from legends.world.force import Force
from legends.world.map import Province
from legends.world.places import DIRECTIONS, Place

LETTERED = 20.0  # the smallest province, in points, whose figures and names can be read
SIGNED = 10.0  # and the smallest whose signs can
_FULL = 26.0  # on a smaller province than this, letters and figures shrink no further
_RANKS: tuple[Relation, ...] = ("own", "other", "ally", "neutral")
_GRID = "#a9a9a0"


def panel(scene: Scene, window: Window, cell: float) -> Shape:
    """A province is `cell` wide, and the north-west corner is 0,0. Small ones show less."""
    parts = _Panel(scene, window)
    grown = max(1, _FULL / cell)
    if (window, cell) not in scene.shared:  # allies have the same land under their own routes
        costs = Group(tuple(parts.costs(grown)) if cell >= LETTERED else ())
        scene.shared[window, cell] = Group((*parts.land(), *parts.ways())), costs
    ground, costs = scene.shared[window, cell]
    if scene.atlas is None:  # the GM has no ally to keep it for, and it is large
        scene.shared.clear()
        ground, costs = Group(list(ground.shapes)), Group(list(costs.shapes))
    land = [ground, *parts.routes(), *parts.marks(), costs]
    if cell >= LETTERED:
        above = [*name_plates(scene, window, grown), *parts.town_names(grown), *parts.tags(grown)]
    else:
        above = list(parts.dots())
    edge = (0, 0, window.width * UNIT, window.height * UNIT)
    return Group([Group(land, clip=edge), *above], scale=cell / UNIT)


@lru_cache(maxsize=1024)
def _tag(words: str, relation: Relation, more: bool) -> tuple[float, tuple[Shape, ...]]:
    return signs.tag_width(words), tuple(signs.tag(0, 0, words, relation, more=more))


class _Panel:
    def __init__(self, scene: Scene, window: Window) -> None:
        self.scene, self.window = scene, window
        if window not in scene.shared:
            at, places = scene.survey.at, window.places()
            scene.shared[window] = places, {p: each for p in places if (each := at(p))}
        self.places: list[Place] = scene.shared[window][0]
        self.known: dict[Place, Province] = scene.shared[window][1]

    def corner(self, place: Place) -> XY:
        return (place[0] - self.window.west) * UNIT, (place[1] - self.window.north) * UNIT

    def centre(self, place: Place) -> XY:
        x, y = self.corner(place)
        return x + UNIT / 2, y + UNIT / 2

    def land(self) -> Iterator[Shape]:
        rules, window = self.scene.rules, self.window
        corners: dict[str, list[XY]] = defaultdict(list)
        for place, province in self.known.items():
            corners[province.terrain].append(self.corner(place))
        for letter, places in corners.items():
            yield Group(signs.ground(rules.terrain_names[letter], rules), places)
        right, bottom = window.width * UNIT, window.height * UNIT
        down = [[(x * UNIT, 0), (x * UNIT, bottom)] for x in range(1, window.width)]
        across = [[(0, y * UNIT), (right, y * UNIT)] for y in range(1, window.height)]
        yield Trace(lines([*down, *across]), None, _GRID, 0.3)
        yield signs.shores(self._shores())

    def ways(self) -> Iterator[Shape]:
        yield signs.rivers(self._links(lambda province: province.river, 5))
        yield from signs.roads(self._links(lambda province: province.road, 0))

    def routes(self) -> Iterator[Shape]:
        passing = filter(None, map(self.scene.legs.get, self.places))
        legs = sorted(set(chain.from_iterable(passing)))
        for way in reversed(get_args(Way)):
            steps: list[Segment] = [
                (self.centre(leg.start), self.centre(leg.end)) for leg in legs if leg.way == way
            ]
            yield from signs.route(way, steps)

    def costs(self, scale: float) -> Iterator[Shape]:
        scene, rules = self.scene, self.scene.rules
        alike: dict[tuple[object, ...], list[Place]] = defaultdict(list)
        for place, p in self.known.items():
            fresh = p.seen == scene.world.turn
            alike[p.terrain, p.road, p.river, p.coast, p.eased, p.hindered, fresh].append(place)
        for places in alike.values():
            province = self.known[places[0]]
            paper = signs.look(rules.terrain_names[province.terrain], rules).paper
            figure = tenths(scene.survey.going(province).cost)
            fresh = province.seen == scene.world.turn
            label = signs.cost(figure, paper, fresh=fresh, coast=province.coast)
            if province.eased:
                label.append(Group([signs.EASED], [(4.4, 11.4)]))
            if province.hindered:
                label.append(Group([signs.HINDERED], [(8 if province.eased else 4.4, 11.4)]))
            yield Group(label, list(map(self.corner, places)), scale)

    def marks(self) -> Iterator[Shape]:
        if lairs := sorted(filter(self.window.holds, self.scene.lairs)):
            yield Group(signs.LAIR, list(map(self.corner, lairs)))
        for place, province in self.known.items():
            if province.barrier:
                yield Group(signs.BARRIER, [self.corner(place)])
            if province.towns:
                relation = self.scene.relation(province.towns[0].owner)
                yield Group([signs.town(relation)], [self.corner(place)])
            if place in self.scene.battles:
                yield Group([signs.BATTLE], [self.corner(place)])

    def town_names(self, scale: float) -> Iterator[Shape]:
        towns = {place: province.towns for place, province in self.known.items() if province.towns}
        for (x, y), (first, *more) in towns.items():
            name = first.name + (f" +{len(more)}" if more else "")
            if self.scene.atlas is None and first.owner:
                name = f"P{first.owner} {name}"
            crowded = (x - 1, y) in towns or (x + 1, y) in towns
            room, (middle, level) = UNIT - 1 if crowded else 2.4 * UNIT, self.centre((x, y))
            under = middle, level + 15 - 7 * scale
            yield NamePlate(under, name, 5.8 * scale, room, self.window.width * UNIT)

    def tags(self, scale: float) -> Iterator[Shape]:
        beside = [31 - 7 * scale, 0.5, 9.5]  # a keep and its name stay in sight
        stacked = [29 - 7.6 * scale * n for n in (1, 2, 3)]
        for place in filter(self.scene.forces.get, self.places):
            x, y = self.corner(place)
            has_town = place in self.known and bool(self.known[place].towns)
            rows = beside if has_town else stacked
            for row, tag in zip(rows, self._tags(self.scene.forces[place]), strict=False):
                width, shapes = _tag(*tag)
                spare = UNIT - width * scale
                left = spare if has_town and row < 20 else spare / 2
                yield Group(shapes, [(x + left, y + row)], scale)

    def dots(self) -> Iterator[Shape]:
        for place in self.places:
            if forces := self.scene.forces.get(place):
                x, y = self.corner(place)
                dot = signs.dot(self._tags(forces)[0][1], is_town=False)
                yield Group([dot], [(x + UNIT - 6, y + UNIT - 7)], 2.8)

    def _tags(self, forces: list[Force]) -> list[tuple[str, Relation, bool]]:
        """A player reads a force's id, and the GM its owner."""
        scene, for_gm = self.scene, self.scene.atlas is None
        if len(forces) == 1 and not for_gm:
            return [(str(forces[0].id), scene.relation(forces[0].owner), False)]
        groups: dict[tuple[int, int], list[Force]] = defaultdict(list)
        for force in forces:
            groups[_RANKS.index(scene.relation(force.owner)), force.owner * for_gm].append(force)
        return [
            (
                f"P{owner}" if for_gm else str(group[0].id),
                _RANKS[rank],
                len(group) > 1 or (index == 2 and len(groups) > 3),
            )
            for index, ((rank, owner), group) in enumerate(sorted(groups.items())[:3])
        ]

    def _shores(self) -> Iterator[Segment]:
        is_sea = self.scene.survey.is_sea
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
            province = self.scene.survey.at((i, j))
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
