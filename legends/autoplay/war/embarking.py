"""Finds an army its soldiers, and its wagons or ships."""

from collections import Counter
from math import ceil, inf
from typing import NamedTuple

from msgspec.structs import replace

from legends.autoplay.outfit import (
    affordable,
    best,
    new_force,
    obtain,
    price_of,
    stock_up,
)
from legends.autoplay.plan import Plan
from legends.autoplay.towns import garrison, slot_for
from legends.autoplay.travel import FLY, SAIL, WALK, gait_of, points_of
from legends.autoplay.war.worth import by_sort, worth
from legends.engine.economy.camps import food_needed, room_for, soldiers_in
from legends.engine.economy.unrest import garrison_needed
from legends.engine.movement.steps import Gait
from legends.engine.movement.weight import berths, weigh
from legends.world.character import Character
from legends.world.crews import ships_of
from legends.world.force import Force, Slot, Soldiers
from legends.world.rules.campaign import FOOD

SHIPLOAD = 20  # fewer soldiers than this are not worth another ship
MARGIN = 2  # turns of food that a march takes beyond its length, for a siege or the way home
SORTIE = 3.0  # turns of food
STRIDE = 20  # points: about what soldiers march in a turn
AIRLIFT = 2  # turns of food that riders take when they carry others
BOUGHT = 200  # food that a town may buy for those who set out


class Passage(NamedTuple):
    """A way of travel that a town can give, as it is reckoned before any line is written."""

    gait: Gait
    troops: list[Soldiers]
    points: int
    food: float  # turns of it
    host: Force | None

    @property
    def soldiers(self) -> int:
        return sum(each.count for each in self.troops)

    @property
    def might(self) -> float:
        return worth(self.troops)

    def cut_to(self, might: float, soldiers: int = 0) -> "Passage":
        """With no more than it takes to have both."""
        if self.gait.flying:  # the riders lift the rest
            share = min(1, max(might / self.might, soldiers / self.soldiers))
            troops = [replace(each, count=ceil(each.count * share)) for each in self.troops]
            return self._replace(troops=troops)
        while worth(first(self.troops, soldiers)) < might and soldiers < self.soldiers:
            soldiers += SHIPLOAD // 4
        return self._replace(troops=first(self.troops, soldiers))


def flies(plan: Plan, company: Soldiers) -> bool:
    return bool(company.mount and plan.rules.items[company.mount].flies)


def eaten_by(plan: Plan, troops: list[Soldiers]) -> int:
    """In a turn."""
    if not (supply := plan.rules.campaign.supply):
        return 0
    return sum(c.count * (supply.ration + supply.fodder.get(c.mount or "", 0)) for c in troops)


def foot_at(plan: Plan, town: Force) -> int:
    """The soldiers there who do not fly, of whom its garrison is made."""
    return sum(each.count for each in _troops_at(plan, town) if not flies(plan, each))


def _troops_at(plan: Plan, town: Force) -> list[Soldiers]:
    """The best first."""
    here = by_sort(each for force in (town, *plan.at(town.place)) for each in force.companies)
    return sorted(here, key=lambda each: (-worth([each]) / each.count, -each.count))


def first(troops: list[Soldiers], most: int) -> list[Soldiers]:
    found = []
    for each in troops:
        if (count := min(most, each.count)) > 0:
            found.append(replace(each, count=count))
            most -= count
    return found


def spare_at(plan: Plan, town: Force) -> int:
    return foot_at(plan, town) - garrison(plan, town)


def passages(plan: Plan, town: Force, spare: int) -> list[Passage]:
    """For so many of its foot, and for its riders. It sends none with a foe at hand."""
    rules, troops = plan.rules, _troops_at(plan, town)
    if not plan.style.spends or plan.threat(town.place) > worth(troops) / 2:
        return []
    foot = [each for each in troops if not flies(plan, each)]
    riders = [each for each in troops if flies(plan, each)]
    # A restless town revolts only in the second turn without its garrison.
    lack = max(0, garrison_needed(town, rules) - foot_at(plan, town)) * town.unruly
    riders = first(riders, sum(each.count for each in riders) - lack)
    here = [f for f in plan.at(town.place) if f.companies or not (f.heads or f.is_empty)]
    hosts = {gait_of(plan, f) or _idle_gait(plan, f): f for f in sorted(here, key=soldiers_in)}
    stock = sum(force.items.get(FOOD, 0) for force in (town, *here)) + BOUGHT * bool(town.market)
    found = []

    def offer(gait: Gait, party: list[Soldiers], points: float, room: float = inf) -> None:
        if party:
            supply, eats = rules.campaign.supply, eaten_by(plan, party)
            carried = min(stock, room / max(1, rules.items[FOOD].weight))
            food = min(supply.pack_turns, carried / eats) if supply and eats else inf
            found.append(Passage(gait, party, int(100 * points), food, hosts.get(gait)))

    bonus = max((_stride_of(plan, each) for each in plan.crew(town)), default=0)
    offer(WALK, first(foot, spare), STRIDE + bonus)
    if found and found[0].food < SORTIE:  # fewer can go further
        offer(WALK, first(foot, int(spare * found[0].food / SORTIE)), STRIDE + bonus)
    afoot = [each for each in foot if not each.mount]
    if spare > 0 and (ship := _ship(plan)) and plan.is_port(town):
        hull, fleet = rules.items[ship], hosts.get(SAIL)
        ships = town.items.get(ship, 0) + affordable(plan, town, price_of(plan, ship), 3)
        ships += ships_of(fleet, rules).get(ship, 0) if fleet else 0
        loads = _shiploads(afoot, spare, hull.berths)[:ships]
        offer(SAIL, by_sort(loads), float(hull.speed) + bonus, hull.cargo * len(loads))
    if riders:
        points = float(rules.movement.flight_points)
        lift = sum(c.count * (rules.items[c.mount or ""].carry - _weight(plan, c)) for c in riders)
        offer(FLY, riders, points, lift)
        rations = AIRLIFT * rules.items[FOOD].weight
        each = max((_weight(plan, c) for c in afoot), default=0)
        each += rations * eaten_by(plan, first(afoot, 1))
        lifted = (lift - rations * eaten_by(plan, riders)) // max(1, each)
        if carried := first(afoot, min(spare, lifted)):
            offer(
                FLY,
                riders + carried,
                points,
                lift - sum(c.count * _weight(plan, c) for c in carried),
            )
    return found


