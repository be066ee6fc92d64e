"""What is wrong with the rules of supply, markets and towns."""

from collections.abc import Collection, Iterable

from legends.common.prose import suggest
from legends.world.rules.economy import CROWNS, FOOD, Markets
from legends.world.rules.rule_set import Rules
from legends.world.rules.values import RuleFaults


def economy_faults(rules: Rules) -> RuleFaults:
    campaign = rules.campaign
    for table, needs in ("supply", (FOOD, CROWNS)), ("markets", (CROWNS,)):
        for item in needs:
            if getattr(campaign, table) and item not in rules.items:
                yield f"campaign.{table}", f"this needs the item {item}. Keep it among the items."
    if supply := campaign.supply:
        mounts = [name for name, item in rules.items.items() if item.kind == "mount"]
        land = [name for name, terrain in rules.terrain.items() if not terrain.water]
        yield from _unknown("campaign.supply.fodder", supply.fodder, "mount", mounts)
        yield from _unknown("campaign.supply.forage", supply.forage, "land terrain", land)
    if campaign.markets:
        yield from _market_faults(campaign.markets, rules)
    if campaign.towns:
        yield from _unknown("campaign.towns.founding", campaign.towns.founding, "item", rules.items)


def _market_faults(markets: Markets, rules: Rules) -> RuleFaults:
    yield from _unknown("campaign.markets.wares", markets.wares, "item", rules.items)
    if markets.spread == 100:
        yield "campaign.markets.spread", "that makes wares free. Give a figure under 100."
    for name, ware in markets.wares.items():
        key = f"campaign.markets.wares.{name}"
        if name == CROWNS or name in rules.campaign.prices or name in rules.campaign.recipes:
            yield key, f"{name} has a fixed cost, so trading it would coin money. Leave it out."
        for terrain in ware.cheap:
            if terrain not in rules.terrain:
                yield f"{key}.cheap", f"{terrain} is no terrain. {suggest(terrain, rules.terrain)}"


def _unknown(table: str, names: Iterable[str], what: str, known: Collection[str]) -> RuleFaults:
    for name in names:
        if name not in known:
            yield f"{table}.{name}", f"this is no {what}. {suggest(name, known)}"
