"""One window of the map as shapes: its land, and what stands and moves on it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import get_args

from msgspec.structs import replace

from legends.common.prose import tenths
from legends.engine.guards import is_threat
from legends.present.map import raids, signs
from legends.present.map.labels import SMALLEST, Edges, Room, Spot, name_width, spot, spots
from legends.present.map.scene import Relation, Scene, Way
from legends.present.map.signs import UNIT, Segment
from legends.present.map.windows import Window
from legends.present.shapes import XY, Colour, Group, Shape, Spread, Trace, Whole, lines
from legends.world.force import Force
from legends.world.map import Province
from legends.world.places import DIRECTIONS, Place, distance

_GRID = "#a9a9a0"
LETTERED = 20.0  # the smallest province, in points, whose figures and names can be read
SIGNED = 10.0  # and the smallest whose signs can
_KEEP = spot(10, 10, 10, 8)  # what a town's sign covers of its province
_LAIR = spot(8.5, 10, 13, 8)
_BATTLE = spot(19, 10, 10, 9)
_RANKS: tuple[Relation, ...] = ("own", "other", "ally", "neutral")


def _land_within(scene: Scene, window: Window) -> "_Land":
    land: _Land = scene.shared.get(window) or _Land(scene, window)
    if scene.atlas is not None:
        scene.shared[window] = land
    return land


class _Land:
    """The known provinces in one window. Allies share it."""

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
        self.guards = {place: each.guards for place, each in self._known.items() if each.guards}

    def corner(self, place: Place) -> Whole:
        return (place[0] - self._window.west) * UNIT, (place[1] - self._window.north) * UNIT

    def costs(self, scale: float) -> Shape:
        if scale not in self._costs:
            layers = (replace(layer, scale=scale) for layer in self._cost_layers)
            self._costs[scale] = Group(self._whole(layers))
        return self._costs[scale]

    @cached_property
    def widest_cost(self) -> float:
        figures = {figure for layer in self._cost_layers for figure in layer.words}
        return max((signs.figure_width(each, signs.COST_SIZE) for each in figures), default=0)

    @cached_property
    def _cost_layers(self) -> list[Spread]:
        """Small panels never ask for these."""
        rules = self._survey.rules
        papers: dict[tuple[float, Colour], list[Whole]] = defaultdict(list)
        marked: dict[tuple[float, bool, bool, bool], list[Whole]] = defaultdict(list)
        figures: dict[bool, dict[Whole, str]] = defaultdict(dict)
        kinds: dict[tuple[object, ...], tuple[str, float, Colour]] = {}
        for p, corner in zip(self._known.values(), self._corners.values(), strict=True):
            if (kind := (p.terrain, p.road, p.river, p.coast, p.eased, p.hindered)) not in kinds:
                figure = tenths(self._survey.going(p).cost)
                paper = signs.look(rules.terrain_names[p.terrain], rules).paper
                kinds[kind] = figure, signs.figure_width(figure, signs.COST_SIZE), paper
            figure, width, paper = kinds[kind]
            papers[width, paper].append(corner)
            figures[p.seen == self._turn][corner] = figure
            if p.coast or p.eased or p.hindered:
                marked[width, p.coast, p.eased, p.hindered].append(corner)
        return [
            *(Spread([signs.cost_paper(*look)], corners) for look, corners in papers.items()),
            *(
                Spread([signs.cost_figure(fresh=fresh)], [*said], words=[*said.values()])
                for fresh, said in figures.items()
            ),
            *(Spread(signs.cost_signs(*marks), corners) for marks, corners in marked.items()),
        ]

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


def panel(scene: Scene, window: Window, cell: float) -> Shape:
    """A province is `cell` wide, and the north-west corner is 0,0. Small ones show less."""
    land = _land_within(scene, window)
    over = _Overlay(scene, window, land)
    below = [land.ground, *over.routes(), *over.marks()]
    if cell >= LETTERED:
        least = SMALLEST * UNIT / cell  # the size of a letter, in the panel's own units
        grown = max(1, least / signs.COST_SIZE)
        below.append(land.costs(grown))
        room = Room(window, ((land.widest_cost + 1) * grown, 6.8 * grown - 1))
        above = over.labels(room, least)
    else:
        above = list(over.dots())
    edge = (0, 0, window.width * UNIT, window.height * UNIT)
    return Group([Group(below, clip=edge), *above], scale=cell / UNIT)


class _Overlay:
    def __init__(self, scene: Scene, window: Window, land: _Land) -> None:
        self._scene, self._window, self._land = scene, window, land
        self._manned = window.among(scene.forces)

    def routes(self) -> Iterator[Shape]:
        legs, window = self._scene.legs, self._window
        east, south = UNIT // 2 - window.west * UNIT, UNIT // 2 - window.north * UNIT
        steps: dict[Way, list[Segment]] = defaultdict(list)
        for way, (x, y), (i, j) in sorted({leg for at in window.among(legs) for leg in legs[at]}):
            start = x * UNIT + east, y * UNIT + south
            steps[way].append((start, (i * UNIT + east, j * UNIT + south)))
        for way in reversed(get_args(Way)):
            yield from signs.route(way, steps[way]) if way in steps else ()

    def marks(self) -> Iterator[Shape]:
        scene, land, among = self._scene, self._land, self._window.among
        towns: dict[Relation, list[Whole]] = defaultdict(list)
        for place, (first, *_) in land.towns.items():
            towns[scene.relation(first.owner)].append(land.corner(place))
        guards: dict[bool, list[Whole]] = defaultdict(list)
        for place, known in land.guards.items():
            threat = any(is_threat(scene.world, scene.rules, each) for each in known)
            guards[threat].append(land.corner(place))
        for sign, corners in (
            *((signs.GUARD[threat], corners) for threat, corners in guards.items()),
            (signs.LAIR, [*map(land.corner, among(scene.lairs))]),
            (signs.BARRIER, land.barriers),
            *((signs.town(relation), corners) for relation, corners in towns.items()),
            (signs.BATTLE, [*map(land.corner, among(scene.battles))]),
            *(
                (raids.SIGNS[word], [*map(land.corner, among(at))])
                for word, at in scene.raids.items()
            ),
        ):
            if corners:
                yield Group(sign, corners)

    def labels(self, room: Room, least: float) -> list[Shape]:
        """Those that matter most choose their places first."""

        def keep(places: Iterable[Place], sign: Spot) -> None:
            for place in places:
                room.keep(place, sign)

        keep(self._land.towns, _KEEP)
        tags = self._placed_tags(room, max(1, least / signs.TAG_SIZE))
        keep(self._window.among(self._scene.lairs), _LAIR)
        keep(self._window.among(self._scene.battles), _BATTLE)
        names = [
            self._name(room, place, words, max(5.8, least)) for place, words in self._town_names()
        ]
        names += _land_names(self._scene, self._window, room, least)
        return [*filter(None, names), *tags]

    def _town_names(self) -> Iterator[tuple[Place, str]]:
        for place, (first, *more) in self._land.towns.items():
            owner = f"P{first.owner} " if self._scene.atlas is None and first.owner else ""
            yield place, owner + first.name + (f" +{len(more)}" if more else "")

    def _name(self, room: Room, place: Place, words: str, size: float) -> Shape | None:
        """Under its keep or beside it, and whole if it can be."""
        (x, y), whole = self._land.corner(place), name_width(words) * size
        under, level = y + min(21.5, UNIT - size), y + max(10, 14 - size / 2)
        for most in 3.4, 2, 1.4, 0.95:
            width = min(whole, most * UNIT)
            corners = [(x + (UNIT - width) / 2, under), (x + 21, level), (x + 9 - width, level)]
            corners += [(x + 1, under), (x + UNIT - 1 - width, under)]
            if plate := room.name(words, size, width, corners):
                return plate
        return None

    def _placed_tags(self, room: Room, scale: float) -> list[Shape]:
        """Plates of one kind are drawn together, and then the words on them."""
        alike: dict[tuple[int, Relation, bool, Edges], dict[Whole, str]] = defaultdict(dict)
        tags = [(place, self._tags(place)) for place in self._manned]
        # Each province's first tag has its place before any has a second.
        firsts = [(place, each[0]) for place, each in tags]
        others = [(place, each[n]) for n in (1, 2) for place, each in tags if len(each) > n]
        for place, (wanted, relation, more) in firsts + others:
            for words in wanted, "+":
                if free := room.take(place, _tag_spots(len(words), relation, scale, room.cost)):
                    alike[len(words), relation, more, free.edges][self._land.corner(place)] = words
                    break
        plates: list[Shape] = []
        labels: list[Shape] = []
        for (letters, relation, more, (left, top, _, _)), said in alike.items():
            at, shift = list(said), (left + _tip(relation) * scale, top)
            plates.append(Spread(signs.plate(letters, relation, more), at, scale, shift))
            labels.append(Spread([signs.tag_words(relation)], at, scale, shift, [*said.values()]))
        return plates + labels

    def dots(self) -> Iterator[Shape]:
        for place in self._manned:
            x, y = self._land.corner(place)
            dot = signs.dot(self._tags(place)[0][1], is_town=False)
            yield Group([dot], [(x + UNIT - 6, y + UNIT - 7)], 2.8)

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


def _tip(relation: Relation) -> float:
    """How far a plate's points reach beyond it."""
    return 1.5 * (relation == "other")


