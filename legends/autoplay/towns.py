"""A town's housekeeping: healing, walls, and food for those who stay."""

from legends.autoplay.outfit import best, stock_up
from legends.autoplay.plan import Plan, crowns
from legends.engine.economy.camps import food_needed, soldiers_in
from legends.engine.economy.harvest import crop_of
from legends.engine.economy.unrest import garrison_needed
from legends.world.force import SLOTS, Force, Soldiers
from legends.world.rules.campaign import FOOD, LOT, Price

RICH = 700  # crowns, with which a town builds higher walls than its style does
STORE = 4  # times what a market takes in a turn: a town sells what it has beyond that
CHEAP = 4  # but not for less than the middle price divided by this


def manage_town(plan: Plan, town: Force) -> None:
    for force in (town, *plan.at(town.place)):
        for character in plan.crew(force):
            if character.injuries:
                plan.order("HEAL", character.id)
    if unguarded(plan, town):
        return  # its crowns go on recruits
    if plan.threat(town.place):
        _fortify(plan, town, 1)
    elif town.id not in plan.saving and garrison(plan, town) <= 2 * plan.soldiers_at(town.place):
        _fortify(plan, town, plan.style.spends and crowns(town) >= RICH)
    if plan.style.spends and town.id not in plan.saving:
        _sell_surplus(plan, town)


def _sell_surplus(plan: Plan, town: Force) -> None:
    if plan.threat(town.place) or not (markets := plan.rules.campaign.markets):
        return
    for quote in town.market:
        ware = markets.wares[quote.item]
        spare = town.items.get(quote.item, 0) - STORE * ware.depth
        if 2 * spare >= ware.depth and quote.bid * CHEAP >= ware.price:
            plan.order("SELL", town.id, quote.item, min(spare, ware.depth))


def _fortify(plan: Plan, town: Force, extra: int) -> None:
    """Walls rise with the years, so that they do not beggar a young realm."""
    walls, courses = (
        plan.rules.battle.walls,
        min(plan.style.walls, 1 + plan.world.turn // 6) + extra,
    )
    low = walls and town.walls < min(walls.most, courses) and not town.besieged
    if not (walls and low) or _waits_for(plan, town, walls.cost):
        return
    if stock_up(plan, town, walls.cost):
        plan.order("FORTIFY", town.id)


def _waits_for(plan: Plan, town: Force, cost: Price) -> bool:
    """What a merchant buys comes off its profit, so a quiet walled town builds from its stores."""
    is_thrifty = plan.style.merchants and town.walls and not plan.threat(town.place)
    return bool(is_thrifty) and any(town.items.get(item, 0) < n for item, n in cost.items())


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
    if plan.style.neutrals and plan.world.turn <= plan.rules.campaign.peace_turns + 2:
        usual //= 3  # the rest race for neutral towns, as everyone else's do
    needed = garrison_needed(town, plan.rules)
    return max(usual, needed + bool(needed) * 2, min(plan.threat(town.place), 3 * usual))


def unguarded(plan: Plan, town: Force) -> int:
    """The soldiers that a restless town lacks."""
    return max(0, garrison_needed(town, plan.rules) - plan.soldiers_at(town.place))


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
        if lack > 0 and slot.soldiers and not (slot.soldiers.mount or town.besieged):
            count = min(lack, slot.soldiers.count)
            lack -= count * plan.order("DISBAND", f"{town.id}/{number}", count)


def slot_for(force: Force, company: Soldiers) -> int | None:
    """The slot that holds their like; or else an empty one, with ships if there is such."""
    slots = [(number, force.slot(number)) for number in SLOTS]
    alike = [n for n, slot in slots if slot.soldiers and slot.soldiers.sort == company.sort]
    empty = sorted((not slot.ships, n) for n, slot in slots if not slot.soldiers)
    return alike[0] if alike else empty[0][1] if empty else None