def lay_keel(plan: Plan, town: Force, soldiers: int) -> None:
    """A port builds a ship, if it lacks the berths for so many."""
    if (ship := _ship(plan)) and plan.is_port(town):
        afloat = sum(ships_of(f, plan.rules).get(ship, 0) for f in (town, *plan.at(town.place)))
        if (afloat - 1) * plan.rules.items[ship].berths < soldiers:
            obtain(plan, town, ship, town.items.get(ship, 0) + 1)


def board(plan: Plan, town: Force, way: Passage, turns: float, haul: int = 0) -> Force | None:
    """The force that is ready to make that passage, if one can be."""
    host = way.host or new_force(plan, town, "Host", _ship(plan) if way.gait == SAIL else None)
    if host:
        guides = [each for each in plan.crew(town) if _stride_of(plan, each)]
        if guides and not way.gait.flying and not plan.crew(host):
            guide = max(guides, key=lambda each: _stride_of(plan, each))
            plan.order("JOIN", town.id, plan.name(host), guide.id)
        _embark(plan, town, host, way, int(turns), haul)
    return host if host and points_of(plan, host, way.gait) else None


def _embark(plan: Plan, town: Force, host: Force, way: Passage, turns: int, haul: int) -> None:
    """Gives the host the passage's soldiers, food, and wagons for a haul."""
    others = [f for f in plan.at(town.place) if f is not host and f.companies]
    aboard = Counter({each.sort: each.count for each in by_sort(host.companies)})
    troops = Counter({each.sort: each.count for each in way.troops})
    _shift(plan, town, host, town, aboard - troops)
    lacking = troops - aboard
    for source in (*others, town):
        _shift(plan, town, source, host, lacking)
    if not (eats := food_needed(host, plan.rules)):
        return
    for source in others:
        plan.give(source, town, food=source.items.get(FOOD, 0) * (not source.companies))
    wanted = eats * (turns + (MARGIN if way.gait == WALK else 1)) - host.items.get(FOOD, 0)
    stock_up(
        plan,
        town,
        {FOOD: min(wanted + food_needed(town, plan.rules), town.items.get(FOOD, 0) + BOUGHT)},
    )
    wanted = min(wanted, town.items.get(FOOD, 0))
    burden = weigh(host, plan.rules)
    if way.gait == WALK and (wagon := best(plan, "wagon", lambda item: item.carry)):
        lack = burden.ground_load + max(wanted * plan.rules.items[FOOD].weight, haul) - burden.carry
        plan.give(
            town,
            host,
            **{wagon: obtain(plan, town, wagon, -(-lack // plan.rules.items[wagon].carry))},
        )
    # Packs would fill themselves, but those of the first army might empty the town.
    room = room_for(host, FOOD, plan.rules, flying=way.gait.flying)
    plan.give(town, host, food=wanted if room is None else min(wanted, room))


def _shift(plan: Plan, town: Force, giver: Force, taker: Force, wanted: Counter[str]) -> None:
    """Moves so many of each sort, and takes them off what is wanted."""
    for number, slot in sorted(giver.slots.items()):
        company = slot.soldiers
        if company and wanted[company.sort] > 0 and (berth := slot_for(taker, company)):
            count = min(wanted[company.sort], company.count)
            if taker.kind == "fleet":
                count = min(count, _find_berths(plan, town, taker, berth, count))
            slots = f"{plan.name(giver)}/{number}", f"{plan.name(taker)}/{berth}"
            if count > 0 and plan.order("ASSIGN", *slots, count):
                wanted[company.sort] -= count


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


def _idle_gait(plan: Plan, force: Force) -> Gait:
    """Of a force that waits for soldiers."""
    burden = weigh(force, plan.rules)
    return SAIL if force.kind == "fleet" else FLY if burden.lift > burden.air_load else WALK


def _ship(plan: Plan) -> str | None:
    return best(plan, "ship", lambda item: item.berths)


def _shiploads(troops: list[Soldiers], most: int, berths: int) -> list[Soldiers]:
    """Each sort of soldier needs ships of its own. The mightiest loads come first."""
    loads = [
        replace(each, count=min(berths, left, most))
        for each in troops
        for left in range(each.count, 0, -berths)
    ]
    loads = first(sorted(loads, key=lambda each: -worth([each])), most)
    return [each for each in loads if each.count >= SHIPLOAD]


def _stride_of(plan: Plan, character: Character) -> float:
    """The points that a ranger or thief adds to a march."""
    bonuses = plan.rules.movement.skill_bonus.items()
    return max((float(n) for skill, n in bonuses if character.skills.get(skill)), default=0)


def _weight(plan: Plan, company: Soldiers) -> int:
    """Of one, without his mount."""
    kit = (plan.rules.items[item].weight for item in (company.weapon, company.armour) if item)
    return plan.rules.races[company.race].weight + sum(kit)