@lru_cache(maxsize=256)
def _tag_spots(letters: int, relation: Relation, scale: float, cost: XY) -> list[Spot]:
    """Where a tag may stand in its province, the best first."""
    width = (signs.tag_width(letters) + 2 * _tip(relation)) * scale
    height = signs.TAG_HEIGHT * scale
    rows = UNIT - height - 0.1, UNIT - 2 * height - 0.2, 0
    lefts = (UNIT - width) / 2, UNIT - width - 0.1, 0.1
    return spots([(left, row, width, height) for row in rows for left in lefts], cost)


def _land_names(scene: Scene, window: Window, room: Room, least: float) -> Iterator[Shape | None]:
    size = scene.world.map

    def plate(places: Iterable[Place], words: str, height: float, most: float) -> Shape | None:
        width = min(name_width(words) * height, most * UNIT, window.width * UNIT - 2)
        corners = (
            ((x - window.west + 0.5) * UNIT - width / 2, (y - window.north) * UNIT + level)
            for x, y in places
            for level in (UNIT - height - 0.2, 10.5)
        )
        return room.name(words, height, width, corners)

    named = {each.place for each in size.places}
    for each in size.places:
        if window.holds(each.place) and not scene.towns_at(each.place):
            yield plate([each.place], each.name, least, 3.4)
    for region in size.regions:
        shown = [p for p in region.places if window.holds(p) and scene.survey.at(p)]
        if not shown:
            continue
        middle = sum(x for x, _ in shown) // len(shown), sum(y for _, y in shown) // len(shown)

        def is_busy(place: Place) -> bool:
            marked = place in named or place in scene.forces or place in scene.lairs
            return marked or bool(scene.towns_at(place))

        ranked = sorted(
            (3 * sum(is_busy((x + i, y)) for i in (-1, 0, 1)) + distance((x, y), middle), (x, y))
            for x, y in shown
        )
        yield plate((place for _, place in ranked), region.name.upper(), max(6.4, least), 4.5)
