"""The known provinces in one window of the map, as shapes. Allies share them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from legends.common.prose import tenths
from legends.present.map import signs
from legends.present.map.scene import Scene
from legends.present.map.signs import UNIT, Segment
from legends.present.map.windows import Window
from legends.present.shapes import XY, Group, Shape, Trace, lines
from legends.world.map import Province
from legends.world.places import DIRECTIONS, Place

_GRID = "#a9a9a0"


def land_within(scene: Scene, window: Window) -> "Land":
    land: Land = scene.shared.get(window) or Land(scene, window)
    if scene.atlas is not None:
        scene.shared[window] = land
    return land


class Land:
    def __init__(self, scene: Scene, window: Window) -> None:
        self._survey, self._turn, self._window = scene.survey, scene.world.turn, window
        self._known = {place: each for place in window.places() if (each := scene.survey.at(place))}
        self._corners = {place: self.corner(place) for place in self._known}
        # A tuple is remembered once it is drawn. The GM has no ally to keep it for.
        self._whole: Callable[[Iterator[Shape]], Sequence[Shape]]
        self._whole = list if scene.atlas is None else tuple
        self._costs: dict[float, Shape] = {}
        self.ground = Group(self._whole(self._ground()))
        self.barriers = [self._corners[p] for p, each in self._known.items() if each.barrier]
        self.towns = {place: each.towns for place, each in self._known.items() if each.towns}

    def corner(self, place: Place) -> XY:
        return (place[0] - self._window.west) * UNIT, (place[1] - self._window.north) * UNIT

    def costs(self, scale: float) -> Shape:
        if scale not in self._costs:
            figures = (Group(label, corners, scale) for label, corners in self._figures)
            self._costs[scale] = Group(self._whole(figures))
        return self._costs[scale]

    @cached_property
    def _figures(self) -> list[tuple[Sequence[Shape], list[XY]]]:
        """Small panels never ask for these."""
        return list(self._cost_figures())

    def _ground(self) -> Iterator[Shape]:
        rules, window = self._survey.rules, self._window
        corners: dict[str, list[XY]] = defaultdict(list)
        for province, corner in zip(self._known.values(), self._corners.values(), strict=True):
            corners[province.terrain].append(corner)
        for letter, places in corners.items():
            yield Group(signs.ground(rules.terrain_names[letter], rules), places)
        right, bottom = window.width * UNIT, window.height * UNIT
        down = [[(x * UNIT, 0), (x * UNIT, bottom)] for x in range(1, window.width)]
        across = [[(0, y * UNIT), (right, y * UNIT)] for y in range(1, window.height)]
        yield Trace(lines([*down, *across]), None, _GRID, 0.3)
        yield signs.shores(self._shores())
        yield signs.rivers(self._links(lambda province: province.river, 5))
        yield from signs.roads(self._links(lambda province: province.road, 0))

    def _cost_figures(self) -> Iterator[tuple[Sequence[Shape], list[XY]]]:
        alike: dict[tuple[object, ...], list[Place]] = defaultdict(list)
        for place, p in self._known.items():
            fresh = p.seen == self._turn
            alike[p.terrain, p.road, p.river, p.coast, p.eased, p.hindered, fresh].append(place)
        rules = self._survey.rules
        for places in alike.values():
            p = self._known[places[0]]
            paper = signs.look(rules.terrain_names[p.terrain], rules).paper
            figure, fresh = tenths(self._survey.going(p).cost), p.seen == self._turn
            label = signs.cost(figure, paper, fresh, p.coast, p.eased, p.hindered)
            yield label, [self._corners[place] for place in places]

    def _shores(self) -> Iterator[Segment]:
        is_sea = self._survey.is_sea
        for place, province in self._known.items():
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
            province = self._survey.at((i, j))
            return province is not None and runs(province)

        for (i, j), province in self._known.items():
            if not runs(province):
                continue
            x, y = (value + UNIT / 2 + shift for value in self._corners[i, j])
            joined = [
                (east, south)
                for east, south in DIRECTIONS.values()
                if has(i + east, j + south)
                and not (east and south and (has(i + east, j) or has(i, j + south)))
            ]
            if not joined:
                yield (x - 11 - shift, y), (x + 11 - shift, y)
            for east, south in joined:
                if (east, south) > (0, 0) or not self._window.holds((i + east, j + south)):
                    yield (x, y), (x + east * UNIT, y + south * UNIT)
