"""Where the towns stand. Each player gets a port for a home, and three neutral towns nearby."""

from collections import defaultdict
from itertools import repeat
from math import dist
from typing import NamedTuple

from legends.world.places import Place, around, distance, flood
from legends.worldgen.dice import Dice
from legends.worldgen.draft import Draft, beside, within

ELBOW_ROOM = 10  # homes further apart than this gain nothing by it
TOWN_GAP = 3  # towns nearer than this crowd each other
FOREST_WALK, HILL_WALK, ISLAND_SAIL = 3.0, 4.0, 3.5  # from home, as the crow flies
ISLAND_SIZES = (2, 6)


class Realm(NamedTuple):
    home: Place
    forest: Place
    hills: Place
    island: Place


class _Pins:
    """Places filed by district, so that those near one are found without trying them all."""

    def __init__(self, reach: int) -> None:
        self._reach = reach
        self._near: dict[Place, list[Place]] = defaultdict(list)

    def add(self, pin: Place) -> None:
        for district in within(self._district(pin), 1):
            self._near[district].append(pin)

    def remove(self, pin: Place) -> None:
        for district in within(self._district(pin), 1):
            self._near[district].remove(pin)

    def near(self, place: Place) -> list[Place]:
        return self._near[self._district(place)]

    def gap(self, place: Place) -> float:
        """To the nearest pin, and at most the reach."""
        return min([self._reach, *map(dist, repeat(place), self.near(place))])

    def _district(self, place: Place) -> Place:
        return place[0] // self._reach, place[1] // self._reach


def settle(draft: Draft, shares: list[int], dice: Dice) -> list[Realm]:
    """The realms, continent by continent. Their islands are added to the draft."""
    homes, towns = _Pins(ELBOW_ROOM), _Pins(TOWN_GAP)
    ports = _choose_ports(draft, shares, homes, dice)
    for port in ports:
        towns.add(port)
        draft.land[port] = "plains"

    def found(home: Place, choices: list[Place], ideal: float, terrain: str) -> Place:
        rivals = [other for other in homes.near(home) if other != home]

        def flaw(place: Place) -> float:
            way = dist(place, home)
            lead = min([way + 3, *map(dist, repeat(place), rivals)]) - way
            return abs(way - ideal) - 1.5 * lead - 2 * towns.gap(place) + dice.random() / 2

        site = min((place for place in choices if place not in towns.near(place)), key=flaw)
        towns.add(site)
        draft.land[site] = terrain
        return site

    walks = [list(flood([port], draft.land.__contains__, most=5)) for port in ports]
    forests = [found(walk[0], walk, FOREST_WALK, "forest") for walk in walks]
    hills = [found(walk[0], walk, HILL_WALK, "hills") for walk in walks]
    islands = []
    for port in ports:
        islands.append(found(port, _island_sites(draft, port), ISLAND_SAIL, "plains"))
        draft.ocean.remove(islands[-1])
    for island in islands:
        _widen(draft, island, dice)
    return [Realm(*sites) for sites in zip(ports, forests, hills, islands, strict=True)]


def _choose_ports(draft: Draft, shares: list[int], homes: _Pins, dice: Dice) -> list[Place]:
    """Drops the homes on the coast, then lets each in turn move as far as it can from the rest."""
    ports: list[Place] = []
    coasts: list[list[Place]] = []
    for continent, share in zip(draft.continents, shares, strict=True):
        coast = [p for p in continent if not draft.ocean.isdisjoint(beside(p))]
        roomy = [p for p in coast if sum(near in draft.land for near in around(p)) >= 4]
        roomy = [p for p in roomy if _has_sea_room(draft, p)]
        coast = roomy if len(roomy) >= 3 * share else coast
        dice.mix(coast)
        ports += coast[:share]
        coasts += [coast] * share
    for port in ports:
        homes.add(port)
    for _ in range(3):
        for index, coast in enumerate(coasts):
            homes.remove(ports[index])
            ports[index] = max(coast, key=homes.gap)
            homes.add(ports[index])
    return ports


def _has_sea_room(draft: Draft, port: Place) -> bool:
    x, y = port
    bearings = [(x + 3 * (i - x), y + 3 * (j - y)) for i, j in beside(port)]
    bearings += [(x + 2 * i, y + 2 * j) for i in (-1, 1) for j in (-1, 1)]
    return any(map(draft.is_offshore, bearings))


def _island_sites(draft: Draft, port: Place) -> list[Place]:
    """Where an island could lie: as near as there is open sea."""
    for reach in range(4, max(draft.width, draft.height)):
        if sites := [p for p in within(port, reach) if draft.is_offshore(p) and draft.holds(p, 1)]:
            return sites
    raise AssertionError("over half of every map is sea")


def _widen(draft: Draft, town: Place, dice: Dice) -> None:
    island = [town]
    for _ in range(dice.roll(*ISLAND_SIZES) - 1):
        shoals = [
            place
            for place in dict.fromkeys(near for each in island for near in beside(each))
            if place in draft.ocean
            and draft.holds(place, 1)
            and distance(place, town) <= 1
            and all(near in island or near not in draft.land for near in around(place))
        ]
        if not shoals:
            return
        island.append(dice.pick(shoals))
        draft.land[island[-1]] = dice.pick(("plains", "forest", "hills"))
        draft.ocean.remove(island[-1])
