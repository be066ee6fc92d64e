"""A story's goal: a foe to defeat, a place to hold, or an item to fetch and bring there."""

from legends.autoplay.goals import Goal
from legends.autoplay.outfit import obtain, spare_hero, stock_up
from legends.autoplay.plan import Plan
from legends.autoplay.travel import WALK, gait_of, go, turns_of_food
from legends.autoplay.war.odds import soldiers_of
from legends.autoplay.war.targets import AN_ARMY, ODDS, Target, War
from legends.autoplay.war.worth import worth
from legends.world.force import Force
from legends.world.places import Place, distance
from legends.world.world import NOBODY

RANGE = 8  # it will march far for a goal
TO_WIN, AN_ERRAND = -8, -3  # delays: the goal that wins comes before all else


def pursue(war: War, goal: Goal) -> None:
    plan = war.plan
    if goal.foe and (place := _where_is(plan, goal.foe)):
        _aim_at(war, goal, place)
    elif not goal.item:
        if goal.places:
            _hold(war, goal)
    elif bearers := [f for f in plan.forces if f.items.get(goal.item, 0) >= goal.number]:
        _bring(plan, bearers[0], goal)
    elif goal.is_sought and plan.memory.prize:
        _aim_at(war, goal, plan.memory.prize, plan.rules.items[goal.item].weight * goal.number)
    elif plan.towns:
        _gather(plan, goal.item, goal)


def _where_is(plan: Plan, name: str) -> Place | None:
    known = [(f"{lair.name} {lair.creatures}", lair.place) for lair in plan.me.rumours]
    known += [(force.name, force.place) for force in plan.view.forces.values()]
    known += [(town.name, place) for place, each in plan.towns_known for town in each.towns]
    return next((place for words, place in known if name in words), None)


def _nearest(plan: Plan, places: list[Place]) -> Place:
    """A town of its own, if it can."""
    starts = [force.place for force in plan.towns or plan.forces] or places
    return min(places, key=lambda place: min(distance(place, start) for start in starts))


def _aim_at(war: War, goal: Goal, place: Place, haul: int = 0) -> None:
    delay = TO_WIN if goal.wins else AN_ERRAND
    plan, province = war.plan, war.plan.atlas.get(place)
    if province and province.barrier:
        return
    towns = [town for town in (province.towns if province else ()) if plan.is_foe(town.owner)]
    lairs = [lair for lair in plan.me.rumours if lair.place == place]
    there = [f for f in plan.view.forces.values() if f.place == place and plan.is_foe(f.owner)]
    need = max(AN_ARMY, ODDS * sum(worth(soldiers_of(plan, force)) for force in there))
    if towns:
        target = war.against(towns[0], place, RANGE, delay)
    elif lairs:
        target = Target("lair", lairs[0].id, place, max(need, war.need(lairs[0])), RANGE, delay)
    elif there and there[0].owner == NOBODY:
        target = Target("lair", there[0].id, place, need, RANGE, delay)
    else:
        target = Target("force", 0, place, need, RANGE, delay)
    war.targets.append(target._replace(haul=haul))


def _hold(war: War, goal: Goal) -> None:
    """Whoever is there stays. A lone character, who eats nothing, goes if no foe is seen there."""
    plan, place = war.plan, _nearest(war.plan, goal.places)
    if place in plan.homes:
        return
    there = [f for f in plan.idle() if f.heads and f.place in goal.places]
    if stayers := [f for f in there if turns_of_food(plan, f, WALK) >= 1]:
        plan.sent.add(min(stayers, key=lambda force: force.heads).id)
        return
    foes = [f.place for f in plan.view.forces.values() if plan.is_foe(f.owner)]
    is_guarded = place in [*foes, *(lair.place for lair in plan.me.rumours)]
    if is_guarded or goal.wins:
        _aim_at(war, goal, place)
    if not is_guarded and (runner := _runner(plan, place)) and (gait := gait_of(plan, runner)):
        go(plan, runner, gait, place)


def _runner(plan: Plan, place: Place) -> Force | None:
    """The one who is on the way, or else a new one, if the place can be reached."""
    for force in plan.idle():
        if force.journey and force.journey.goal == place and not force.companies:
            return force
    if place in plan.atlas and plan.atlas[place].barrier:
        return None
    for town in sorted(plan.towns, key=lambda town: distance(town.place, place))[:1]:
        officers = [hero for force in plan.at(town.place) for hero in plan.crew(force)[1:]]
        if hero := next(iter(officers), None) or spare_hero(plan, town):
            return plan.form(hero, "legion", f"Errand of {town.name}")
    return None


def _bring(plan: Plan, bearer: Force, goal: Goal) -> None:
    """In a town of its own, the item goes behind the walls."""
    assert goal.item
    home, end = plan.homes.get(bearer.place), goal.places and _nearest(plan, goal.places)
    if end and bearer.place != end:
        if bearer.is_town and (hosts := [f for f in plan.at(bearer.place) if f.companies]):
            plan.give(bearer, hosts[0], **{goal.item: goal.number})
            bearer = hosts[0]
        if gait := gait_of(plan, bearer):
            go(plan, bearer, gait, end)
    elif home and home is not bearer:
        plan.give(bearer, home, **{goal.item: goal.number})
    plan.sent.add(bearer.id)
    plan.saving.update([home.id] if home else [])


def _gather(plan: Plan, item: str, goal: Goal) -> None:
    """What no tale gives a place for may be saved up, made or bought."""
    town = plan.homes.get(_nearest(plan, goal.places or [*plan.homes])) or plan.towns[0]
    if item in plan.rules.campaign.recipes | plan.rules.campaign.prices:
        obtain(plan, town, item, goal.number)
    elif not stock_up(plan, town, {item: goal.number}) and item in town.items:
        plan.saving.add(town.id)
