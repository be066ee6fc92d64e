"""Casters: they learn a spell for battle, and charm the greatest force that sets out."""

from legends.autoplay.plan import Plan, crowns
from legends.world.character import Character
from legends.world.force import Force
from legends.world.rules.rule_set import MAGIC

SPARE = 400  # crowns that a town must hold before it pays for a lesson


def use_magic(plan: Plan) -> None:
    for home in plan.forces:
        if casters := [each for each in plan.crew(home) if each.spells]:
            leaving = (f for f in plan.forces if f.place == home.place and f.id in plan.leaving)
            force = max((f for f in leaving if not f.charmed), key=lambda f: f.heads, default=None)
            if not (force and charm(plan, home, force)) and plan.style.level.cunning:
                _study(plan, casters[0], home)


def charm(plan: Plan, home: Force, force: Force) -> bool:
    """Has a caster in the one force speed the other's march."""
    return any(
        plan.order("CAST", caster.id, spell, plan.name(force))
        for caster in plan.crew(home)
        for spell, is_held in caster.spells.items()
        if is_held and plan.rules.spells[spell].effect == "charm"
    )


def _study(plan: Plan, caster: Character, home: Force) -> None:
    """A battle spell needs no order once it is memorised."""
    harmful = [
        name
        for name, spell in plan.rules.spells.items()
        if spell.effect == "damage"
        and spell.level <= caster.level
        and spell.magic <= caster.skills.get(MAGIC, 0)
    ]
    held = [name for name, is_held in caster.spells.items() if is_held]
    if not harmful or set(harmful) & set(held):
        return
    town = plan.homes.get(home.place)
    if learned := [name for name in harmful if name in caster.spells]:
        plan.order("MEMORISE", caster.id, *held, learned[-1])
    elif town and crowns(town) >= SPARE and town.id not in plan.saving:
        plan.order("LEARN", caster.id, harmful[-1])
