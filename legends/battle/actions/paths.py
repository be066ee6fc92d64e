"""Finds a fighter's way across the field: through friends, round foes and what would hurt it."""

from collections.abc import Collection, Iterator
from heapq import heappop, heappush

from legends.battle.actions.reach import out_of_bounds
from legends.battle.combat import Combat
from legends.battle.field import OVER_WATER, POINT, UNDER_FOOT
from legends.battle.fighter import OFF_FIELD, Fighter
from legends.world.rules.battle import Hazard

# Detours that a fighter will make to avoid each thing. They steer it, and are never paid.
_JOSTLE = POINT
_CLIMB = 4 * POINT
_DEATH = 30 * POINT  # for a hazard that would kill; less in proportion


class Paths:
    """Spreads out from a fighter, cheapest square first."""

    def __init__(self, combat: Combat, fighter: Fighter, *, climbing: bool = False) -> None:
        self.combat, self.fighter = combat, fighter
        climbing = fighter.aloft or (climbing and fighter.can_climb)
        self.costs = combat.field.costs(fighter.move, climbing=climbing)
        self._before: dict[int, int] = {fighter.square: fighter.square}

    def to(self, goals: Collection[int], towards: int | None = None) -> list[int]:
        """The best way to a goal. If there is none, the way to as near `towards` as can be."""
        reached = []
        for square in self._spread(None):
            if square in goals:
                return self.way(square)
            reached.append(square)
        if towards is None:
            return []
        return self.way(min(reached, key=self.combat.field.distances[towards].__getitem__))

    def this_round(self) -> list[int]:
        """The squares that it could end on unhurt, nearest first, its own included."""
        return list(self._spread(self.fighter.record.mov * POINT))

    def way(self, square: int) -> list[int]:
        way = []
        while square != self.fighter.square:
            way.append(square)
            square = self._before[square]
        return way[::-1]

    def _spread(self, budget: int | None) -> Iterator[int]:
        combat, fighter, costs, before = self.combat, self.fighter, self.costs, self._before
        neighbours, kinds, occupant = combat.field.neighbours, combat.field.kinds, combat.occupant
        mov, side = fighter.record.mov * POINT, fighter.side
        climbs = costs is not combat.field.costs(fighter.move)
        queue = [(0, 0, fighter.square)]
        before.update(dict.fromkeys(out_of_bounds(combat, fighter), OFF_FIELD))  # never entered
        while queue:
            effort, paid, square = heappop(queue)
            if occupant.get(square, fighter) is fighter:
                yield square
            for onward in neighbours[square]:
                cost = costs[onward]
                if onward in before or not 0 < cost <= mov:
                    continue
                detour, kind = 0, kinds[onward]
                if onward in occupant:
                    if occupant[onward].record.side != side:
                        continue
                    detour = _JOSTLE
                if kind.solid and climbs:
                    if onward in combat.caved:
                        continue
                    detour += _CLIMB
                elif kind.hazard and (harm := hazard_damage(combat, fighter, onward)):
                    if budget is not None:
                        continue
                    detour += _DEATH * harm // fighter.record.hit_points
                if budget is None or paid + cost <= budget:
                    # A square costs the same from any side, so the first way found is the best.
                    before[onward] = square
                    heappush(queue, (effort + cost + detour, paid + cost, onward))


def hazard_at(combat: Combat, fighter: Fighter, square: int) -> Hazard | None:
    """The hazard that it would meet there. Those who cross water pass over what lies under foot."""
    name = combat.field.kinds[square].hazard
    above = name in UNDER_FOOT and fighter.move in OVER_WATER
    return None if above else name


def hazard_damage(combat: Combat, fighter: Fighter, square: int) -> int:
    """What each of its heads would take for stepping there."""
    name = hazard_at(combat, fighter, square)
    if name is None:
        return 0
    hazard = combat.rules.hazards[name]
    return max(0, hazard.power - fighter.race.resistance.get(hazard.element, 0))
