"""Founding towns: with settlers from a large one, or with refugees when none is left."""

from math import inf

from legends.autoplay.outfit import affordable, commonest_race, new_force, stock_up
from legends.autoplay.plan import Plan, crowns, plain_name
from legends.autoplay.travel import WALK, gait_of, go, reach
from legends.engine.economy.unrest import levy
from legends.world.force import Force
from legends.world.places import Place
from legends.world.rules.campaign import CROWNS, Towns
from legends.worldgen.dice import Dice
from legends.worldgen.names import given_name

AFIELD = 3_000  # hundredths of a point: how far they look for a site
MOTHER = 2.4  # times the settlers: the fewest people of a town that sends any out
GATHERING = 3  # turns, about
PACE = 0.5  # of its mean so far: what a leader goes on scoring in a turn


def settle(plan: Plan) -> None:
    if not (rule := plan.rules.campaign.towns):
        return
    if not plan.towns and not plan.me.resettled and plan.style.spends:
        if living := [f for f in plan.idle() if f.kind == "legion" and f.heads]:
            _found(plan, max(living, key=lambda force: force.heads))
        return
    if not plan.style.settles:
        return
    gathering = set()
    for party in [force for force in plan.idle() if force.kind == "legion" and force.population]:
        if town := plan.homes.get(party.place):
            gathering.add(town.id)
            _fill(plan, town, party, rule)
        elif _is_ready(party, rule):
            _found(plan, party)
    for town in plan.towns:
        is_free = town.id not in gathering and _can_spare(plan, town, rule)
        if is_free and _site(plan, town.place) and (new := new_force(plan, town, "Settlers")):
            _fill(plan, town, new, rule)


def _can_spare(plan: Plan, town: Force, rule: Towns) -> bool:
    """The rest of the cost comes in while the party gathers."""
    return (
        town.people >= MOTHER * rule.settlers
        and crowns(town) * 100 >= rule.founding.get(CROWNS, 0) * plan.style.settles
        and not (town.restless or plan.threat(town.place))
        and plan.world.turn + rule.founded_turns + GATHERING <= _last_turn(plan)
    )


def _last_turn(plan: Plan) -> float:
    """A merchant has a better use for its crowns, so it also reckons when the leader will win."""
    table, rule, turn = plan.standings, plan.rules.victory, plan.world.turn
    last = plan.rules.campaign.last_turn or inf
    if not (plan.style.merchants and rule and table and table.goal and table.sides):
        return last
    best = table.sides[0].score
    closing = rule.goal_falls + PACE * best / max(turn, rule.first_turn, 1)
    return min(last, max(turn, rule.first_turn) + (table.goal - best) / max(1, closing))


def _is_ready(party: Force, rule: Towns) -> bool:
    paid = all(party.items.get(item, 0) >= count for item, count in rule.founding.items())
    return paid and party.people >= rule.settlers


def _fill(plan: Plan, town: Force, party: Force, rule: Towns) -> None:
    """The levy and the market give only so much in a turn, so a party gathers slowly."""
    plan.sent.add(party.id)
    count = min(rule.settlers - party.people, levy(town, plan.rules) or 0)
    if town.population and count > 0:
        plan.order("MIGRATE", town.id, plan.name(party), commonest_race(town), count)
    # Crowns come last, as they buy the rest.
    for item in sorted(rule.founding, key=lambda item: item == CROWNS):
        lack = rule.founding[item] - party.items.get(item, 0)
        if item != CROWNS and lack > 0:
            share = lack if party.people >= rule.settlers else lack // GATHERING
            stock_up(plan, town, {item: 1}, affordable(plan, town, {item: 1}, share))
        plan.give(town, party, **{item: min(lack, town.items.get(item, 0))})
    if _is_ready(party, rule):
        _found(plan, party)
    elif crowns(party) < rule.founding.get(CROWNS, 0):
        plan.saving.add(town.id)


def _found(plan: Plan, party: Force) -> None:
    name = plain_name(given_name(Dice(f"{party.place} {plan.world.turn}")) + "ton")
    if _is_free(plan, party.place) and plan.make("FOUND", plan.name(party), name):
        plan.sent.add(party.id)
        return
    gait, site = gait_of(plan, party), _site(plan, party.place)
    party.journey = None  # so that its MOVE is written again, for FOUND to wait on
    if gait and site and go(plan, party, gait, site) and plan.towns:
        plan.march("FOUND", party, name)


def _site(plan: Plan, start: Place) -> Place | None:
    near = (place for place, _ in reach(plan, start, WALK).within(AFIELD))
    return next((place for place in near if place != start and _is_free(plan, place)), None)


def _is_free(plan: Plan, place: Place) -> bool:
    around = (plan.atlas.get(near) for near in plan.world.map.around(place))
    terrain = plan.rules.terrain_names[plan.atlas[place].terrain] if place in plan.atlas else ""
    return terrain in plan.rules.campaign.yields and not any(p and p.towns for p in around)
