"""What a character does, once a round, about a blow that would hurt. No one dodges by digging."""

from legends.battle.fighter import Fighter
from legends.battle.fray import Fray
from legends.battle.teleporting import dares_on_the_spot, landings, teleport


def evade(fray: Fray, target: Fighter, striker: Fighter) -> bool:
    """Whether it cancels the blow. Hitting the deck cancels none, but adds to protection."""
    if target.record.is_company or target.reacted == fray.round or target.stuck:
        return False
    target.reacted = fray.round
    if target.teleport:
        return _by_teleport(fray, target, striker)
    return _by_climbing(fray, target)


def _by_teleport(fray: Fray, target: Fighter, striker: Fighter) -> bool:
    field = fray.field
    loose = field.sorts[target.square].ground in ("rough", "obstructed")
    if loose or field.object_near(target.square):
        # It is the object that goes, so there is no splinching.
        return fray.roll(target, "teleport", "block").succeeded
    if striker.weapon.missile and not target.flat and dares_on_the_spot(fray, target):
        teleport(fray, target, target.square, "hit-the-deck")
        return False
    squares = landings(fray, target, fray.rules.teleporting.dodge_range)
    if not squares:
        return False
    foes = fray.foes(target)
    return teleport(fray, target, max(squares, key=lambda s: fray.nearest(s, foes)), "dodge")


def _by_climbing(fray: Fray, target: Fighter) -> bool:
    if not target.can_climb or target.aloft or target.flat:
        return False
    perch = next((s for s in fray.field.neighbours[target.square] if is_perch(fray, s)), None)
    if perch is None:
        return False
    roll = fray.roll(target, "climb", "dodge")
    roll.path = (fray.field.place(perch),)
    if roll.succeeded:
        fray.put(target, perch)
    elif roll.outcome == "critical-failure":
        fray.caved.add(perch)
    return roll.succeeded


def is_perch(fray: Fray, square: int) -> bool:
    free = square not in fray.occupant and square not in fray.caved
    return free and fray.field.sorts[square].solid
