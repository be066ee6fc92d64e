"""Getting things: what the rules offer for each need, and making or buying it in a town."""

from bisect import bisect_left
from collections.abc import Callable

from legends.autoplay.plan import Plan, crowns, plain_name
from legends.world.character import KIT, Character
from legends.world.force import Force, Kind
from legends.world.rules.campaign import CROWNS, FOOD, LOT, Price
from legends.world.rules.rule_set import Item
from legends.worldgen.dice import Dice
from legends.worldgen.names import given_name


def price_of(plan: Plan, item: str) -> Price:
    return plan.rules.campaign.prices.get(item) or plan.rules.campaign.recipes.get(item, {})


def on_offer(plan: Plan, kind: str, merit: Callable[[Item], int]) -> list[str]:
    """What a town can make or buy of that kind, the best last. A GM's rules may have nothing."""
    items, campaign = plan.rules.items, plan.rules.campaign
    offered = [name for name in (*campaign.recipes, *campaign.prices) if items[name].kind == kind]
    return sorted((n for n in offered if merit(items[n])), key=lambda name: merit(items[name]))


def best(plan: Plan, kind: str, merit: Callable[[Item], int]) -> str | None:
    return next(reversed(on_offer(plan, kind, merit)), None)


def flying_mounts(plan: Plan) -> list[str]:
    """The mounts that fly, the strongest last."""
    return on_offer(plan, "mount", lambda item: item.carry * item.flies)


def shopping(plan: Plan, town: Force, price: Price, count: int) -> Price | None:
    """What the town must buy at its market to pay so many times over. None if it cannot pay."""
    markets, basket, bill = plan.rules.campaign.markets, {}, price.get(CROWNS, 0) * count
    for item, each in price.items():
        if item != CROWNS and (lack := each * count - town.items.get(item, 0)) > 0:
            ask = next((quote.ask for quote in town.market if quote.item == item), None)
            if not (markets and ask) or town.besieged or lack > markets.wares[item].depth:
                return None
            basket[item] = lack
            bill += -(-lack * ask // LOT)
    return basket if bill <= crowns(town) else None


def affordable(plan: Plan, town: Force, price: Price, most: int) -> int:
    counts = range(1, most + 1)
    return bisect_left(counts, True, key=lambda n: shopping(plan, town, price, n) is None)


def stock_up(plan: Plan, town: Force, price: Price, count: int = 1) -> bool:
    """Buys what the town lacks to pay so many times over. Says whether it then can."""
    basket = shopping(plan, town, price, count)
    return basket is not None and all(plan.order("BUY", town.id, *each) for each in basket.items())


def obtain(plan: Plan, town: Force, item: str, wanted: int) -> int:
    """Builds or buys what the town lacks of so many, if it can. Gives how many it has of those."""
    price, lacking = price_of(plan, item), wanted - town.items.get(item, 0)
    if lacking > 0 and (count := affordable(plan, town, price, lacking)):
        stock_up(plan, town, price, count)
        plan.order("BUY" if item in plan.rules.campaign.prices else "BUILD", town.id, item, count)
    return max(0, min(wanted, town.items.get(item, 0)))


def commonest_race(town: Force) -> str:
    return max(town.population, key=town.population.__getitem__)


def hire(plan: Plan, town: Force) -> None:
    """Or else the town saves up for it."""
    if town.population and plan.style.spends:
        name = given_name(Dice(f"{town.name} {plan.world.turn}"))
        if not plan.order("HIRE", town.id, commonest_race(town), plain_name(name)):
            plan.saving.add(town.id)


def spare_hero(plan: Plan, town: Force) -> Character | None:
    """A character that the town can do without. If it has none, it hires one for next turn."""
    crew = sorted(plan.crew(town), key=lambda each: (not each.spells, each.level))
    if len(crew) > (not plan.rules.campaign.split):  # with no SPLIT, it takes one to form a force
        return crew[-1]
    hire(plan, town)
    return None


def mount_hero(plan: Plan, town: Force, hero: Character, item: str) -> bool:
    """Has the character wield, wear or ride it."""
    if item in (getattr(hero, use) for use in KIT):
        return True
    if not (obtain(plan, town, item, 1) and plan.order("GIVE", town.id, hero.id, item, 1)):
        return False
    old = getattr(hero, plan.rules.items[item].kind)
    plan.order("EQUIP", hero.id, item)
    if old:
        plan.order("GIVE", hero.id, town.id, old, 1)
    return True


def new_force(plan: Plan, town: Force, title: str, ship: str | None = None) -> Force | None:
    """A legion, or a fleet with one such ship."""
    if ship and not obtain(plan, town, ship, 1):
        return None
    stem, used = f"{town.name} {title} {plan.world.turn}", {force.name for force in plan.forces}
    names = [plain_name(stem + letter) for letter in ("", *"bcdefgh")]
    name = next((each for each in names if each not in used), names[0])
    if plan.rules.campaign.split:
        return plan.make("SPLIT", town.id, ship or FOOD, 1, "NAME", name)
    force = _form(plan, town, "fleet" if ship else "legion", name)
    if force and ship:
        plan.order("GIVE", town.id, plan.name(force), FOOD, 0, ship, 1)
    return force


def _form(plan: Plan, town: Force, kind: Kind, name: str) -> Force | None:
    """It takes a character, who then goes back to where it was."""
    for home in (town, *plan.at(town.place)):
        for founder in plan.crew(home):
            post = founder.slot
            if force := plan.form(founder, kind, name):
                plan.order("JOIN", plan.name(force), plan.name(home), founder.id)
                if post and home is not town:
                    plan.order("POST", founder.id, post)
                return force
    if not any(not each.dead for each in town.characters.values()):
        hire(plan, town)
    return None
