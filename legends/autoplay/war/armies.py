"""Armies: gathered from what a town can spare, they fight, lay siege or go home to eat."""

from math import inf

from legends.autoplay.outfit import flying_mounts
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
from legends.autoplay.war.embarking import Passage, board, eaten_by, lay_keel, passages, spare_at
from legends.autoplay.war.targets import AN_ARMY, Quarry, War
from legends.autoplay.war.worth import worth
from legends.engine.economy.camps import food_needed, soldiers_in
from legends.engine.economy.unrest import garrison_needed, levy
from legends.engine.movement.steps import Gait
from legends.world.force import Force
from legends.world.places import Place, distance
from legends.world.rules.campaign import FOOD

BOUGHT = 80  # food that a town where an army gathers may buy in a turn
SENT = 3  # armies from one town in a turn
AT_HAND = {WALK: 3, SAIL: 4, FLY: 6}  # provinces from a town: near enough to storm it in a turn
REFIT = {WALK: 0.0, SAIL: 0.3, FLY: 0.1}  # turns that each way of travel must save
TRIED = 2  # of an army's best targets, in the simulator


def stand_down(plan: Plan) -> None:
    """Armies at home join the town, which hides their numbers and makes the next army afresh."""
    rules = plan.rules.campaign
    for town in plan.towns if plan.style.spends and rules.split else ():
        for force in plan.at(town.place):
            is_army = (force.companies or not force.heads) and not force.is_empty
            if is_army and plan.order("MERGE", plan.name(force), town.id):
                plan.sent.add(force.id)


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
        is_weaker = war.starves_out(target, food) or war.can_storm(army.companies, target)
        if is_weaker and (can_wait or target.kind == "lair"):
            return quarry
    return None


def may_explore(war: War, army: Force, gait: Gait) -> bool:
    """Those who are fit to fight and have food to come back, while they know of no one to fight."""
    fit = war.plan.style.neutrals and soldiers_in(army) >= AN_ARMY and not war.targets
    return bool(fit) and turns_of_food(war.plan, army, gait) >= 4


def attack(war: War, army: Force, gait: Gait, quarry: Quarry) -> None:
    plan, target = war.plan, quarry.target
    if target.is_neutral or not target.town:  # one army is enough
        war.targets.remove(target)
    plan.fighting.add(army.id)
    if not go(plan, army, gait, target.place, to_fight=True):
        return
    if target.kind == "lair":
        plan.march("ATTACK", army, target.id)
    elif war.at_peace:
        return
    elif target.kind == "force":
        plan.march("ATTACK", army)
    elif war.can_storm(army.companies, target):
        plan.march("ATTACK", army, target.id)
    elif army.besieging != target.id:
        plan.march("BESIEGE", army, target.id)


def bring_home(plan: Plan) -> None:
    """Whatever has no errand. A stand-in leaves a force as it was told, while its food lasts."""
    for force in plan.idle():
        eats = food_needed(force, plan.rules)
        if not (eats or force.companies) or not (gait := _lightened(plan, force)):
            continue
        if plan.style.spends and force.journey and force.journey.goal in plan.homes:
            go(plan, force, gait, force.journey.goal)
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


def raise_army(war: War, town: Force) -> None:
    plan = war.plan
    if plan.style.spends:
        for _ in range(SENT):
            if not (ways := passages(plan, town, spare_at(plan, town))) or not _send(
                war, town, ways
            ):
                break
    elif plan.threat(town.place) <= plan.soldiers_at(town.place) / 2:
        for army in plan.at(town.place):  # a stand-in moves one only to relieve another town
            gait = gait_of(plan, army) if army.companies else None
            quarry = gait and quarry_for(war, army, gait)
            left = plan.soldiers_at(town.place) - soldiers_in(army)
            if gait and quarry and left >= garrison(plan, town):
                attack(war, army, gait, quarry)


