"""Lays the terrain, the rivers and the roads."""

from collections.abc import Callable
from heapq import heappop, heappush

from legends.world.places import Place, around, flood, is_diagonal
from legends.world.rules.rule_set import Rules
from legends.worldgen.continents import LAND_EACH
from legends.worldgen.dice import Dice, Noise
from legends.worldgen.draft import Draft, beside

RIVER_EVERY = LAND_EACH * 3 // 2  # provinces of land


def lay_terrain(draft: Draft, dice: Dice) -> None:
    """Ranges inland, forest where it rains, and tundra in the north."""
    shore = [p for p in draft.land if any(near not in draft.land for near in beside(p))]
    inland = flood(shore, draft.land.__contains__, beside)
    ridges, rainfall = Noise(dice, 7), Noise(dice, 5)
    height = {p: 0.06 * inland[p] - abs(ridges.at(p) - 0.5) * 2 for p in draft.land}
    rain = {p: rainfall.at(p) for p in draft.land}
    bare = list(draft.land)

    def cover(terrain: str, percent: int, fitness: Callable[[Place], float]) -> None:
        bare.sort(key=fitness)
        for _ in range(len(draft.land) * percent // 100):
            draft.land[bare.pop()] = terrain

    cover("mountains", 7, height.__getitem__)
    cover("hills", 13, height.__getitem__)
    cover("tundra", 6, lambda p: 0.4 * rain[p] - p[1] / draft.height)
    cover("desert", 7, lambda p: 0.5 * p[1] / draft.height - rain[p])
    cover("swamp", 4, lambda p: rain[p] - height[p] / 2)
    cover("forest", 22, rain.__getitem__)
    for continent in draft.continents:
        springs = sorted(continent, key=lambda p: -(height[p] + 0.3 * inland[p]))
        _run_rivers(draft, springs, inland, dice)


def _run_rivers(draft: Draft, springs: list[Place], inland: dict[Place, int], dice: Dice) -> None:
    """Each rises on high ground and runs down to the sea or a lake, apart from the others."""
    wanted = max(1, len(springs) // RIVER_EVERY)
    for spring in springs:
        course = [spring]
        while depth := inland[course[-1]]:
            course.append(dice.pick([p for p in beside(course[-1]) if inland[p] < depth]))
        if draft.rivers.isdisjoint(near for place in course for near in (place, *beside(place))):
            draft.rivers.update(course)
            wanted -= 1
            if not wanted:
                return


def lay_roads(draft: Draft, towns: list[Place], rules: Rules) -> None:
    """Each town's hinterland spreads until it meets the next. The cheapest meetings that join
    two networks become roads, which makes a minimum spanning tree of each landmass."""
    costs = {name: float(terrain.cost) for name, terrain in rules.terrain.items()}
    straight, diagonal = float(rules.movement.straight), float(rules.movement.diagonal)
    market: dict[Place, Place] = {}  # the town nearest to each province
    back: dict[Place, Place] = {}  # the next province on the way to it
    spent: dict[Place, float] = {}
    meetings = []
    queue = sorted((0.0, town, town) for town in towns)
    while queue:
        cost, place, before = heappop(queue)
        if place in market:
            continue
        market[place], back[place], spent[place] = market.get(before, place), before, cost
        for step in around(place):
            if step in draft.land:
                factor = diagonal if is_diagonal(place, step) else straight
                total = cost + costs[draft.land[step]] * factor
                if step not in market:
                    heappush(queue, (total, step, place))
                elif market[step] != market[place]:
                    meetings.append((total + spent[step], place, step))

    networks = {town: [town] for town in towns}
    for _, *ends in sorted(meetings):
        one, other = (networks[market[end]] for end in ends)
        if one is not other:
            one += other
            networks.update(dict.fromkeys(other, one))
            for place in ends:
                draft.roads.add(place)
                while place != back[place]:
                    place = back[place]
                    draft.roads.add(place)
