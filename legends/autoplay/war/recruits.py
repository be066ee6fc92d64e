"""Recruits: a garrison first, and then the riders and foot that the realm can feed and pay."""

from msgspec.structs import replace

from legends.autoplay.levels import Kit
from legends.autoplay.outfit import (
    affordable,
    commonest_race,
    flying_mounts,
    obtain,
    price_of,
    stock_up,
)
from legends.autoplay.plan import Plan, crowns
from legends.autoplay.towns import crop, slot_for, unguarded
from legends.autoplay.war.embarking import eaten_by, flies, spare_at
from legends.autoplay.war.worth import worth
from legends.engine.economy.camps import food_needed, pay_needed, soldiers_in
from legends.engine.economy.unrest import levy
from legends.world.force import Force, Soldiers
from legends.world.rules.campaign import CROWNS, FOOD, Price
from legends.world.stacks import total_of

TOWNSFOLK = 280  # are never called up, for they pay for the rest
LEVY = 8  # per cent of a town's people, at most, in one turn
SQUAD = 18  # fewer recruits are not worth a line, unless they are needed at once
NUMBERS = 0.6  # the power to which they count: few good soldiers eat less than many poor
RUSH = 4  # the turns of the race for neutral towns, in which numbers count in full
RUSHED = 85  # per cent of the food that any style gives its soldiers for that race
ALIKE = 1.1  # what recruits gain by joining a company, and not making another
STORED_TURNS = 3  # turns of food that a town keeps in hand for its soldiers
WINGS = 25  # per cent more of the food goes to the riders of a style that flies
IDLE = 800  # crowns: a town with so many puts them into riders, and feeds those from the stores
DRAWN = 10  # turns that the realm's stores must last them
PURSE = 150  # crowns that riders leave for merchants and adventurers


