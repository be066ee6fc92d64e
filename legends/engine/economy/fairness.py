"""How good each player's start is, in any world, as figures that a GM can compare."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from heapq import heappop, heappush
from typing import NamedTuple

from legends.world.force import Force
from legends.world.places import Place, distance, is_diagonal
from legends.world.rules.rule_set import Rules
from legends.world.survey import Survey
from legends.world.world import NOBODY, World

STRIDE = 20  # the points that the measure takes for a turn's travel
HORIZON = 3 * STRIDE

METHOD = (
    "A start is worth the heads that the player owns, plus its prospects. Each neutral town "
    f"within {HORIZON} points, by the cheapest way over land and sea, is a prospect of the home "
    f"nearest to it (a tie shares it), and counts as its population × {STRIDE} ÷ ({STRIDE} + "
    "points), rounded down. A home is the player's largest town, or else largest force."
)


class Prospect(NamedTuple):
    town: int
    points: Decimal
    worth: int


class Start(NamedTuple):
    player: int
    home: Place | None  # None for a player who owns no force
    towns: int
    heads: int
    soldiers: int  # among those heads
    prospects: list[Prospect]  # the nearest first
    neighbour: int | None  # provinces to the nearest home of another player

    @property
    def prospects_worth(self) -> int:
        return sum(prospect.worth for prospect in self.prospects)

    @property
    def worth(self) -> int:
        return self.heads + self.prospects_worth


class Fairness(NamedTuple):
    starts: list[Start]  # by player number
    method: str = METHOD

    @property
    def percent(self) -> int:
        """The poorest start's worth against the richest's, rounded down: 100 is even."""
        worths = [start.worth for start in self.starts]
        return 100 * min(worths) // max(worths) if any(worths) else 100


def fairness(world: World, rules: Rules) -> Fairness:
    owned: dict[int, list[Force]] = defaultdict(list)
    for force in world.forces.values():
        owned[force.owner].append(force)
    homes = {
        player: max(owned[player], key=lambda f: (f.is_town, f.heads)).place
        for player in world.players
        if owned[player]
    }
    prospects = _prospects(world, rules, homes, owned[NOBODY])
    neighbours = _neighbours(homes)
    return Fairness(
        [
            Start(
                player,
                homes.get(player),
                sum(force.is_town for force in owned[player]),
                sum(force.heads for force in owned[player]),
                sum(soldiers.count for force in owned[player] for soldiers in force.companies),
                prospects[player],
                neighbours.get(player),
            )
            for player in sorted(world.players)
        ]
    )


def _prospects(
    world: World, rules: Rules, homes: dict[int, Place], neutral: list[Force]
) -> dict[int, list[Prospect]]:
    towns: dict[Place, list[Force]] = defaultdict(list)
    for force in neutral:
        if force.is_town:
            towns[force.place].append(force)
    prospects: dict[int, list[Prospect]] = defaultdict(list)
    for place, points, players in _spread(world, rules, homes):
        if not towns:
            break
        for town in towns.pop(place, ()):
            worth = town.people * STRIDE // ((STRIDE + points) * len(players))
            for player in players:
                prospects[player].append(Prospect(town.id, points, int(worth)))
    return prospects


def _spread(
    world: World, rules: Rules, homes: dict[int, Place]
) -> Iterator[tuple[Place, Decimal, frozenset[int]]]:
    """Each province within the horizon, nearest first, with the players whose home is nearest."""
    survey, movement = Survey(world, rules), rules.movement
    nearest: dict[Place, frozenset[int]] = defaultdict(frozenset)
    for player, home in homes.items():
        nearest[home] |= {player}
    best = dict.fromkeys(nearest, Decimal(0))
    queue = sorted((points, place) for place, points in best.items())
    while queue:
        points, place = heappop(queue)
        if points > best[place]:
            continue
        yield place, points, nearest[place]
        for step in world.map.around(place):
            known = best.get(step)
            if known is not None and known <= points:
                continue
            province = survey.at(step)
            if province is None or province.barrier:
                continue
            factor = movement.diagonal if is_diagonal(place, step) else movement.straight
            total = points + survey.going(province).cost * factor
            if total == known:
                nearest[step] |= nearest[place]
            elif total <= HORIZON and (known is None or total < known):
                best[step], nearest[step] = total, nearest[place]
                heappush(queue, (total, step))


def _neighbours(homes: dict[int, Place]) -> dict[int, int]:
    """Sweeps from west to east, so that a thousand homes need not all be compared."""
    line = sorted((place, player) for player, place in homes.items())
    gaps: dict[int, int] = {}
    for index, (place, player) in enumerate(line):
        for way in (range(index + 1, len(line)), range(index - 1, -1, -1)):
            for other in (line[each][0] for each in way):
                if player in gaps and abs(other[0] - place[0]) >= gaps[player]:
                    break
                gap = distance(place, other)
                gaps[player] = min(gap, gaps.get(player, gap))
    return gaps
