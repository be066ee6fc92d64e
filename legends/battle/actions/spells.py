"""Battle spells. They need no roll, and only resistance stands against them."""

from typing import NamedTuple

from legends.battle.combat import Combat
from legends.battle.fighter import Fighter
from legends.battle.log.deeds import Casting, Healing
from legends.world.rules.rule_set import Spell


class SpellChoice(NamedTuple):
    """A spell and its target, and the hit points that it would take or give."""

    worth: int
    target: Fighter
    name: str


def best_harm(combat: Combat, caster: Fighter, foes: list[Fighter]) -> SpellChoice | None:
    castings = [
        SpellChoice(min(_damage(spell, foe) * _caught(combat, foe), foe.record.left), foe, name)
        for name, spell in caster.spells.items()
        if spell.effect == "damage"
        for foe in foes
        if combat.distance(caster, foe) <= spell.range
    ]
    return max(castings, key=lambda c: (c.worth, -c.target.record.left), default=None)


def best_healing(combat: Combat, caster: Fighter) -> SpellChoice | None:
    """Characters come first. In a company only the wounded can be healed, never the dead."""
    castings = [
        SpellChoice(min(spell.power, wounds), friend, name)
        for name, spell in caster.spells.items()
        if spell.effect == "heal"
        for friend in combat.friends(caster)
        if (wounds := friend.heads * friend.record.hit_points - friend.record.left)
        and not friend.hidden
        and combat.distance(caster, friend) <= spell.range
    ]
    return max(castings, key=lambda c: (not c.target.record.is_company, c.worth), default=None)


def cast(combat: Combat, caster: Fighter, casting: SpellChoice) -> None:
    worth, target, name = casting
    spell = caster.spells[name]
    element, power = spell.element or "", spell.power
    caster.exposed = True
    if spell.effect == "heal":
        target.record.left += worth
        combat.log.append(
            Healing(caster.id, target.id, name, element, power, worth, target.record.left)
        )
        return
    caster.castings += 1
    if combat.rules.arms and caster.castings >= combat.rules.arms.castings:
        caster.spells = {name: s for name, s in caster.spells.items() if s.effect == "heal"}
    resistance, damage = _resistance(spell, target), _damage(spell, target)
    heads = _caught(combat, target)
    left = combat.wound(target, damage * heads)
    target.provoked = True
    combat.log.append(
        Casting(caster.id, target.id, name, element, power, resistance, damage, heads, left)
    )
    combat.bury(target)


def _resistance(spell: Spell, target: Fighter) -> int:
    return target.race.resistance.get(spell.element, 0) if spell.element else 0


def _damage(spell: Spell, target: Fighter) -> int:
    return max(0, spell.power - _resistance(spell, target))


def _caught(combat: Combat, target: Fighter) -> int:
    return min(target.heads, combat.rules.spell_heads)
