"""One window of the map as shapes: its land, and what stands and moves on it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import get_args

from legends.present.map import signs
from legends.present.map.land import Land, land_within
from legends.present.map.scene import Relation, Scene, Way
from legends.present.map.signs import UNIT, Segment
from legends.present.map.windows import Window
from legends.present.shapes import XY, Group, NamePlate, Shape
from legends.world.force import Force
from legends.world.places import Place, distance

LETTERED = 20.0  # the smallest province, in points, whose figures and names can be read
SIGNED = 10.0  # and the smallest whose signs can
_FULL = 26.0  # on a smaller province than this, letters and figures shrink no further
_RANKS: tuple[Relation, ...] = ("own", "other", "ally", "neutral")


def panel(scene: Scene, window: Window, cell: float) -> Shape:
    """A province is `cell` wide, and the north-west corner is 0,0. Small ones show less."""
    land, grown = land_within(scene, window), max(1, _FULL / cell)
    over = _Overlay(scene, window, land)
    below = [land.ground, *over.routes(), *over.marks()]
    if cell >= LETTERED:
        below.append(land.costs(grown))
        above = [*name_plates(scene, window, grown), *over.town_names(grown), *over.tags(grown)]
    else:
        above = list(over.dots())
    edge = (0, 0, window.width * UNIT, window.height * UNIT)
    return Group([Group(below, clip=edge), *above], scale=cell / UNIT)


class _Overlay:
    def __init__(self, scene: Scene, window: Window, land: Land) -> None:
        self._scene, self._window, self._land = scene, window, land
        self._manned = window.among(scene.forces)

    def routes(self) -> Iterator[Shape]:
        legs = self._scene.legs
        passing = sorted({leg for place in self._window.among(legs) for leg in legs[place]})
        for way in reversed(get_args(Way)):
            steps: list[Segment] = [
                (self._centre(start), self._centre(end)) for by, start, end in passing if by == way
            ]
            yield from signs.route(way, steps) if steps else ()

    def marks(self) -> Iterator[Shape]:
        scene, land, among = self._scene, self._land, self._window.among
        towns: dict[Relation, list[XY]] = defaultdict(list)
        for place, (first, *_) in land.towns.items():
            towns[scene.relation(first.owner)].append(land.corner(place))
        for sign, corners in (
            (signs.LAIR, [*map(land.corner, among(scene.lairs))]),
            (signs.BARRIER, land.barriers),
            *((signs.town(relation), corners) for relation, corners in towns.items()),
            (signs.BATTLE, [*map(land.corner, among(scene.battles))]),
        ):
            if corners:
                yield Group(sign, corners)

    def town_names(self, scale: float) -> Iterator[Shape]:
        towns = self._land.towns
        for (x, y), (first, *more) in towns.items():
            name = first.name + (f" +{len(more)}" if more else "")
            if self._scene.atlas is None and first.owner:
                name = f"P{first.owner} {name}"
            crowded = (x - 1, y) in towns or (x + 1, y) in towns
            room, (middle, level) = UNIT - 1 if crowded else 2.4 * UNIT, self._centre((x, y))
            under = middle, level + (15 - 7 * scale if (x, y) in self._scene.forces else 12)
            yield NamePlate(under, name, 5.8 * scale, room, self._window.width * UNIT)

    def tags(self, scale: float) -> list[Shape]:
        """Plates of one kind are drawn together, and then the words on them."""
        beside = [31 - 7 * scale, 0.5, 9.5]  # a keep and its name stay in sight
        stacked = [29 - 7.6 * scale * n for n in (1, 2, 3)]
        cost_right, cost_bottom = (side * scale for side in signs.COST)
        plates: dict[tuple[float, Relation, bool], list[XY]] = defaultdict(list)
        labels: list[Shape] = []
        for place in self._manned:
            (x, y), has_town = self._land.corner(place), place in self._land.towns
            rows = beside if has_town else stacked
            for row, (words, relation, more) in zip(rows, self._tags(place), strict=False):
                width, by_the_cost = signs.tag_width(words), row < cost_bottom - scale
                if by_the_cost and UNIT - (width + 2) * scale < cost_right:
                    words, width = "+", signs.tag_width("+")  # half a cost would be misread
                spare = UNIT - width * scale
                aside = by_the_cost or (has_town and row < 20)
                corner = x + (spare if aside else spare / 2), y + row
                plates[width, relation, more].append(corner)
                labels.append(signs.tag_words(corner, words, relation, scale))
        return [*(Group(signs.plate(*kind), at, scale) for kind, at in plates.items()), *labels]

    def dots(self) -> Iterator[Shape]:
        for place in self._manned:
            x, y = self._land.corner(place)
            dot = signs.dot(self._tags(place)[0][1], is_town=False)
            yield Group([dot], [(x + UNIT - 6, y + UNIT - 7)], 2.8)

    def _centre(self, place: Place) -> XY:
        x, y = self._land.corner(place)
        return x + UNIT / 2, y + UNIT / 2

    def _tags(self, place: Place) -> list[tuple[str, Relation, bool]]:
        """A player reads a force's id, and the GM its owner."""
        scene, for_gm, forces = self._scene, self._scene.atlas is None, self._scene.forces[place]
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


def name_plates(scene: Scene, window: Window, scale: float = 1) -> Iterator[Shape]:
    size, right = scene.world.map, window.width * UNIT

    def plate(place: Place, level: float, words: str, height: float, room: float) -> Shape:
        x, y = (place[0] - window.west + 0.5) * UNIT, (place[1] - window.north) * UNIT
        return NamePlate((x, y + level), words, height * scale, room * scale * UNIT - 4, right)

    named = {each.place for each in size.places}
    for each in size.places:
        if window.holds(each.place) and not scene.towns_at(each.place):
            yield plate(each.place, 28 if each.place not in scene.forces else 7, each.name, 5.2, 2)
    for region in size.regions:
        shown = [p for p in region.places if window.holds(p) and scene.survey.at(p)]
        if not shown:
            continue
        middle = sum(x for x, _ in shown) // len(shown), sum(y for _, y in shown) // len(shown)

        def is_busy(place: Place) -> bool:
            marked = place in named or place in scene.forces or place in scene.lairs
            return marked or bool(scene.towns_at(place))

        _, place = min(
            (3 * sum(is_busy((x + i, y)) for i in (-1, 0, 1)) + distance((x, y), middle), (x, y))
            for x, y in shown
        )
        yield plate(place, 17, region.name.upper(), 6.4, 3)
