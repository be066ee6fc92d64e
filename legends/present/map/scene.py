"""What a map shows, indexed by province, from a player's view or from the whole world."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property
from itertools import groupby, pairwise
from typing import Any, Literal

from legends.engine.events import March, Notice
from legends.present.map.raids import raids_in
from legends.present.map.windows import Window, bounds
from legends.world.force import Force, Mode
from legends.world.map import UNKNOWN, KnownTown
from legends.world.places import Place
from legends.world.rules.rule_set import Rules
from legends.world.survey import Survey
from legends.world.world import NOBODY, World

# How an owner stands to the reader. To the GM, every player is "own".
Relation = Literal["own", "ally", "other", "neutral"]
Way = Literal["ground", "air", "ahead", "trade"]
Leg = tuple[Way, Place, Place]  # one step of a route


class Scene:
    def __init__(
        self,
        world: World,
        rules: Rules,
        marches: Iterable[March],
        battles: Iterable[Place],
        told: Iterable[Notice] = (),
    ) -> None:
        self.world, self.rules = world, rules
        self.survey = Survey(world, rules)
        self.atlas = None if world.viewer is None else world.atlases[world.side(world.viewer)]
        self.battles, self.raids = set(battles), raids_in(told)
        if (reader := world.players.get(world.viewer or NOBODY)) and reader.findings:
            self.raids.setdefault("spied on", set()).update(f.place for f in reader.findings)
        self.forces: dict[Place, list[Force]] = defaultdict(list)
        for force in world.forces.values():
            if not force.is_town:
                self.forces[force.place].append(force)
        self._marches = marches

    @cached_property
    def legs(self) -> dict[Place, list[Leg]]:
        """By the province at each end. A map of very many provinces never asks for them."""
        legs: dict[Place, list[Leg]] = defaultdict(list)
        for way, route in self._routes():
            for start, end in pairwise(place for place, _ in groupby(route)):
                leg = way, start, end
                legs[start].append(leg)
                legs[end].append(leg)
        return legs

    @cached_property
    def shared(self) -> dict[object, Any]:
        """Keeps what follows from the provinces alone, for the next reader who knows the same."""
        if self.atlas is None:
            return {}
        same = self.atlas, self.world.map.enchantments, self.world.turn
        kept: tuple[object, dict[object, Any]] | None = self.rules.worked_out.get(Scene)
        if kept is None or kept[0] != same:
            kept = self.rules.worked_out[Scene] = tuple(map(copy, same)), {}
        return kept[1]

    def relation(self, owner: int) -> Relation:
        return self._relations.get(owner) or ("own" if self.atlas is None else "other")

    @cached_property
    def _relations(self) -> dict[int, Relation]:
        world, me = self.world, self.world.viewer or NOBODY
        allies: dict[int, Relation] = {n: "ally" for n in world.players if world.allied(me, n)}
        return allies | {me: "own", NOBODY: "neutral"}

    @cached_property
    def towns(self) -> list[tuple[Place, KnownTown]]:
        if self.atlas is None:
            towns = (force for force in self.world.forces.values() if force.is_town)
            return [(town.place, KnownTown.of(town, self.rules)) for town in towns]
        atlas = self.atlas.items()
        known = [(place, town) for place, each in atlas if each.towns for town in each.towns]
        return sorted(known, key=lambda each: each[1].id)

    @cached_property
    def lairs(self) -> set[Place]:
        """Where monsters are, or for a player where they were last heard of."""
        world = self.world
        if world.viewer is None:
            return {force.place for force in world.forces.values() if force.lair}
        return {rumour.place for rumour in world.players[world.viewer].rumours}

    def towns_at(self, place: Place) -> Sequence[KnownTown]:
        province = self.survey.at(place)
        return province.towns if province else ()

    @cached_property
    def places(self) -> set[Place]:
        """A player's known provinces, those that a journey has yet to cross, and lairs."""
        return {*(self.atlas or ()), *self.legs, *self.lairs}

    @cached_property
    def whole(self) -> Window:
        """The window that holds all there is to show. A player must know some province."""
        size = self.world.map
        return Window(1, 1, size.width, size.height) if self.atlas is None else bounds(self.places)

    @cached_property
    def own(self) -> Counter[Place]:
        """How many forces and towns a player has in each province."""
        forces = self.world.forces.values()
        return Counter(force.place for force in forces if force.owner == self.world.viewer)

    @cached_property
    def nearby(self) -> set[Place]:
        """The provinces around a player's own forces and routes."""
        around = {near for place in self.own for near in self.world.map.around(place, 3)}
        return (around & self.places) | self.legs.keys()

    def letters(self, window: Window) -> list[str]:
        """The terrain within a window, row by row."""
        if self.atlas is None:
            rows = self.world.map.rows[window.north - 1 : window.south]
            return [row[window.west - 1 : window.east] for row in rows]
        grid = [[UNKNOWN] * window.width for _ in range(window.height)]
        west, north, east, south = window
        for (x, y), province in self.atlas.items():
            if west <= x <= east and north <= y <= south:
                grid[y - north][x - west] = province.terrain
        return ["".join(row) for row in grid]

    def _routes(self) -> Iterator[tuple[Way, list[Place]]]:
        for march in self._marches:
            gone = [march.start, *(step.place for step in march.steps)]
            yield "air" if march.mode is Mode.FLY else "ground", gone
            if march.ahead:
                yield "ahead", [gone[-1], *march.ahead]
        for force in self.world.forces.values():
            if force.journey and (stops := force.journey.stops):
                yield "trade", [stop.place for stop in (*stops, stops[0])]
