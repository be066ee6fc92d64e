"""Roads: all the towns of a landmass are joined, over the easiest ground."""

from heapq import heappop, heappush

from legends.world.places import Place, around, is_diagonal
from legends.world.rules.rule_set import Rules
from legends.worldgen.draft import Draft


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
