"""Teleporting from point to point, and splinching."""

from typing import Literal

from legends.battle.deeds import Purpose, Splinch
from legends.battle.field import Sort
from legends.battle.fighter import Fighter
from legends.battle.fray import Fray
from legends.battle.paths import hazard_damage
from legends.world.character import Injury


def landings(fray: Fray, fighter: Fighter, reach: int) -> list[int]:
    """Where it can and dares teleport, nearest first. The careful keep to open squares."""
    if not fighter.teleport or fighter.stuck:
        return []
    field = fray.field
    costs, distances = field.costs(fighter.move), field.distances[fighter.square]
    squares = [
        square
        for square in field.around(fighter.square, reach)
        if costs[square]
        and square not in fray.occupant
        and not field.sorts[square].solid
        and not hazard_damage(fray, fighter, square)
        and (fighter.risks or not field.object_near(square))
    ]
    return sorted(squares, key=lambda square: (distances[square], square))


def dares_on_the_spot(fray: Fray, fighter: Fighter) -> bool:
    """Whether it would teleport onto its own square, to get up or to hit the deck."""
    if not fighter.teleport or fighter.stuck or fighter.aloft:
        return False
    return fighter.risks or not fray.field.object_near(fighter.square)


def teleport(fray: Fray, fighter: Fighter, square: int, purpose: Purpose) -> bool:
    """Whether it went as meant. A failure leaves it where it was, unless it splinches."""
    near = fray.field.object_near(square)
    roll = fray.roll(fighter, "teleport", purpose)
    roll.path, roll.close = (fray.field.place(square),), near is not None
    if roll.succeeded:
        if square != fighter.square:
            fray.put(fighter, square)
        fighter.flat = purpose == "hit-the-deck"
    elif near and roll.outcome == "critical-failure" and _splinches(fray):
        fray.put(fighter, square)
        _splinch(fray, fighter, near)
    return roll.succeeded


def _splinches(fray: Fray) -> bool:
    return fray.dice.roll(1, 100) <= fray.rules.teleporting.splinch


def _splinch(fray: Fray, fighter: Fighter, into: Sort) -> None:
    rules = fray.rules.teleporting
    kind: Literal["crippled", "maimed"] = rules.worst if into.solid else "crippled"
    part = fray.dice.pick(sorted(fray.rules.parts))
    fighter.stuck = not into.solid
    fighter.record.injuries.append(Injury(part, kind, rules.heal_turns * (kind == "crippled")))
    left = fray.wound(fighter, rules.damage[kind])
    fray.log.append(Splinch(fighter.id, into.name, part, kind, rules.damage[kind], left))
    fray.bury(fighter)
