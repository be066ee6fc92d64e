"""Armies: gathered from what a town can spare, they fight, lay siege or go home to eat."""

from math import inf

from legends.autoplay.plan import Plan
from legends.autoplay.scouts import explore
from legends.autoplay.towns import crop, garrison
from legends.autoplay.travel import (
    FLY,
    SAIL,
    WALK,
    gait_of,
    go,
    nearest_home,
    points_of,
    trip,
    turns_of_food,
)
from legends.autoplay.war.embarking import board, lay_keel, passages, quality
from legends.autoplay.war.odds import worth
from legends.autoplay.war.targets import AN_ARMY, Quarry, War
from legends.engine.economy.camps import food_needed, soldiers_in
from legends.engine.movement.steps import Gait
from legends.world.force import Force
from legends.world.places import Place
from legends.world.rules.campaign import FOOD

BOUGHT = 200  # food that a town where an army gathers may buy in a turn
TRIED = 2  # of an army's best targets, in the simulator


def campaign(war: War) -> None:
    plan = war.plan
    _join_up(plan)
    for army in sorted(plan.idle(), key=soldiers_in, reverse=True):
        if army.companies and army.place not in plan.homes and (gait := gait_of(plan, army)):
            if quarry := quarry_for(war, army, gait):
                attack(war, army, gait, quarry)
            elif may_explore(war, army, gait):
                explore(plan, army, gait, within=points_of(plan, army, gait))


def _join_up(plan: Plan) -> None:
    """Armies that meet in the field go on as one."""
    first: dict[Place, Force] = {}
    for army in plan.idle() if plan.style.spends else ():
        if army.companies and army.place not in plan.homes and gait_of(plan, army) == WALK:
            host = first.setdefault(army.place, army)
            if host is not army and plan.order("MERGE", plan.name(army), plan.name(host)):
                plan.sent.add(army.id)


def quarry_for(war: War, army: Force, gait: Gait) -> Quarry | None:
    plan = war.plan
    points, food = points_of(plan, army, gait), turns_of_food(plan, army, gait)
    # In the opening peace it must not eat its stores before the gates.
    can_wait = plan.rules.campaign.peace_turns - plan.world.turn + 2 <= max(1, food)
    for quarry in war.quarries(army.place, gait, points, worth(army.companies), food)[:TRIED]:
        target = quarry.target
        is_weaker = war.starves_out(target, food) or war.can_storm(army, target)
        if is_weaker and (can_wait or target.kind == "lair"):
            return quarry
    return None


def may_explore(war: War, army: Force, gait: Gait) -> bool:
    """Those who are fit to fight and have food to come back, while they know of no one to fight."""
    fit = war.plan.style.neutrals and soldiers_in(army) >= AN_ARMY and not war.targets
    return bool(fit) and turns_of_food(war.plan, army, gait) >= 4


def attack(war: War, army: Force, gait: Gait, quarry: Quarry) -> None:
    plan, target = war.plan, quarry.target
    war.claims[target.place] += 1
    plan.fighting.add(army.id)
    if not go(plan, army, gait, target.place, to_fight=True):
        return
    if target.kind == "lair":
        plan.march("ATTACK", army, target.id)
    elif war.at_peace:
        return
    elif target.kind == "force":
        plan.march("ATTACK", army)
    elif war.can_storm(army, target):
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
        if home and (plan.style.spends or turns_of_food(plan, force, gait) < home[0] + 2):
            go(plan, force, gait, home[1])


def _lightened(plan: Plan, force: Force) -> Gait | None:
    """One that is too heavy to move leaves its goods in the town."""
    if not gait_of(plan, force) and plan.style.spends and (town := plan.homes.get(force.place)):
        goods = {i: n for i, n in force.items.items() if plan.rules.items[i].kind == "goods"}
        plan.give(force, town, **goods)
    return gait_of(plan, force)


REFIT = {WALK: 0.0, SAIL: 0.5, FLY: 2.0}  # turns that each way of travel must save


def raise_army(war: War, town: Force) -> None:
    plan, keep = war.plan, garrison(war.plan, town)
    armies = sorted((f for f in plan.at(town.place) if f.companies), key=soldiers_in)
    if plan.threat(town.place) > plan.soldiers_at(town.place) / 2:
        return
    for army in armies if len(armies) > 1 else ():  # one that can do its errand alone
        gait = gait_of(plan, army)
        if gait and plan.soldiers_at(town.place) - soldiers_in(army) >= keep:
            quarry = quarry_for(war, army, gait)
            if quarry and not quarry.target.delay and not war.claims[quarry.target.place]:
                attack(war, army, gait, quarry)
    spare = plan.soldiers_at(town.place) - keep
    if spare >= AN_ARMY and plan.style.spends:
        _send(war, town, spare)
    elif not plan.style.spends:
        for army in armies:  # a stand-in moves one only to relieve another town
            gait = gait_of(plan, army) if army.id not in plan.sent else None
            quarry = gait and quarry_for(war, army, gait)
            if gait and quarry and plan.soldiers_at(town.place) - soldiers_in(army) >= keep:
                attack(war, army, gait, quarry)


def _send(war: War, town: Force, spare: int) -> None:
    plan, ways = war.plan, passages(war.plan, town, spare)
    each = quality(plan, town)
    attacks = [
        (quarry.toil + _refit(plan, way.gait), quarry.turns, way, quarry.target.haul)
        for way in ways
        for quarry in war.quarries(town.place, way.gait, way.points, each * way.soldiers, way.food)
    ]
    if attacks:
        _, turns, way, haul = min(attacks)
        if war.at_peace and plan.world.turn + turns <= plan.rules.campaign.peace_turns:
            return
        host = board(plan, town, way, turns * (3 if haul else 1), haul)
        if host and (quarry := quarry_for(war, host, way.gait)):
            attack(war, host, way.gait, quarry)
    elif (front := war.front()) == town.place:
        lay_keel(plan, town, spare)
    elif front and _can_feed(plan, plan.homes[front], spare):
        marches = [
            (turns + _refit(plan, way.gait), turns, way)
            for way in ways
            if (turns := trip(plan, town.place, way.gait, way.points, front, way.food + 1))
            <= way.food + 1
            if turns < inf and way.soldiers >= AN_ARMY
        ]
        if marches:
            _, turns, way = min(marches)
            host = board(plan, town, way, turns)
            if host and turns_of_food(plan, host, way.gait) + 1 >= turns:
                go(plan, host, way.gait, front)
    else:
        for army in plan.at(town.place):
            gait = gait_of(plan, army)
            if gait and soldiers_in(army) <= spare and may_explore(war, army, gait):
                explore(plan, army, gait, within=points_of(plan, army, gait))
                return


def _can_feed(plan: Plan, town: Force, more: int) -> bool:
    eats = more + sum(food_needed(f, plan.rules) for f in plan.forces if f.place == town.place)
    grows = (
        crop(plan, town).get(FOOD, 0) + town.items.get(FOOD, 0) // 4 + BOUGHT * bool(town.market)
    )
    return not plan.rules.campaign.supply or eats <= grows


def _refit(plan: Plan, gait: Gait) -> float:
    return 0.2 if gait == FLY and plan.style.flies else REFIT[gait]
