"""Standing orders for battle, given once every force has its errand: tactics, and who guards."""

from legends.autoplay.levels import DUG_IN
from legends.autoplay.plan import Plan
from legends.autoplay.war.strikes import A_MARCH
from legends.autoplay.war.worth import worth
from legends.engine.economy.camps import soldiers_in
from legends.world.force import Force
from legends.world.places import distance
from legends.world.world import NOBODY

SALLY = 24  # the least worth with which a town stands guard
AT_WAR = 100  # and once its player has an enemy


def stand_to(plan: Plan) -> None:
    level = plan.style.level
    is_wary = plan.style.digs_in or plan.memory.wrongs
    defence = DUG_IN if is_wary and level.defence else level.defence
    for force in plan.forces if plan.style.spends else ():
        # Those told to charge would leave their walls.
        tactics = level.attack if force.id in plan.fighting else defence
        for number, slot in sorted(force.slots.items()):
            if tactics and slot.soldiers and slot.tactics != tactics:
                who = f"{plan.name(force)}/{number}"
                plan.order("TACTICS", who, tactics.stance, "RETREAT", tactics.retreat)
        town = plan.homes.get(force.place) if force.id not in plan.leaving else None
        can_hold = force.is_town or (force.kind == "fleet" and soldiers_in(force) >= SALLY // 2)
        guards = force.id in plan.guards or bool(town and can_hold and _keeps_watch(plan, town))
        if guards != force.guarding:
            plan.order("GUARD", plan.name(force), *["none"] * force.guarding)
        if force.is_town and not guards and soldiers_in(force) >= SALLY // 2:
            _seize_strays(plan, force)


def _seize_strays(plan: Plan, town: Force) -> None:
    there = [foe for foe in plan.foes if foe.place == town.place]
    is_at_war = plan.world.turn > plan.rules.campaign.peace_turns
    if there and is_at_war and plan.rules.plunder and not any(map(plan.heads, there)):
        plan.order("ATTACK", plan.name(town))


def _keeps_watch(plan: Plan, town: Force) -> bool:
    """A town on guard sallies, even at besiegers, so it must outmatch whoever may come."""
    there = (f for f in plan.forces if f.place == town.place and f.id not in plan.leaving)
    might = worth(company for force in there for company in force.companies)
    near = (foe for foe in plan.foes if distance(foe.place, town.place) <= A_MARCH)
    least = max(AT_WAR if plan.memory.wrongs else SALLY, 2 * sum(map(plan.heads, near)))
    is_exposed = town.walls and any(
        distance(place, town.place) <= A_MARCH and each.owner != NOBODY and plan.is_foe(each.owner)
        for place, province in plan.towns_known
        for each in province.towns
    )
    is_safe = might >= least and not (town.besieged or is_exposed)
    return bool(plan.rules.plunder and plan.style.level.cunning and is_safe)
