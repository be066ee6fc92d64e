"""Finds an army its wagons, ships or wings, and puts the soldiers aboard."""

from dataclasses import dataclass, field
from math import inf

from legends.autoplay.outfit import (
    affordable,
    best,
    flying_mounts,
    new_force,
    obtain,
    price_of,
    stock_up,
)
from legends.autoplay.plan import Plan
from legends.autoplay.towns import slot_for
from legends.autoplay.travel import FLY, SAIL, WALK, gait_of, points_of
from legends.autoplay.war.odds import worth
from legends.engine.economy.camps import food_needed, soldiers_in
from legends.engine.movement.steps import Gait
from legends.engine.movement.weight import berths, weigh
from legends.world.crews import ships_of
from legends.world.force import Force, Slot, Soldiers
from legends.world.rules.campaign import FOOD

SHIPLOAD = 20  # fewer soldiers than this are not worth another ship
MARGIN = 2  # turns of food that a march takes beyond its length, for a siege or the way home
SORTIE = 3.0  # turns of food
STRIDE = 2_000  # hundredths of a point: about what soldiers march in a turn


@dataclass(order=True, frozen=True)
class Passage:
    """A way of travel that a town can give, as it is reckoned before any line is written."""

    gait: Gait
    soldiers: int
    points: int
    food: float  # turns of it
    host: Force | None = field(compare=False)


