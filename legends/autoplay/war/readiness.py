"""Standing orders for battle, given once every force has its errand: tactics, and who guards."""

from legends.autoplay.plan import Plan
from legends.engine.economy.camps import soldiers_in
from legends.world.force import Force

SALLY = 30  # the fewest soldiers with which a port keeps foes from its quays


def stand_to(plan: Plan) -> None:
    level = plan.style.level
    for force in plan.forces if plan.style.spends else ():
        # Those told to charge would leave their walls.
        tactics = level.attack if force.id in plan.fighting else level.defence
        for number, slot in sorted(force.slots.items()):
            if tactics and slot.soldiers and slot.tactics != tactics:
                who = f"{plan.name(force)}/{number}"
                plan.order("TACTICS", who, tactics.stance, "RETREAT", tactics.retreat)
        guards = force.id in plan.guards or (force.is_town and _keeps_watch(plan, force))
        if guards != force.guarding:
            plan.order("GUARD", plan.name(force), *["none"] * force.guarding)


def _keeps_watch(plan: Plan, town: Force) -> bool:
    """A town on guard sallies, so it does so only while it sees no army."""
    is_safe = soldiers_in(town) >= max(SALLY, plan.threat(town.place)) and not town.besieged
    return bool(plan.rules.plunder and plan.style.level.cunning and plan.is_port(town) and is_safe)
