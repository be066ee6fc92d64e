"""Battle spells. They need no roll, and only resistance stands against them."""

from typing import NamedTuple

from legends.battle.deeds import Cast, Heal
from legends.battle.fighter import Fighter
from legends.battle.fray import Fray
from legends.world.rules import Spell


class Casting(NamedTuple):
    """A spell and its target, and the hit points that it would take or give."""

    worth: int
    target: Fighter
    name: str


def best_harm(fray: Fray, caster: Fighter, foes: list[Fighter]) -> Casting | None:
    castings = [
        Casting(min(_damage(spell, foe) * _caught(fray, foe), foe.record.left), foe, name)
        for name, spell in caster.spells.items()
        if spell.effect == "damage"
        for foe in foes
        if fray.distance(caster, foe) <= spell.range
    ]
    return max(castings, key=lambda c: (c.worth, -c.target.record.left), default=None)


def best_healing(fray: Fray, caster: Fighter) -> Casting | None:
    """Characters come first. In a company only the wounded can be healed, never the dead."""
    castings = [
        Casting(min(spell.power, wounds), friend, name)
        for name, spell in caster.spells.items()
        if spell.effect == "heal"
        for friend in fray.friends(caster)
        if (wounds := friend.heads * friend.record.hit_points - friend.record.left)
        and not friend.hidden
        and fray.distance(caster, friend) <= spell.range
    ]
    return max(castings, key=lambda c: (not c.target.record.is_company, c.worth), default=None)


def cast(fray: Fray, caster: Fighter, casting: Casting) -> None:
    worth, target, name = casting
    spell = caster.spells[name]
    element, power = spell.element or "", spell.power
    caster.exposed = True
    if spell.effect == "heal":
        target.record.left += worth
        fray.log.append(Heal(caster.id, target.id, name, element, power, worth, target.record.left))
        return
    resistance, damage = _resistance(spell, target), _damage(spell, target)
    heads = _caught(fray, target)
    left = fray.wound(target, damage * heads)
    target.provoked = True
    fray.log.append(
        Cast(caster.id, target.id, name, element, power, resistance, damage, heads, left)
    )
    fray.bury(target)


def _resistance(spell: Spell, target: Fighter) -> int:
    return target.race.resistance.get(spell.element, 0) if spell.element else 0


def _damage(spell: Spell, target: Fighter) -> int:
    return max(0, spell.power - _resistance(spell, target))


def _caught(fray: Fray, target: Fighter) -> int:
    return min(target.heads, fray.rules.spell_heads)
