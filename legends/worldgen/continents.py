"""Raises the land: continents with the same room for each player, isthmuses and lakes."""

from collections.abc import Iterator
from heapq import heappop, heappush
from math import ceil, dist, sqrt
from typing import NamedTuple

from legends.world.places import Place, around, flood
from legends.worldgen.dice import Dice, Noise
from legends.worldgen.draft import Draft, beside, within

LAND_EACH = 44  # provinces for each player
SEA_EACH = 52
RIM = 3  # of open sea around the map, so that one ocean touches every continent
STRAIT = 2  # the narrowest sea between two continents
ASPECT = 1.3  # a map is wider than high, as it is printed


class _Plot(NamedTuple):
    """The part of the map that one continent should fill."""

    x: float
    y: float
    width: float
    height: float


def share_out(players: int) -> list[int]:
    """How many players start on each continent: about four, and more in a big game."""
    each = 4 if players <= 40 else 6
    count = players if players <= 3 else max(2, round(players / each))
    return [players // count + (index < players % count) for index in range(count)]


def raise_land(shares: list[int], dice: Dice) -> Draft:
    area = sum(shares) * (LAND_EACH + SEA_EACH)
    width = ceil(sqrt(area * ASPECT))
    height = ceil(area / width)
    draft = Draft(width + 2 * RIM, height + 2 * RIM)
    plots = list(_plots(shares, width, height, dice))
    _grow(draft, plots, shares, Noise(dice, 5))
    for west, east in zip(draft.continents[::2], draft.continents[1::2], strict=False):
        _bridge(draft, west, east)
    draft.ocean = set(flood([(1, 1)], lambda place: draft.holds(place) and place not in draft.land))
    _sink_lakes(draft, dice)
    return draft


def _plots(shares: list[int], width: int, height: int, dice: Dice) -> Iterator[_Plot]:
    """Rows of plots, laid to and fro so that each plot lies next to the one before."""
    rows = max(1, round(sqrt(len(shares) / ASPECT)))
    top = 0.0
    for row in range(rows):
        members = shares[row * len(shares) // rows : (row + 1) * len(shares) // rows]
        high = height * sum(members) / sum(shares)
        left = 0.0
        for share in members:
            wide = width * share / sum(members)
            x = left + wide * dice.uniform(0.35, 0.65)
            y = top + high * dice.uniform(0.35, 0.65)
            yield _Plot(RIM + 0.5 + (width - x if row % 2 else x), RIM + 0.5 + y, wide, high)
            left += wide
        top += high


def _grow(draft: Draft, plots: list[_Plot], shares: list[int], noise: Noise) -> None:
    """The continents take a province each in turn: the highest on their shore that is free."""
    claims: dict[Place, int] = {}  # the continent whose waters these are; -1 if several
    shores = [[(0.0, (round(plot.x), round(plot.y)))] for plot in plots]
    met = [{shore[0][1]} for shore in shores]
    draft.continents = [[] for _ in plots]
    for size in range(max(shares) * LAND_EACH):
        for index, (plot, shore) in enumerate(zip(plots, shores, strict=True)):
            while shore and claims.get(shore[0][1], index) != index:
                heappop(shore)
            if not shore or size >= shares[index] * LAND_EACH:
                continue
            place = heappop(shore)[1]
            draft.land[place] = "plains"
            draft.continents[index].append(place)
            for near in within(place, STRAIT):
                if claims.setdefault(near, index) != index:
                    claims[near] = -1
            for near in beside(place):
                if near not in met[index] and draft.holds(near, RIM):
                    met[index].add(near)
                    east, south = (near[0] - plot.x) / plot.width, (near[1] - plot.y) / plot.height
                    depth = sqrt(east * east + south * south) + 0.75 * noise.at(near)
                    heappush(shore, (depth, near))


def _bridge(draft: Draft, one: list[Place], other: list[Place]) -> None:
    """An isthmus one province wide: legions march along it and fleets sail through it."""
    ends = one[0], other[0]
    for _ in range(3):
        near = min(one, key=lambda place: dist(place, ends[1]))
        ends = near, min(other, key=lambda place: dist(place, near))
    place, goal = ends
    while place != goal:
        place = min(beside(place), key=lambda step: dist(step, goal))
        draft.land[place] = "plains"


def _sink_lakes(draft: Draft, dice: Dice) -> None:
    """A lake in the heart of each continent. It never touches other water."""
    for continent in draft.continents:
        heart = [p for p in continent if all(near in draft.land for near in around(p))]
        if not heart:
            continue
        lake = [dice.pick(heart[: 1 + len(heart) // 2])]
        for _ in range(len(continent) // LAND_EACH):
            banks = [p for each in lake for p in beside(each) if p in heart and p not in lake]
            lake += [dice.pick(banks)] if banks else []
        for place in lake:
            del draft.land[place]
            continent.remove(place)
