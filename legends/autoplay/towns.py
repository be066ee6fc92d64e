"""A town's housekeeping: healing, walls, recruits, and food for those who stay."""

from msgspec.structs import replace

from legends.autoplay.levels import Kit
from legends.autoplay.outfit import affordable, best, commonest_race, obtain, price_of, stock_up
from legends.autoplay.plan import Plan, crowns
from legends.autoplay.war.odds import worth
from legends.engine.economy.camps import food_needed, pay_needed, soldiers_in
from legends.engine.economy.harvest import crop_of
from legends.engine.economy.unrest import garrison_needed, levy
from legends.world.force import SLOTS, Force, Soldiers
from legends.world.rules.campaign import CROWNS, FOOD, LOT, Price
from legends.world.stacks import total_of

TOWNSFOLK = 500  # are never called up, for they pay for the rest
LEVY = 8  # per cent of a town's people, at most, in one turn
SQUAD = 18  # fewer recruits are not worth a line, unless they are needed at once
NUMBERS = 0.6  # the power to which they count: few good soldiers eat less than many poor
RUSH = 7  # the turns of the race for neutral towns, after which they count for half as much
ALIKE = 1.1  # what recruits gain by joining a company, and not making another
STORED_TURNS = 3  # turns of food that a town keeps in hand for its soldiers