def recruit(plan: Plan, town: Force) -> None:
    threat, short = plan.threat(town.place), -spare_at(plan, town)
    if short > 0 and (threat or town.restless):
        _recruit(plan, town, max(short, SQUAD), least=1 if town.restless else SQUAD // 2)
    elif short >= SQUAD // 2:
        _recruit(plan, town, max(short, SQUAD), least=SQUAD // 2)
    if town.id in plan.saving and not threat:
        return
    if not threat and (riders := _room_for_riders(plan, town)):
        _raise_riders(plan, town, riders)
    else:
        _recruit(plan, town, _room_in_the_ranks(plan), least=SQUAD)


def _room_for_riders(plan: Plan, town: Force) -> Soldiers | None:
    """As many more as the level's share of the food allows, once the race for neutrals is run."""
    style, wings = plan.style, flying_mounts(plan)
    needs_them = style.spends and (style.rivals or style.privateers or plan.memory.leaders)
    if not (wings and town.population and needs_them and style.level.riders):
        return None
    if plan.world.turn < RUSH:
        return None
    one = Soldiers(commonest_race(town), 1, *_rider_kit(plan), wings[-1])
    riders = [each for force in plan.forces for each in force.companies if flies(plan, each)]
    is_rich = crowns(town) >= IDLE and not style.merchants  # whose crowns are at work
    share = style.level.riders + WINGS * style.flies + 2 * WINGS * is_rich
    if each := eaten_by(plan, [one]):
        food = sum(crop(plan, home).get(FOOD, 0) for home in plan.towns)
        spare = food - sum(food_needed(force, plan.rules) for force in plan.forces)
        spare += is_rich * sum(home.items.get(FOOD, 0) for home in plan.towns) // DRAWN
        room = min(spare, food * share // 100 - eaten_by(plan, riders)) // each
    else:
        people = sum(home.people for home in plan.towns)
        room = people * share // 2000 - sum(company.count for company in riders)
    return replace(one, count=room) if room > 1 else None


def _rider_kit(plan: Plan) -> tuple[str | None, str | None]:
    """The lightest with the best weapon, since most blows fall on the beast."""
    kits = _kits(plan)
    kit = [kit for kit in kits if kit[:1] == kits[0][:1]][-1]
    return next(iter(kit), None), next(iter(kit[1:]), None)


def _raise_riders(plan: Plan, town: Force, wanted: Soldiers) -> None:
    kit, style = tuple(wanted.kit), plan.style
    bill, most = _bill(plan, kit), min(wanted.count, _called_up(plan, town, wanted.race))
    eats = _eaten_at(plan, town) - crop(plan, town).get(FOOD, 0)
    food = town.items.get(FOOD, 0) - max(0, STORED_TURNS * eats)
    if style.merchants or eats > 0:  # it buys no food for them
        most = min(most, food // max(1, bill.get(FOOD, 0)))
    purse = crowns(town) - PURSE * bool(style.merchants or style.band)
    most = min(most, purse // max(1, bill.get(CROWNS, 0)))
    if count := affordable(plan, town, bill, most):
        _enlist(plan, town, replace(wanted, count=count))


def _eaten_at(plan: Plan, town: Force) -> int:
    return sum(food_needed(force, plan.rules) for force in (town, *plan.at(town.place)))


def _called_up(plan: Plan, town: Force, race: str) -> int:
    """The most who may still enlist in this turn."""
    allowed = levy(town, plan.rules)
    most = min(town.people - TOWNSFOLK, town.people * LEVY // 100, town.population[race])
    return most if allowed is None else min(most, allowed - plan.turn.levied[town.id])


def _enlist(plan: Plan, town: Force, recruits: Soldiers) -> None:
    race, count, kit, slot = recruits.race, recruits.count, recruits.kit, slot_for(town, recruits)
    if not slot or not stock_up(plan, town, _bill(plan, tuple(kit)), count):
        return
    if plan.rules.campaign.shortcuts:
        plan.order("RAISE", town.id, race, count, *kit)
    elif count := min([count, *(obtain(plan, town, item, count) for item in kit)]):
        plan.order("RECRUIT", f"{town.id}/{slot}", race, count, *kit)


def _room_in_the_ranks(plan: Plan) -> int:
    """How many more the realm can feed and pay, within the style's share."""
    rules, supply = plan.rules, plan.rules.campaign.supply
    share = plan.style.army
    if plan.style.neutrals and plan.world.turn < RUSH:
        share = max(share, RUSHED)
    share = share * plan.style.level.army // 100
    if not (supply and supply.ration):
        people = sum(town.people for town in plan.towns)
        return people * share // 200 - sum(map(soldiers_in, plan.forces))
    income = total_of(crop(plan, town) for town in plan.towns)
    food = income.get(FOOD, 0) * share // 100
    food -= sum(food_needed(force, rules) for force in plan.forces)
    pay = income.get(CROWNS, 0) * 2 // 3 - sum(pay_needed(force, rules) for force in plan.forces)
    return min(
        food // supply.ration, pay * supply.soldiers_a_crown if supply.soldiers_a_crown else food
    )


def _recruit(plan: Plan, town: Force, wanted: int, least: int) -> None:
    if not town.population:
        return
    race = commonest_race(town)
    most = min(wanted, _called_up(plan, town, race))
    if plan.rules.campaign.supply and not town.restless:
        stock = town.items.get(FOOD, 0) // STORED_TURNS
        most = min(most, crop(plan, town).get(FOOD, 0) + stock - _eaten_at(plan, town))
    if most < least:
        return
    bills = {kit: _bill(plan, kit) for kit in _kits(plan)}
    counts = {kit: affordable(plan, town, bill, most) for kit, bill in bills.items()}
    is_pressed = plan.threat(town.place) or town.unruly or plan.world.turn < RUSH
    if is_thrifty := plan.style.merchants and not is_pressed:
        # What it pays at a market comes off its profit.
        counts = {kit: min(count, _in_store(town, bills[kit])) for kit, count in counts.items()}
    sorts = {company.sort for company in town.companies}

    def merit(kit: Kit) -> float:
        recruits = Soldiers(race, counts[kit], *kit)
        each = worth([replace(recruits, count=1)]) * (ALIKE if recruits.sort in sorts else 1)
        return float(each * recruits.count**numbers)

    def is_enough(kit: Kit) -> bool:
        return counts[kit] * max(1, worth([Soldiers(race, 1, *kit)])) >= least

    heads = unguarded(plan, town)  # against a revolt, it is these that count
    numbers = 1 if is_thrifty or plan.world.turn < RUSH else NUMBERS if is_pressed else NUMBERS / 2
    kit = max(counts, key=lambda kit: (min(heads, counts[kit]), is_enough(kit), merit(kit)))
    if is_enough(kit):
        _enlist(plan, town, Soldiers(race, counts[kit], *kit))


def _in_store(town: Force, price: Price) -> int:
    return min((town.items.get(item, 0) // each for item, each in price.items() if each), default=0)


def _kits(plan: Plan) -> list[Kit]:
    """Under rules that have none of the usual kit: any weapon on offer, or else none."""
    recipes = plan.rules.campaign.recipes
    usual = [kit for kit in plan.style.level.kits if all(item in recipes for item in kit)]
    return usual or [(n,) for n in recipes if plan.rules.items[n].kind == "weapon"] or [()]


def _bill(plan: Plan, kit: tuple[str, ...]) -> Price:
    return total_of([plan.rules.campaign.costs.soldier, *(price_of(plan, item) for item in kit)])