def passages(plan: Plan, town: Force, spare: int) -> list[Passage]:
    rules, supply = plan.rules, plan.rules.campaign.supply
    here = [f for f in plan.at(town.place) if f.companies or not (f.heads or f.is_empty)]
    hosts = {gait_of(plan, f) or _idle_gait(plan, f): f for f in sorted(here, key=soldiers_in)}
    stock = sum(force.items.get(FOOD, 0) for force in (town, *here)) + 200 * bool(town.market)
    food = (
        min(supply.pack_turns, stock / spare / supply.ration) if supply and supply.ration else inf
    )
    found = [Passage(WALK, spare, STRIDE, food, hosts.get(WALK))]
    if food < SORTIE:  # fewer can go further
        found.append(Passage(WALK, int(spare * food / SORTIE), STRIDE, SORTIE, hosts.get(WALK)))
    afoot = [c for force in (town, *here) for c in force.companies if not c.mount]
    if (ship := _ship(plan)) and plan.is_port(town):
        hull, fleet = rules.items[ship], hosts.get(SAIL)
        ships = town.items.get(ship, 0) + affordable(plan, town, price_of(plan, ship), 3)
        if fleet:
            ships += sum(
                hold.get(ship, 0)
                for hold in (fleet.items, *(s.ships for s in fleet.slots.values()))
            )
        if aboard := min(spare, _shiploads(afoot, ships, hull.berths)):
            holds = hull.cargo * -(-aboard // hull.berths) / aboard / _ration_weight(plan)
            fed = min(food * spare / aboard, holds, supply.pack_turns if supply else inf)
            found.append(Passage(SAIL, aboard, int(100 * hull.speed), fed, fleet))
    for wings in flying_mounts(plan)[-1:] if afoot else ():
        each = max(_weight(plan, company) for company in afoot) + _ration_weight(plan) * 2
        have = sum(force.items.get(wings, 0) for force in (town, hosts.get(FLY)) if force)
        more = affordable(plan, town, price_of(plan, wings), spare)
        lifted = min(spare, int((have + more) * _net_lift(plan, wings) // each))
        points = int(100 * rules.movement.flight_points)
        found.append(Passage(FLY, lifted, points, min(food, 2 if supply else inf), hosts.get(FLY)))
    return found


def lay_keel(plan: Plan, town: Force, soldiers: int) -> None:
    """A port builds a ship, if it lacks the berths for so many."""
    if (ship := _ship(plan)) and plan.is_port(town):
        afloat = sum(ships_of(f, plan.rules).get(ship, 0) for f in (town, *plan.at(town.place)))
        if (afloat - 1) * plan.rules.items[ship].berths < soldiers:
            obtain(plan, town, ship, town.items.get(ship, 0) + 1)


def quality(plan: Plan, town: Force) -> float:
    """The worth of each of the soldiers at a town."""
    here = [company for force in (town, *plan.at(town.place)) for company in force.companies]
    return worth(here) / max(1, sum(company.count for company in here))


def board(plan: Plan, town: Force, way: Passage, turns: float, haul: int = 0) -> Force | None:
    """The force that is ready to make that passage, if one can be."""
    host = way.host or new_force(plan, town, "Host", _ship(plan) if way.gait == SAIL else None)
    if host:
        _embark(plan, town, host, way, int(turns), haul)
    return host if host and points_of(plan, host, way.gait) else None


def _embark(plan: Plan, town: Force, host: Force, way: Passage, turns: int, haul: int) -> None:
    """Gives the host the passage's soldiers if there is room, food, and wagons for a haul."""
    others = [f for f in plan.at(town.place) if f is not host and f.companies]
    _shift(plan, town, host, town, WALK, soldiers_in(host) - way.soldiers)
    for source in (*others, town):
        fits = soldiers_in(host) + soldiers_in(source) <= way.soldiers
        afoot = source.kind == "legion" and way.gait == WALK == gait_of(plan, source)
        if not (afoot and fits and plan.order("MERGE", plan.name(source), plan.name(host))):
            _shift(plan, town, source, host, way.gait, way.soldiers - soldiers_in(host))
    if not (eats := food_needed(host, plan.rules)):
        return
    for source in others:
        plan.give(source, town, food=source.items.get(FOOD, 0) * (not source.companies))
    wanted = eats * (turns + (MARGIN if way.gait == WALK else 1)) - host.items.get(FOOD, 0)
    stock_up(
        plan,
        town,
        {FOOD: min(wanted + food_needed(town, plan.rules), town.items.get(FOOD, 0) + 200)},
    )
    wanted = min(wanted, town.items.get(FOOD, 0)) * plan.rules.items[FOOD].weight
    burden = weigh(host, plan.rules)
    if way.gait == WALK and (wagon := best(plan, "wagon", lambda item: item.carry)):
        lack = burden.ground_load + max(wanted, haul) - burden.carry
        plan.give(
            town,
            host,
            **{wagon: obtain(plan, town, wagon, -(-lack // plan.rules.items[wagon].carry))},
        )
    elif way.gait == FLY:
        _find_wings(plan, town, host, wanted)


def _shift(plan: Plan, town: Force, giver: Force, taker: Force, gait: Gait, most: int) -> None:
    manned = [(number, slot.soldiers) for number, slot in giver.slots.items() if slot.soldiers]
    for number, company in sorted(manned, key=lambda each: (-each[1].count, each[0])):
        berth = slot_for(taker, company) if most > 0 else None
        if not berth or (gait != WALK and company.mount):
            continue
        count = min(most, company.count)
        if gait == SAIL:
            count = min(count, _find_berths(plan, town, taker, berth, count))
        elif gait == FLY:
            each = _weight(plan, company)
            count = min(count, _find_wings(plan, town, taker, each * count) // each)
        if count > 0:
            slots = f"{plan.name(giver)}/{number}", f"{plan.name(taker)}/{berth}"
            most -= count * plan.order("ASSIGN", *slots, count)


def _find_berths(plan: Plan, town: Force, fleet: Force, number: int, wanted: int) -> int:
    """Puts ships into that slot: idle ones first, then new ones. Gives its free berths."""
    ship, name = _ship(plan), plan.name(fleet)
    assert ship
    each = plan.rules.items[ship].berths

    def free(slot: Slot) -> int:
        return berths(slot, plan.rules) - (slot.soldiers.count if slot.soldiers else 0)

    def lacking() -> int:
        return max(0, (wanted - free(fleet.slot(number)) - SHIPLOAD) // each + 1)

    for other, slot in sorted(fleet.slots.items()):
        spare = min(lacking(), slot.ships.get(ship, 0), free(slot) // each)
        if other != number and spare > 0:
            plan.order("GIVE", f"{name}/{other}", number, ship, spare)
    if more := obtain(plan, town, ship, lacking() - fleet.items.get(ship, 0)):
        plan.order("GIVE", town.id, name, FOOD, 0, ship, more)
    if ships := min(lacking(), fleet.items.get(ship, 0)):
        plan.order("GIVE", name, number, ship, ships)
    return free(fleet.slot(number))


def _find_wings(plan: Plan, town: Force, legion: Force, weight: int) -> int:
    """Buys wings for so much more weight. Gives the lift that the legion then has to spare."""
    wings, burden = flying_mounts(plan)[-1], weigh(legion, plan.rules)
    spare, lift = burden.lift - burden.air_load, plan.rules.items[wings].carry
    count = obtain(plan, town, wings, -((spare - weight) // lift))
    plan.give(town, legion, **{wings: count})
    return spare + count * lift


def _idle_gait(plan: Plan, force: Force) -> Gait:
    """Of a force that waits for soldiers."""
    burden = weigh(force, plan.rules)
    return SAIL if force.kind == "fleet" else FLY if burden.lift > burden.air_load else WALK


def _ship(plan: Plan) -> str | None:
    return best(plan, "ship", lambda item: item.berths)


def _shiploads(companies: list[Soldiers], ships: int, berths: int) -> int:
    """Each sort of soldier needs ships of its own."""
    sorts: dict[str, int] = {}
    for company in companies:
        sorts[company.sort] = sorts.get(company.sort, 0) + company.count
    loads = [min(berths, left) for count in sorts.values() for left in range(count, 0, -berths)]
    return sum(sorted(loads, reverse=True)[:ships])


def _ration_weight(plan: Plan) -> float:
    supply = plan.rules.campaign.supply
    return (supply and supply.ration * plan.rules.items[FOOD].weight) or 1e-9


def _net_lift(plan: Plan, wings: str) -> int:
    """What one carries besides two turns of its own food."""
    supply, items = plan.rules.campaign.supply, plan.rules.items
    return items[wings].carry - (
        2 * supply.fodder.get(wings, 0) * items[FOOD].weight if supply else 0
    )


def _weight(plan: Plan, company: Soldiers) -> int:
    items = plan.rules.items
    return max(1, plan.rules.races[company.race].weight + sum(items[k].weight for k in company.kit))
