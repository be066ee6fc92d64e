"""A fighter's way across the field: finding it, and its steps, climbs and hazards."""

from collections.abc import Collection, Iterator, Sequence
from heapq import heappop, heappush

from legends.battle.actions.reach import out_of_bounds
from legends.battle.combat import Combat
from legends.battle.field import OVER_WATER, POINT, THROUGH_SOLIDS, UNDER_FOOT
from legends.battle.fighter import OFF_FIELD, Fighter
from legends.battle.log.deeds import Harm, Step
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

    def to(self, goals: Collection[int], towards: int) -> list[int]:
        """The best way to a goal. If there is none, the way to as near `towards` as can be."""
        reached = []
        for square in self._spread(None):
            if square in goals:
                return self.way(square)
            reached.append(square)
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


def walk(combat: Combat, fighter: Fighter, way: Sequence[int]) -> None:
    """Follows a way for one round. A climb is rolled first, and sets the pace."""
    steps = affordable(combat, fighter, way)
    climbs = [square for square in steps if _is_climb(combat, fighter, square)]
    if climbs:
        roll = combat.roll(fighter, "climb", "move")
        roll.path = (combat.field.place(climbs[0]),)
        if roll.outcome == "critical-failure":
            combat.caved.add(climbs[0])
            return
        if not roll.succeeded:
            steps = affordable(combat, fighter, way, halved=True)
    for square in steps:
        _step(combat, fighter, square)
        if not fighter.record.left:
            if square not in combat.occupant:
                combat.put(fighter, square)
            combat.bury(fighter)
            return
    if steps:
        combat.put(fighter, steps[-1])


def affordable(
    combat: Combat, fighter: Fighter, way: Sequence[int], *, halved: bool = False
) -> Sequence[int]:
    """As much of a way as it can pay for in whole, ending on a free square."""
    costs = combat.field.costs(fighter.move, climbing=True)
    left, end = fighter.record.mov * POINT // (2 if halved else 1), 0
    for number, square in enumerate(way, 1):
        left -= costs[square]
        if left < 0:
            break
        if square not in combat.occupant:
            end = number
    return way[:end]


def suffer_hazard(combat: Combat, fighter: Fighter, square: int) -> None:
    name = hazard_at(combat, fighter, square)
    if name is None:
        return
    hazard, heads = combat.rules.hazards[name], fighter.heads
    resistance = fighter.race.resistance.get(hazard.element, 0)
    damage = hazard_damage(combat, fighter, square)
    left = combat.wound(fighter, damage * heads)
    combat.log.append(
        Harm(fighter.id, name, hazard.element, hazard.power, resistance, damage, heads, left)
    )


def _step(combat: Combat, fighter: Fighter, square: int) -> None:
    field = combat.field
    ground = field.kinds[square].ground
    cost = combat.rules.move_costs[fighter.move][ground]
    climbing = _is_climb(combat, fighter, square)
    combat.log.append(
        Step(fighter.id, field.place(square), ground, cost, square in field.wards, climbing)
    )
    suffer_hazard(combat, fighter, square)


def _is_climb(combat: Combat, fighter: Fighter, square: int) -> bool:
    return combat.field.kinds[square].solid and fighter.move not in THROUGH_SOLIDS
