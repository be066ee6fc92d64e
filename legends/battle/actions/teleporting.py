"""Teleporting from point to point, and splinching."""

from typing import Literal

from legends.battle.actions.paths import hazard_damage
from legends.battle.actions.reach import out_of_bounds
from legends.battle.combat import Combat
from legends.battle.field import SquareKind
from legends.battle.fighter import Fighter
from legends.battle.log.deeds import Purpose, Splinch
from legends.world.character import Injury


def landings(combat: Combat, fighter: Fighter, reach: int) -> list[int]:
    """Where it can and dares teleport, nearest first. The careful keep to open squares."""
    if not fighter.teleport or fighter.stuck:
        return []
    field, barred = combat.field, out_of_bounds(combat, fighter)
    costs, distances = field.costs(fighter.move), field.distances[fighter.square]
    squares = [
        square
        for square in field.around(fighter.square, reach)
        if costs[square]
        and square not in combat.occupant
        and square not in barred
        and not field.kinds[square].solid
        and not hazard_damage(combat, fighter, square)
        and (fighter.risks or not field.object_near(square))
    ]
    return sorted(squares, key=lambda square: (distances[square], square))


def dares_on_the_spot(combat: Combat, fighter: Fighter) -> bool:
    """Whether it would teleport onto its own square, to get up or to hit the deck."""
    if not fighter.teleport or fighter.stuck or fighter.aloft:
        return False
    return fighter.risks or not combat.field.object_near(fighter.square)


def teleport(combat: Combat, fighter: Fighter, square: int, purpose: Purpose) -> bool:
    """Whether it went as meant. A failure leaves it where it was, unless it splinches."""
    near = combat.field.object_near(square)
    roll = combat.roll(fighter, "teleport", purpose)
    roll.path, roll.close = (combat.field.place(square),), near is not None
    if roll.succeeded:
        if square != fighter.square:
            combat.put(fighter, square)
        fighter.flat = purpose == "hit-the-deck"
    elif near and roll.outcome == "critical-failure":
        _risk_splinch(combat, fighter, square, near)
    return roll.succeeded


def _risk_splinch(combat: Combat, fighter: Fighter, square: int, into: SquareKind) -> None:
    rules = combat.rules.teleporting
    if combat.dice.roll(1, 100) > rules.splinch:
        return
    combat.put(fighter, square)
    kind: Literal["crippled", "maimed"] = rules.worst if into.solid else "crippled"
    part = combat.dice.pick(sorted(combat.rules.parts))
    fighter.stuck = not into.solid
    fighter.record.injuries.append(Injury(part, kind, rules.heal_turns * (kind == "crippled")))
    left = combat.wound(fighter, rules.damage[kind])
    combat.log.append(Splinch(fighter.id, into.name, part, kind, rules.damage[kind], left))
    combat.bury(fighter)