def manage_town(plan: Plan, town: Force) -> None:
    for force in (town, *plan.at(town.place)):
        for character in plan.crew(force):
            if character.injuries:
                plan.order("HEAL", character.id)
    if threat := plan.threat(town.place):
        _fortify(plan, town, 1)
    short = garrison(plan, town) - plan.soldiers_at(town.place)
    if short > 0 and (threat or town.unruly):
        _recruit(plan, town, max(short, SQUAD), least=1 if town.unruly else SQUAD // 2)
    elif short >= SQUAD // 2:
        _recruit(plan, town, max(short, SQUAD, _room_in_the_ranks(plan)), least=SQUAD // 2)
    if town.id in plan.saving and not threat:
        return
    if not threat:
        _fortify(plan, town, 0)
    if short < SQUAD // 2:
        _recruit(plan, town, _room_in_the_ranks(plan), least=SQUAD)


def _fortify(plan: Plan, town: Force, extra: int) -> None:
    """Walls rise with the years, so that they do not beggar a young realm."""
    walls, courses = (
        plan.rules.battle.walls,
        min(plan.style.walls, 1 + plan.world.turn // 6) + extra,
    )
    low = walls and town.walls < min(walls.most, courses) and not town.besieged
    if walls and low and stock_up(plan, town, walls.cost):
        plan.order("FORTIFY", town.id)


def unload(plan: Plan) -> None:
    """Soldiers who come home hand in their plunder, which the town sells. Fleets there join up."""
    rules, cargo = plan.rules, best(plan, "ship", lambda item: item.cargo)
    for town in plan.towns if rules.plunder and plan.style.spends else ():
        for force in (force for force in plan.at(town.place) if force.companies):
            loot = {
                item: count
                for item, count in force.items.items()
                if item != FOOD and (item == cargo or rules.items[item].kind == "goods")
            }
            if loot:  # a line that starts with a ship would name a slot
                words = (word for each in loot.items() for word in each)
                plan.order("GIVE", plan.name(force), town.id, FOOD, 0, *words)
        fleets = [force for force in plan.at(town.place) if force.kind == "fleet"]
        for fleet in fleets[1:]:
            if plan.order("MERGE", plan.name(fleet), plan.name(fleets[0])):
                plan.sent.add(fleet.id)
        useful = {FOOD, *(item for price in rules.campaign.recipes.values() for item in price)}
        for quote in town.market:
            if quote.item in town.items and quote.item not in useful:
                plan.order("SELL", town.id, quote.item, "all")


def garrison(plan: Plan, town: Force) -> int:
    """The soldiers who must stay: more while a foe is in sight."""
    usual = town.people * plan.style.garrison // 100
    needed = garrison_needed(town, plan.rules)
    return max(usual, needed + bool(needed) * 2, min(plan.threat(town.place), 3 * usual))


def crop(plan: Plan, town: Force) -> Price:
    return crop_of(town, plan.rules.terrain_names[plan.atlas[town.place].terrain], plan.rules)


def provide(plan: Plan, town: Force) -> None:
    """Buys food for those who stay. Soldiers who cannot be fed or paid go back to the plough."""
    if not plan.rules.campaign.supply:
        return
    here = [force for force in plan.forces if force.place == town.place]
    staying = [force for force in here if force.id not in plan.leaving]
    eats = sum(food_needed(force, plan.rules) + force.hunger for force in staying)
    stock = sum(force.items.get(FOOD, 0) for force in staying)
    packing = any(food_needed(force, plan.rules) for force in here if force.id in plan.leaving)
    if packing:  # their packs may take all but a turn's food
        stock -= max(0, town.items.get(FOOD, 0) - food_needed(town, plan.rules))
    lack = eats - crop(plan, town).get(FOOD, 0) - stock
    ask = next((quote.ask for quote in town.market if quote.item == FOOD), 0)
    if lack > 0 and ask and (markets := plan.rules.campaign.markets):
        hungriest = max(staying, key=lambda force: food_needed(force, plan.rules))
        buyer = hungriest if packing else town
        before = buyer.items.get(FOOD, 0)
        most = min(crowns(town) * LOT // ask, markets.wares[FOOD].depth)
        plan.order("BUY", plan.name(buyer), FOOD, max(1, min(lack + eats // 2, most)))
        lack -= buyer.items.get(FOOD, 0) - before
    if any(force.arrears for force in staying):
        lack = max(lack, sum(map(soldiers_in, staying)) // 4)
    lack = min(lack, plan.soldiers_at(town.place) - garrison_needed(town, plan.rules))
    for number, slot in sorted(town.slots.items()):
        if lack > 0 and slot.soldiers and not town.besieged:
            count = min(lack, slot.soldiers.count)
            lack -= count * plan.order("DISBAND", f"{town.id}/{number}", count)


def slot_for(force: Force, company: Soldiers) -> int | None:
    """The slot that holds their like; or else an empty one, with ships if there is such."""
    slots = [(number, force.slot(number)) for number in SLOTS]
    alike = [n for n, slot in slots if slot.soldiers and slot.soldiers.sort == company.sort]
    empty = sorted((not slot.ships, n) for n, slot in slots if not slot.soldiers)
    return alike[0] if alike else empty[0][1] if empty else None


def _room_in_the_ranks(plan: Plan) -> int:
    """How many more the realm can feed and pay, within the style's share."""
    rules, supply = plan.rules, plan.rules.campaign.supply
    share = plan.style.army * plan.style.level.army // 100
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
    race, rules, allowed = commonest_race(town), plan.rules, levy(town, plan.rules)
    most = min(wanted, town.people - TOWNSFOLK, town.people * LEVY // 100, town.population[race])
    if allowed is not None:
        most = min(most, allowed - plan.turn.levied[town.id])
    if rules.campaign.supply:
        here = sum(food_needed(force, rules) for force in (town, *plan.at(town.place)))
        most = min(
            most, crop(plan, town).get(FOOD, 0) + town.items.get(FOOD, 0) // STORED_TURNS - here
        )
    if most < least:
        return
    bills = {kit: _bill(plan, kit) for kit in _kits(plan)}
    counts = {kit: affordable(plan, town, bill, most) for kit, bill in bills.items()}
    if is_thrifty := plan.style.merchants and not (plan.threat(town.place) or town.unruly):
        # What it pays at a market comes off its profit.
        counts = {kit: min(count, _in_store(town, bills[kit])) for kit, count in counts.items()}
    sorts = {company.sort for company in town.companies}

    def merit(kit: Kit) -> float:
        recruits = Soldiers(race, counts[kit], *kit)
        each = worth([replace(recruits, count=1)]) * (ALIKE if recruits.sort in sorts else 1)
        return float(each * recruits.count**numbers)

    def is_enough(kit: Kit) -> bool:
        return counts[kit] * max(1, worth([Soldiers(race, 1, *kit)])) >= least

    is_pressed = plan.threat(town.place) or plan.world.turn < RUSH
    numbers = 1 if is_thrifty else NUMBERS if is_pressed else NUMBERS / 2
    kit = max(counts, key=lambda kit: (is_enough(kit), merit(kit)))
    count, slot = counts[kit], slot_for(town, Soldiers(race, 0, *kit))
    if not is_enough(kit) or not slot or not stock_up(plan, town, bills[kit], count):
        return
    if rules.campaign.shortcuts:
        plan.order("RAISE", town.id, race, count, *kit)
    elif count := min([count, *(obtain(plan, town, item, count) for item in kit)]):
        plan.order("RECRUIT", f"{town.id}/{slot}", race, count, *kit)


def _in_store(town: Force, price: Price) -> int:
    return min((town.items.get(item, 0) // each for item, each in price.items() if each), default=0)


def _kits(plan: Plan) -> list[Kit]:
    """Under rules that have none of the usual kit: any weapon on offer, or else none."""
    recipes = plan.rules.campaign.recipes
    usual = [kit for kit in plan.style.level.kits if all(item in recipes for item in kit)]
    return usual or [(n,) for n in recipes if plan.rules.items[n].kind == "weapon"] or [()]


def _bill(plan: Plan, kit: tuple[str, ...]) -> Price:
    return total_of([plan.rules.campaign.costs.soldier, *(price_of(plan, item) for item in kit)])
