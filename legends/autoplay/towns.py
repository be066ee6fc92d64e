"""A town's housekeeping: healing, scouts, kit and recruits."""

from msgspec.structs import replace

from legends.autoplay.plan import Plan, affordable, strength
from legends.autoplay.scouts import wants_scout
from legends.autoplay.travel import FLY, gait_of
from legends.autoplay.war import FOR_A_NEUTRAL
from legends.world.force import SLOTS, Force, Kind, Soldiers
from legends.world.rules.campaign import Price
from legends.world.stacks import add_all
from legends.worldgen.dice import Dice
from legends.worldgen.names import given_name

WEAPONS, ARMOUR, SCOUT_MOUNT = ("sword", "spear"), "leather", "pegasus"
TOWNSFOLK = 500  # are never called up, for they pay for the rest
LEVY = 6  # per cent of a town's people, at most, in one turn
SQUAD = 5  # fewer recruits are not worth the lines


def keep_house(plan: Plan, town: Force) -> None:
    for force in (town, *plan.at(town.place)):
        for character in plan.crew(force):
            if character.injuries:
                plan.order("HEAL", character.id)
    for force in plan.at(town.place):
        _take_in(plan, town, force)
    if wants_scout(plan):
        _send_outrider(plan, town)
    if not _saves_for_a_steward(plan, town):
        _recruit(plan, town)


def new_force(plan: Plan, town: Force, kind: Kind, title: str) -> Force | None:
    """It takes a character to form one. A town keeps its last, to form the next."""
    stewards = plan.crew(town)
    name = f"{town.name} {title} {plan.world.turn}"
    force = plan.form(stewards[-1], kind, name) if stewards else None
    if force and len(stewards) == 1:
        plan.order("JOIN", plan.name(force), town.id, stewards[0].id)
    return force


def obtain(plan: Plan, town: Force, item: str, wanted: int) -> int:
    """Builds or buys what the town lacks of so many, if it can. Gives how many it has of those."""
    campaign, lacking = plan.rules.campaign, wanted - town.items.get(item, 0)
    word, offers = (
        ("BUY", campaign.prices) if item in campaign.prices else ("BUILD", campaign.recipes)
    )
    if lacking > 0 and (count := affordable(town, offers[item], lacking)):
        plan.order(word, town.id, item, count)
    return max(0, min(wanted, town.items.get(item, 0)))


def slot_for(force: Force, company: Soldiers) -> int | None:
    """The slot that holds their like; or else an empty one, with ships if there is such."""
    slots = [(number, force.slot(number)) for number in SLOTS]
    alike = [n for n, slot in slots if slot.soldiers and slot.soldiers.sort == company.sort]
    empty = sorted((not slot.ships, n) for n, slot in slots if not slot.soldiers)
    return alike[0] if alike else empty[0][1] if empty else None


def _take_in(plan: Plan, town: Force, force: Force) -> None:
    """Characters left with no soldiers become the stewards of a town that has none."""
    crew = plan.crew(force)
    if crew and force.heads == len(crew) and not plan.crew(town) and gait_of(plan, force) != FLY:
        plan.order("JOIN", plan.name(force), town.id, *(each.id for each in crew))


def _saves_for_a_steward(plan: Plan, town: Force) -> bool:
    """Hires one when there are soldiers enough to send out."""
    hired = any(each.owner == plan.player and not each.dead for each in town.characters.values())
    if hired or strength(town) < FOR_A_NEUTRAL or not town.population:
        return False
    name = given_name(Dice(f"{town.name} {plan.world.turn}"))
    return not plan.order("HIRE", town.id, _commonest_race(town), name)


def _send_outrider(plan: Plan, town: Force) -> None:
    riders = [n for n, s in sorted(town.slots.items()) if s.soldiers and not s.soldiers.mount]
    ready = riders and plan.crew(town) and obtain(plan, town, SCOUT_MOUNT, 1)
    if ready and (scout := new_force(plan, town, "legion", "Wings")):
        plan.order("GIVE", town.id, plan.name(scout), SCOUT_MOUNT, 1)
        plan.order("ASSIGN", f"{town.id}/{riders[0]}", f"{plan.name(scout)}/1", 1)


def _recruit(plan: Plan, town: Force) -> None:
    people = sum(town.population.values())
    if people <= TOWNSFOLK:
        return
    race = _commonest_race(town)
    most = min(people - TOWNSFOLK, people * LEVY // 100, town.population[race])
    levies = [Soldiers(race, 0, weapon, ARMOUR) for weapon in WEAPONS]
    levies = [replace(each, count=_can_arm(plan, town, each, most)) for each in levies]
    # Swords, unless the town can arm twice as many with spears and needs no lumber for a ship.
    shipwright = plan.is_port(town) and levies[0].count >= SQUAD
    levy = levies[0] if shipwright or levies[1].count < 2 * levies[0].count else levies[1]
    if levy.count >= SQUAD and (slot := slot_for(town, levy)):
        count = min(obtain(plan, town, item, levy.count) for item in levy.kit)
        plan.order("RECRUIT", f"{town.id}/{slot}", race, count, *levy.kit)


def _can_arm(plan: Plan, town: Force, levy: Soldiers, most: int) -> int:
    campaign = plan.rules.campaign
    for count in range(most, 0, -1):
        bill: Price = {}
        add_all(bill, campaign.costs.soldier, count)
        for item in levy.kit:
            add_all(bill, campaign.recipes[item], max(0, count - town.items.get(item, 0)))
        if affordable(town, bill, 1):
            return count
    return 0


def _commonest_race(town: Force) -> str:
    return max(town.population, key=town.population.__getitem__)
