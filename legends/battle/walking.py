"""Steps, climbs and what lies under foot."""

from collections.abc import Sequence

from legends.battle.deeds import Harm, Step
from legends.battle.field import POINT, THROUGH_SOLIDS
from legends.battle.fighter import Fighter
from legends.battle.fray import Fray
from legends.battle.paths import hazard_damage


def walk(fray: Fray, fighter: Fighter, way: Sequence[int]) -> None:
    """Follows a way for one round. A climb is rolled first, and sets the pace."""
    steps = affordable(fray, fighter, way)
    climbs = [square for square in steps if _is_climb(fray, fighter, square)]
    if climbs:
        roll = fray.roll(fighter, "climb", "move")
        roll.path = (fray.field.place(climbs[0]),)
        if roll.outcome == "critical-failure":
            fray.caved.add(climbs[0])
            return
        if not roll.succeeded:
            steps = affordable(fray, fighter, way, halved=True)
    for square in steps:
        _step(fray, fighter, square)
        if not fighter.record.left:
            if square not in fray.occupant:
                fray.put(fighter, square)
            fray.bury(fighter)
            return
    if steps:
        fray.put(fighter, steps[-1])


def affordable(
    fray: Fray, fighter: Fighter, way: Sequence[int], *, halved: bool = False
) -> Sequence[int]:
    """As much of a way as it can pay for in whole, ending on a free square."""
    costs = fray.field.costs(fighter.move, climbing=True)
    left, end = fighter.record.mov * POINT // (2 if halved else 1), 0
    for number, square in enumerate(way, 1):
        left -= costs[square]
        if left < 0:
            break
        if square not in fray.occupant:
            end = number
    return way[:end]


def suffer_hazard(fray: Fray, fighter: Fighter, square: int) -> None:
    name = fray.field.sorts[square].hazard
    if name is None:
        return
    hazard, heads = fray.rules.hazards[name], fighter.heads
    resistance = fighter.race.resistance.get(hazard.element, 0)
    damage = hazard_damage(fray, fighter, square)
    left = fray.wound(fighter, damage * heads)
    fray.log.append(
        Harm(fighter.id, name, hazard.element, hazard.power, resistance, damage, heads, left)
    )


def _step(fray: Fray, fighter: Fighter, square: int) -> None:
    field = fray.field
    ground = field.sorts[square].ground
    cost = fray.rules.move_costs[fighter.move][ground]
    climbing = _is_climb(fray, fighter, square)
    fray.log.append(
        Step(fighter.id, field.place(square), ground, cost, square in field.wards, climbing)
    )
    suffer_hazard(fray, fighter, square)


def _is_climb(fray: Fray, fighter: Fighter, square: int) -> bool:
    return fray.field.sorts[square].solid and fighter.move not in THROUGH_SOLIDS
