"""Armies in the field: fight, lay siege, or go home before the food runs out."""

from legends.autoplay.plan import Plan
from legends.autoplay.scouts import explore
from legends.autoplay.travel import gait_of, go, nearest_home, points_of, rations
from legends.autoplay.war.targets import FOR_A_NEUTRAL, Quarry, War
from legends.engine.economy.camps import food_needed, soldiers_in
from legends.engine.movement.steps import Gait
from legends.world.force import Force


def campaign(war: War) -> None:
    plan = war.plan
    for army in sorted(plan.idle(), key=soldiers_in, reverse=True):
        if army.companies and army.place not in plan.homes and (gait := gait_of(plan, army)):
            if quarry := quarry_for(war, army, gait):
                assail(war, army, gait, quarry)
            elif may_explore(war, army, gait):
                explore(plan, army, gait, within=points_of(plan, army, gait))


def quarry_for(war: War, army: Force, gait: Gait) -> Quarry | None:
    plan = war.plan
    points, food = points_of(plan, army, gait), rations(plan, army, gait)
    quarry = war.quarry(army.place, gait, points, soldiers_in(army), food)
    # In the opening peace it must not eat its stores before the gates.
    until_war = plan.rules.campaign.peace_turns - plan.world.turn + 2
    return (
        quarry if quarry and (quarry.target.kind == "lair" or until_war <= max(1, food)) else None
    )


def may_explore(war: War, army: Force, gait: Gait) -> bool:
    """Those who are fit to fight and have food to come back, while they know of no one to fight."""
    fit = war.plan.style.neutrals and soldiers_in(army) >= FOR_A_NEUTRAL and not war.targets
    return bool(fit) and rations(war.plan, army, gait) >= 4


def assail(war: War, army: Force, gait: Gait, quarry: Quarry) -> None:
    plan, target = war.plan, quarry.target
    war.claims[target.place] += 1
    if not go(plan, army, gait, target.place, to_fight=True):
        return
    if target.kind == "lair":
        plan.march("ATTACK", army, target.id)
    elif war.at_peace:
        return
    elif target.kind == "force":
        plan.march("ATTACK", army)
    elif soldiers_in(army) >= target.to_storm:
        plan.march("ATTACK", army, target.id)
    elif army.besieging != target.id:
        plan.march("BESIEGE", army, target.id)


def bring_home(plan: Plan) -> None:
    """Whatever has no errand. A stand-in leaves a force as it was told, while its food lasts."""
    for force in plan.idle():
        eats = food_needed(force, plan.rules)
        if not (eats or force.companies) or not (gait := _lightened(plan, force)):
            continue
        home = nearest_home(plan, force, gait)
        if home and (plan.style.spends or rations(plan, force, gait) < home[0] + 2):
            go(plan, force, gait, home[1])


def _lightened(plan: Plan, force: Force) -> Gait | None:
    """One that is too heavy to move leaves its goods in the town."""
    if not gait_of(plan, force) and plan.style.spends and (town := plan.homes.get(force.place)):
        goods = {i: n for i, n in force.items.items() if plan.rules.items[i].kind == "goods"}
        plan.give(force, town, **goods)
    return gait_of(plan, force)
