"""Whom a fighter can get at, and with how many blows."""

from collections.abc import Collection

from legends.battle.combat import Combat
from legends.battle.fighter import Fighter


def in_line_of_fire(striker: Fighter, target: Fighter) -> bool:
    """One who has climbed is out of it until it strikes, except to those as high."""
    return not target.aloft or target.exposed or striker.aloft or striker.move == "flight"


def in_reach(combat: Combat, striker: Fighter, target: Fighter) -> bool:
    return (
        combat.distance(striker, target) <= striker.weapon.range
        and in_line_of_fire(striker, target)
        and not (is_walled_off(combat, striker, target) and striker.square not in combat.within)
    )


def is_walled_off(combat: Combat, striker: Fighter, target: Fighter) -> bool:
    """Whether it must come within the walls to strike: they stop missiles from outside."""
    return striker.weapon.missile and target.square in combat.within


def stays_within(combat: Combat, fighter: Fighter) -> bool:
    """Defenders keep to their walls unless told to charge. Archers who got in stay by the foe."""
    if not combat.within or fighter.fleeing:
        return False
    if combat.armies[fighter.side].holds_town:
        return not (fighter.tactics and fighter.tactics.stance == "charge")
    foes = combat.foes(fighter)
    walled_off = bool(foes) and all(is_walled_off(combat, fighter, foe) for foe in foes)
    return walled_off and not fighter.spell_range


def out_of_bounds(combat: Combat, fighter: Fighter) -> Collection[int]:
    """The squares outside the walls, to a defender who is within them and must stay."""
    is_defender = fighter.square in combat.within and combat.armies[fighter.side].holds_town
    if is_defender and stays_within(combat, fighter):
        return set(combat.field.squares) - combat.within
    return ()


def numbers(combat: Combat, striker: Fighter, target: Fighter) -> int:
    """What a company's weight of numbers adds against a character: to its AV, and in blows."""
    arms = combat.rules.arms
    if arms is None or target.record.is_company:
        return 0
    return min(arms.mob_most, striker.strikers // arms.mob_heads * striker.record.is_company)


def most_blows(combat: Combat, striker: Fighter, target: Fighter) -> int:
    return combat.rules.press * target.heads + numbers(combat, striker, target)
