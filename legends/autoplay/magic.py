"""Casters: they learn a spell for battle, and charm the greatest force that sets out."""

from legends.autoplay.plan import Plan, crowns
from legends.world.character import Character
from legends.world.force import Force
from legends.world.rules.rule_set import MAGIC

SPARE = 400  # crowns that a town must hold before it pays for a lesson


def use_magic(plan: Plan) -> None:
    for force in plan.forces:
        for caster in plan.crew(force):
            if caster.spells and not _charm(plan, caster, force) and plan.style.level.cunning:
                _study(plan, caster, force)


def _charm(plan: Plan, caster: Character, home: Force) -> bool:
    spells = [
        s for s, held in caster.spells.items() if held and plan.rules.spells[s].effect == "charm"
    ]
    leaving = [f for f in plan.forces if f.place == home.place and f.id in plan.leaving]
    force = max((f for f in leaving if not f.charmed), key=lambda f: f.heads, default=None)
    return bool(spells and force and plan.order("CAST", caster.id, spells[0], plan.name(force)))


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
