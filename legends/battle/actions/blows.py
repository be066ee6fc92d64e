"""Attack against defence: plain blows, a company's volleys, and special moves."""

from functools import lru_cache
from typing import NamedTuple

from legends.battle.actions.dodging import evade
from legends.battle.actions.reach import in_line_of_fire, in_reach, most_blows, numbers
from legends.battle.combat import Combat
from legends.battle.fighter import Fighter
from legends.battle.log.deeds import Strike


class Aim(NamedTuple):
    """A way to strike, and the damage to be expected of it."""

    worth: float
    target: Fighter
    special: str | None


def damage(roll: int, modifier: int, armour: int, protection: int) -> int:
    return max(0, roll + modifier - armour) * (100 - protection) // 100


def can_hit(combat: Combat, striker: Fighter, target: Fighter) -> bool:
    best = striker.attack + numbers(combat, striker, target) + striker.weapon.most
    return in_line_of_fire(striker, target) and (
        best > target.dv or any(best > _dv(striker, target, name) for name in striker.specials)
    )


def aims(combat: Combat, striker: Fighter, foes: list[Fighter]) -> list[Aim]:
    """The best way to strike each foe in range, the best of all first."""
    moves = [
        None,
        *(name for name in striker.specials if striker.ready.get(name, 0) <= combat.round),
    ]
    found = [
        max((_aim(combat, striker, foe, move) for move in moves), key=lambda aim: aim.worth)
        for foe in foes
        if in_reach(combat, striker, foe)
    ]
    return sorted(found, key=lambda aim: (-aim.worth, aim.target.record.left))


def strike(combat: Combat, striker: Fighter, choices: list[Aim], *, surprise: bool = False) -> None:
    """Those who cannot get at the best target, or whom it escapes, turn on the next."""
    blows = striker.strikers * striker.blows
    striker.exposed = striker.record.struck = True
    for _, target, move in choices:
        share = min(blows, most_blows(combat, striker, target))
        special = move if move and striker.ready.get(move, 0) <= combat.round else None
        if special:
            striker.ready[special] = combat.round + striker.specials[special].cooldown + 1
        lots = min(share, combat.rules.volleys)
        for lot in range(lots):
            if target.on_field and in_reach(combat, striker, target):
                volley = (share + lot) // lots
                _volley(combat, striker, target, volley, special, surprise)
                blows -= volley
        if not blows or combat.decided:
            return


def _volley(
    combat: Combat,
    striker: Fighter,
    target: Fighter,
    blows: int,
    special: str | None,
    surprise: bool,
) -> None:
    weapon = striker.weapon
    av_roll = combat.dice.roll(weapon.least, weapon.most)
    bonus = combat.rules.digging.surprise * surprise
    mob = numbers(combat, striker, target)
    av, dv = striker.attack + bonus + mob + av_roll, _dv(striker, target, special)
    blow = Strike(striker.id, target.id, blows, av_roll, bonus, av, dv, special, numbers=mob)
    target.provoked = target.record.targeted = True
    if not striker.weapon.missile and combat.distance(striker, target) > target.reach:
        target.outreached = True
    blow.modifier, blow.armour = _modifier(striker, target, special), target.worn
    if blow.hit and not surprise:
        blow.cancelled = int(evade(combat, target, striker))
        if not target.on_field:  # it splinched, and died of it
            return
        if not in_reach(combat, striker, target):
            blow.cancelled = blows
    blow.protection = combat.protection(target)
    if blow.hit:
        blow.roll = combat.dice.roll(weapon.least, weapon.most)
        blow.damage = damage(blow.roll, blow.modifier, blow.armour, blow.protection)
    blow.left = combat.wound(target, blow.dealt)
    combat.log.append(blow)
    combat.bury(target)
    felled = special and striker.specials[special].knocks_down and blow.dealt
    if felled and blow.left and target.heads == 1 and not (target.flat or target.aloft):
        target.flat = True
        combat.note(target, "knocked-down")


def _dv(striker: Fighter, target: Fighter, special: str | None) -> int:
    return target.dv * (100 - striker.specials[special].breaks) // 100 if special else target.dv


def _modifier(striker: Fighter, target: Fighter, special: str | None) -> int:
    counter = sum([striker.counters.get(item, 0) for item in target.kit])
    return striker.modifier + counter + (striker.specials[special].modifier if special else 0)


def _aim(combat: Combat, striker: Fighter, target: Fighter, special: str | None) -> Aim:
    weapon = striker.weapon
    to_beat = _dv(striker, target, special) - striker.attack - numbers(combat, striker, target)
    net = _modifier(striker, target, special) - target.worn
    each = _expected(weapon.least, weapon.most, to_beat, net) * (100 - combat.protection(target))
    blows = min(striker.strikers * striker.blows, most_blows(combat, striker, target))
    return Aim(min(each * blows / 100, target.record.left), target, special)


@lru_cache(maxsize=4096)
def _expected(least: int, most: int, to_beat: int, net: int) -> float:
    faces = most - least + 1
    hits = max(0, min(faces, most - to_beat))
    lowest, highest = max(1, least + net), max(0, most + net)
    return hits * (lowest + highest) * (highest - lowest + 1) / (2 * faces * faces)