def _send(war: War, town: Force, ways: list[Passage]) -> bool:
    """Against a foe, or else to where they are of more use. Says whether any left."""
    plan = war.plan
    attacks = [
        (quarry, way)
        for way in ways
        if way.might >= AN_ARMY / 2
        for quarry in war.quarries(town.place, way.gait, way.points, way.might, way.food)
    ]
    attacks.sort(key=lambda each: (each[0].toil + REFIT[each[1].gait], -each[1].might))
    for quarry, whole in attacks[:TRIED]:
        target, turns = quarry.target, quarry.turns
        if war.at_peace and plan.world.turn + turns <= plan.rules.campaign.peace_turns:
            continue
        way = whole.cut_to(target.enough, AN_ARMY) if target.is_neutral else whole
        if war.starves_out(target, way.food) or war.can_storm(way.troops, target):
            stay = 2 * turns if target.haul else target.walls * war.starves_out(target, way.food)
            host = board(plan, town, way, turns + stay, target.haul)
            if host and (found := quarry_for(war, host, way.gait)):
                attack(war, host, way.gait, found)
                return True
            return False
    return not war.at_peace and any(
        step(war, town, ways) for step in (_relieve, _regroup, _explore)
    )


def _relieve(war: War, town: Force, ways: list[Passage]) -> bool:
    """A restless town that has too few soldiers cannot raise them before it revolts."""
    plan = war.plan
    for home in plan.towns:
        lack = garrison_needed(home, plan.rules) - plan.soldiers_at(home.place)
        lack -= sum(map(soldiers_in, war.billeted[home.id]))
        for way in ways if home is not town and lack > (levy(home, plan.rules) or 0) else ():
            if trip(plan, town.place, way.gait, way.points, home.place, 1) <= 1:
                return _transfer(war, town, way.cut_to(0, lack + AN_ARMY // 4), home, 1)
    return False


def _regroup(war: War, town: Force, ways: list[Passage]) -> bool:
    """To a town that is nearer the war's aim, or that can feed them if this one cannot."""
    plan, aim, is_hungry = war.plan, war.aim(), not _can_feed(war, town, 0)

    def gap(place: Place, way: Passage) -> int:
        return max(AT_HAND[way.gait], distance(place, aim.place)) if aim else 0

    moves = [
        ((gap(home.place, way), turns + REFIT[way.gait], -way.might), turns, home, way)
        for whole in ways
        for home in plan.towns
        if home is not town and (is_hungry or gap(home.place, whole) < gap(town.place, whole))
        for way in [whole.cut_to(whole.might / 2) if is_hungry else whole]
        if way.might >= AN_ARMY / (1 + is_hungry)
        and _can_feed(war, home, eaten_by(plan, way.troops))
        if (turns := trip(plan, town.place, way.gait, way.points, home.place, way.food)) <= way.food
        if turns < inf
    ]
    if not moves:
        is_stranded = aim and all(
            trip(plan, town.place, way.gait, way.points, aim.place, way.food) == inf for way in ways
        )
        if aim and is_stranded and max(way.might for way in ways) >= aim.need:
            lay_keel(plan, town, max(way.soldiers for way in ways))
        return False
    _, turns, home, way = min(moves, key=lambda each: each[0])
    return _transfer(war, town, way, home, turns)


def _transfer(war: War, town: Force, way: Passage, home: Force, turns: float) -> bool:
    plan = war.plan
    host = board(plan, town, way, turns)
    if not (host and turns_of_food(plan, host, way.gait) + 1 >= turns):
        return False
    go(plan, host, way.gait, home.place)
    war.billeted[home.id].append(host)
    return True


def _explore(war: War, town: Force, ways: list[Passage]) -> bool:
    """Only where no scout can fly, and it knows of no one to fight."""
    plan, way = war.plan, ways[0]
    if war.targets or flying_mounts(plan) or way.soldiers < AN_ARMY or way.food < 4:
        return False
    host = board(plan, town, way, 4)
    return bool(host and explore(plan, host, way.gait, within=way.points))


def _can_feed(war: War, town: Force, more: int) -> bool:
    """With so much more eaten there in a turn."""
    plan = war.plan
    staying = (f for f in plan.forces if f.place == town.place and f.id not in plan.leaving)
    eats = more + sum(food_needed(f, plan.rules) for f in (*staying, *war.billeted[town.id]))
    bought = BOUGHT * bool(town.market and not plan.style.merchants)
    return eats <= crop(plan, town).get(FOOD, 0) + town.items.get(FOOD, 0) // 3 + bought
