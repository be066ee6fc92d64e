"""Founding towns: with settlers from a large one, or with refugees when none is left."""

from legends.autoplay.outfit import commonest_race, new_force, shopping, stock_up
from legends.autoplay.plan import Plan, plain_name
from legends.autoplay.travel import WALK, gait_of, go, reach
from legends.engine.economy.unrest import levy
from legends.world.force import Force
from legends.world.places import Place
from legends.world.rules.campaign import Towns
from legends.worldgen.dice import Dice
from legends.worldgen.names import given_name

AFIELD = 3_000  # hundredths of a point: how far they look for a site
MOTHER = 3  # times the settlers: the fewest people of a town that sends any out


def settle(plan: Plan) -> None:
    if not (rule := plan.rules.campaign.towns):
        return
    if not plan.towns and not plan.me.resettled and plan.style.spends:
        if living := [f for f in plan.idle() if f.kind == "legion" and f.heads]:
            _found(plan, max(living, key=lambda force: force.heads))
        return
    if not plan.style.settles:
        return
    parties = [force for force in plan.idle() if force.kind == "legion" and force.population]
    for party in parties:
        paid = all(party.items.get(item, 0) >= count for item, count in rule.founding.items())
        if paid and party.people >= rule.settlers:
            _found(plan, party)
        elif town := plan.homes.get(party.place):
            plan.give(
                town, party, **{i: n - party.items.get(i, 0) for i, n in rule.founding.items()}
            )
            _fill(plan, town, party)
    for town in plan.towns:
        quiet = not (town.restless or plan.threat(town.place))
        if quiet and all(party.place != town.place for party in parties):
            _send_out(plan, town, rule)


def _send_out(plan: Plan, town: Force, rule: Towns) -> None:
    if town.people < MOTHER * rule.settlers or shopping(plan, town, rule.founding, 1) is None:
        return
    if _site(plan, town.place) and (party := new_force(plan, town, "Settlers")):
        stock_up(plan, town, rule.founding)
        plan.give(town, party, **rule.founding)
        _fill(plan, town, party)


def _fill(plan: Plan, town: Force, party: Force) -> None:
    """The levy lets only so many leave in a turn, so a party takes some turns to gather."""
    rule = plan.rules.campaign.towns
    assert rule
    plan.sent.add(party.id)
    if (
        town.population
        and (count := min(rule.settlers - party.people, levy(town, plan.rules) or 0)) > 0
    ):
        plan.order("MIGRATE", town.id, plan.name(party), commonest_race(town), count)
        if party.people >= rule.settlers:
            _found(plan, party)


def _found(plan: Plan, party: Force) -> None:
    name = plain_name(given_name(Dice(f"{party.place} {plan.world.turn}")) + "ton")
    if _is_free(plan, party.place) and plan.make("FOUND", plan.name(party), name):
        plan.sent.add(party.id)
        return
    gait, site = gait_of(plan, party), _site(plan, party.place)
    if gait and site and go(plan, party, gait, site) and plan.towns:
        plan.march("FOUND", party, name)


def _site(plan: Plan, start: Place) -> Place | None:
    near = (place for place, _ in reach(plan, start, WALK).within(AFIELD))
    return next((place for place in near if place != start and _is_free(plan, place)), None)


def _is_free(plan: Plan, place: Place) -> bool:
    around = (plan.atlas.get(near) for near in plan.world.map.around(place))
    terrain = plan.rules.terrain_names[plan.atlas[place].terrain] if place in plan.atlas else ""
    return terrain in plan.rules.campaign.yields and not any(p and p.towns for p in around)
