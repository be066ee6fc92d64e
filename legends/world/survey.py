"""Answers "what is this province like now?", of a whole world or of a view."""

from bisect import insort
from collections import defaultdict
from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import replace

from legends.common.prose import tenths
from legends.world.map import KnownGuard, KnownTown, Province
from legends.world.places import Place
from legends.world.rules.rule_set import Rules
from legends.world.world import World


class Going(NamedTuple):
    """A province's move cost, and its sum: "forest 1.3" or "(forest 1.3 - road 0.4)"."""

    cost: Decimal
    words: str


class Survey:
    """It remembers its answers, so take a new one after the map, a town or a guard has changed."""

    def __init__(self, world: World, rules: Rules, earlier: "Survey | None" = None) -> None:
        """It takes over those answers of an `earlier` one that cannot have changed."""
        self.map = world.map
        self.rules = rules
        flight = rules.movement.flight_cost
        self.flight = Going(flight, f"flight {tenths(flight)}")
        self._turn = world.turn
        self._atlas = None if world.viewer is None else world.atlases[world.side(world.viewer)]
        self._spells: dict[Place, set[str]] = defaultdict(set)
        for enchantment in world.map.enchantments:
            self._spells[enchantment.place].add(enchantment.effect)
        self._towns: dict[Place, list[KnownTown]] = defaultdict(list)
        self._guards: dict[Place, list[KnownGuard]] = defaultdict(list)
        for force in world.forces.values():
            if force.is_town:
                self._towns[force.place].append(KnownTown.of(force, rules))
            if force.guarding and (guard := KnownGuard.of(force, rules)):
                insort(self._guards[force.place], guard, key=lambda each: each.id)
        self._provinces: dict[Place, Province] = {}
        self._goings: dict[tuple[str | bool, ...], Going] = {}
        m = world.map
        self._land = (rules.water, world.turn, [*m.rows], m.roads, m.rivers, m.barriers)
        if earlier and earlier._land == self._land and self._atlas is earlier._atlas is None:
            self._provinces = dict(earlier._provinces)
            for each in earlier, self:
                for place in (*each._towns, *each._spells, *each._guards):
                    self._provinces.pop(place, None)

    def at(self, place: Place) -> Province | None:
        """None off the map, and in a view wherever the province is unknown."""
        province = self._provinces.get(place)
        if province is None and (province := self._look(place)):
            self._provinces[place] = province
        return province

    def is_sea(self, place: Place) -> bool:
        province = self.at(place)
        return province is not None and province.terrain in self.rules.water

    def going(self, province: Province) -> Going:
        p = province
        key = (p.terrain, p.road, p.river, p.coast, p.eased, p.hindered)
        if key not in self._goings:
            self._goings[key] = _going(province, self.rules)
        return self._goings[key]

    def _look(self, place: Place) -> Province | None:
        if self._atlas is not None:
            province = self._atlas.get(place)
        else:
            province = self._bare(place) if self.map.holds(place) else None
        spells = self._spells.get(place)
        if province is None or not spells:
            return province
        return replace(
            province,
            # A barrier takes no hold where a town stands.
            barrier=province.barrier or ("barrier" in spells and not province.towns),
            eased=province.eased or "ease" in spells,
            hindered=province.hindered or "hinder" in spells,
        )

    def _bare(self, place: Place) -> Province:
        x, y = place
        rows, water = self.map.rows, self.rules.water
        row, across = rows[y - 1], slice(x - 2 if x > 1 else 0, x + 1)
        above, below = rows[y - 2] if y > 1 else "", rows[y] if y < len(rows) else ""
        letter, near = row[x - 1], above[across] + row[across] + below[across]
        return Province(
            letter,
            road=place in self.map.roads,
            river=place in self.map.rivers,
            coast=letter not in water and not water.isdisjoint(near),
            barrier=place in self.map.barriers,
            seen=self._turn,
            towns=tuple(self._towns.get(place, ())),
            guards=tuple(self._guards.get(place, ())),
        )


def _going(province: Province, rules: Rules) -> Going:
    name = rules.terrain_names[province.terrain]
    cost = rules.terrain[name].cost
    words = [f"{name} {tenths(cost)}"]
    for feature in ("road", "river", "coast", "eased", "hindered"):
        if getattr(province, feature):
            change = getattr(rules.move_cost, feature)
            cost += change
            words.append(f"{'-' if change < 0 else '+'} {feature} {tenths(abs(change))}")
    if cost < rules.move_cost.least:
        cost = rules.move_cost.least
        words[-1] += f", raised to the least, {tenths(cost)}"
    elif len(words) == 1:
        return Going(cost, words[0])
    return Going(cost, f"({' '.join(words)})")
