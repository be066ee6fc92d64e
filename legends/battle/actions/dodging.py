"""What a character does, once a round, about a blow that would hurt. No one dodges by digging."""

from collections.abc import Iterable

from legends.battle.actions.reach import out_of_bounds
from legends.battle.actions.teleporting import dares_on_the_spot, landings, teleport
from legends.battle.combat import Combat
from legends.battle.fighter import Fighter


def evade(combat: Combat, target: Fighter, striker: Fighter) -> bool:
    """Whether it cancels the blow. Hitting the deck cancels none, but adds to protection."""
    if target.record.is_company or target.reacted == combat.round or target.stuck:
        return False
    target.reacted = combat.round
    if target.teleport:
        return _by_teleport(combat, target, striker)
    return _by_climbing(combat, target)


def _by_teleport(combat: Combat, target: Fighter, striker: Fighter) -> bool:
    field = combat.field
    loose = field.kinds[target.square].ground in ("rough", "obstructed")
    if loose or field.object_near(target.square):
        # It is the object that goes, so there is no splinching.
        return combat.roll(target, "teleport", "block").succeeded
    if striker.weapon.missile and not target.flat and dares_on_the_spot(combat, target):
        teleport(combat, target, target.square, "hit-the-deck")
        return False
    squares = landings(combat, target, combat.rules.teleporting.dodge_range)
    if not squares:
        return False
    foes = combat.foes(target)
    return teleport(combat, target, max(squares, key=lambda s: combat.nearest(s, foes)), "dodge")


def _by_climbing(combat: Combat, target: Fighter) -> bool:
    if not target.can_climb or target.aloft or target.flat:
        return False
    perch = next(iter(perches(combat, target, combat.field.neighbours[target.square])), None)
    if perch is None:
        return False
    roll = combat.roll(target, "climb", "dodge")
    roll.path = (combat.field.place(perch),)
    if roll.succeeded:
        combat.put(target, perch)
    elif roll.outcome == "critical-failure":
        combat.caved.add(perch)
    return roll.succeeded


def perches(combat: Combat, fighter: Fighter, squares: Iterable[int]) -> list[int]:
    """Those of the squares that it could climb."""
    barred = {*combat.occupant, *combat.caved, *out_of_bounds(combat, fighter)}
    return [s for s in squares if combat.field.kinds[s].solid and s not in barred]
