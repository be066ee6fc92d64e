"""Steps, climbs and what lies under foot."""

from collections.abc import Sequence

from legends.battle.actions.paths import hazard_at, hazard_damage
from legends.battle.combat import Combat
from legends.battle.field import POINT, THROUGH_SOLIDS
from legends.battle.fighter import Fighter
from legends.battle.log.deeds import Harm, Step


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
