"""Lays the terrain: ranges inland, forest where it rains, tundra in the north, and rivers."""

from collections.abc import Callable

from legends.world.places import Place, flood
from legends.worldgen.continents import LAND_EACH
from legends.worldgen.dice import Dice, Noise
from legends.worldgen.draft import Draft, beside

RIVER_EVERY = LAND_EACH * 3 // 2  # provinces of land


def lay_terrain(draft: Draft, dice: Dice) -> None:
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
