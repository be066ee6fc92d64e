"""What is wrong with a rule set, beyond what its types catch."""

import re
from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal

from legends.common.prose import suggest
from legends.world.map import UNKNOWN
from legends.world.rules.battle import BattleRules
from legends.world.rules.campaign import CROWNS, FOOD, Costs, Markets
from legends.world.rules.rule_set import Rules, spelling

RuleFaults = Iterator[tuple[str, str]]  # the dotted key, then the cause and the cure


def rule_faults(rules: Rules) -> RuleFaults:
    yield from _clashes(rules)
    yield from _senseless_figures(rules)
    for key, message in (*_unknown_names(rules), *_senseless_battle_figures(rules.battle)):
        yield f"battle.{key}", message
    yield from _campaign_faults(rules)
    yield from _adventure_faults(rules)
    yield from _economy_faults(rules)


def _clashes(rules: Rules) -> RuleFaults:
    for kind, table in rules.numbered.items():
        first: dict[int, str] = {}
        for name, entry in table.items():
            if not re.fullmatch(r"[^\W\d_][\w-]{0,29}", name) or name != spelling(name):
                yield f"{kind}s.{name}", "write a name in small letters and hyphens, up to 30."
            if (other := first.setdefault(entry.number, name)) != name:
                yield f"{kind}s.{name}.number", f"{other} has that number. Choose another."
    for name in rules.races.keys() & rules.items.keys():
        yield f"races.{name}", "an item has that name. Choose another."
    for name, plural in rules.plurals.items():
        key = f"{'races' if name in rules.races else 'items'}.{name}.plural"
        if not re.fullmatch(r"[^\W\d_][\w-]{0,33}", plural) or plural != spelling(plural):
            yield key, "write it as a name is written, in small letters and hyphens."
        elif plural != name and (plural in rules.races or plural in rules.items):
            yield key, f"{plural} is the name of something else. Choose another."
        elif plural != name and plural not in rules.inflected:
            yield key, f"{plural} is said of something else too. Choose another."
    letters = {UNKNOWN: "an unknown province"}
    for name, terrain in rules.terrain.items():
        if (other := letters.setdefault(terrain.letter, name)) != name:
            yield f"terrain.{name}.letter", f"that stands for {other}. Choose another."
        elif not terrain.letter.isprintable() or terrain.letter.isspace():
            yield f"terrain.{name}.letter", "choose a letter or sign that can be seen."


def _senseless_figures(rules: Rules) -> RuleFaults:
    positive = {"move_cost.least": rules.move_cost.least}
    for key in ("straight", "diagonal", "flight_cost", "stealth", "forced_march"):
        positive[f"movement.{key}"] = getattr(rules.movement, key)
    positive |= {f"terrain.{name}.cost": each.cost for name, each in rules.terrain.items()}
    positive |= {f"races.{name}.speed": race.speed for name, race in rules.races.items()}
    for name, item in rules.items.items():
        if item.kind in ("mount", "ship"):
            positive[f"items.{name}.speed"] = item.speed
    for name, spell in rules.spells.items():
        if spell.effect in ("ease", "hinder", "barrier"):
            positive[f"spells.{name}.marches"] = Decimal(spell.marches)
        if spell.effect in ("damage", "heal") and spell.element is None:
            yield f"spells.{name}", 'a battle spell needs an element. Add element = "fire".'
    yield from ((key, "give a figure above 0.") for key, n in positive.items() if n <= 0)
    for key in ("flight_points", "cloud_castle_points", "charm_bonus"):
        if getattr(rules.movement, key) < 0:
            yield f"movement.{key}", "give a figure of 0 or more."
    for skill, bonus in rules.movement.skill_bonus.items():
        if bonus < 0:
            yield f"movement.skill_bonus.{skill}", "give a figure of 0 or more."
    if rules.movement.overload_limit < 1:
        yield "movement.overload_limit", "give a figure of 1 or more."
    if rules.victory and rules.victory.least_goal > rules.victory.goal > 0:
        yield "victory.least_goal", f"give a figure no higher than goal, {rules.victory.goal}."
    ships = [name for name, item in rules.items.items() if item.kind == "ship"]
    for name in sorted(rules.crews.keys() - ships):
        yield f"crews.{name}", "only a ship has a crew. Name one, or remove the line."
    if rules.spying and rules.spying.range > rules.sight.range:
        yield "spying.range", f"give a figure no higher than sight.range, {rules.sight.range}."
    if 0 not in rules.sight.sizes.values():
        yield "sight.sizes", "one size must start at 0 heads."


def _campaign_faults(rules: Rules) -> RuleFaults:
    campaign = rules.campaign
    costs = {name: getattr(campaign.costs, name) for name in Costs.__struct_fields__}
    for table, prices, subjects in (
        ("costs", costs, list(costs)),
        ("yields", campaign.yields, list(rules.terrain)),
        ("recipes", campaign.recipes, list(rules.items)),
        ("prices", campaign.prices, list(rules.items)),
    ):
        for subject, price in prices.items():
            key = f"campaign.{table}.{subject}"
            if subject not in subjects:
                yield key, f"there is no {subject}. {suggest(subject, subjects)}"
            yield from _unknown(key, price, "item", rules.items)


def _adventure_faults(rules: Rules) -> RuleFaults:
    lairs = rules.adventure.lairs if rules.adventure else {}
    land = [name for name, terrain in rules.terrain.items() if not terrain.water]
    for name, kind in lairs.items():
        named: list[tuple[str, Iterable[str | None], Collection[str]]] = [
            ("race", [kind.race], rules.races),
            ("terrain", kind.terrain, land),
            ("hoard", kind.hoard, rules.items),
            ("augment", [kind.augment], rules.battle.augments),
            ("leads_to", [kind.leads_to], lairs),
        ]
        if champion := kind.champion:
            named += [
                ("champion.race", [champion.race], rules.races),
                ("champion.spells", champion.spells, rules.spells),
                ("champion.specials", champion.specials, rules.battle.specials),
            ]
            slots = sum(rules.spells[s].slots for s in champion.spells if s in rules.spells)
            if slots > rules.magic.memory_slots:
                yield f"adventure.lairs.{name}.champion", "its spells overfill a memory. Drop one."
        for key, words, choices in named:
            for word in words:
                if word is not None and word not in choices:
                    cure = suggest(word, choices)
                    yield f"adventure.lairs.{name}.{key}", f"there is no {word}. {cure}"


def _economy_faults(rules: Rules) -> RuleFaults:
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


def _unknown_names(rules: Rules) -> RuleFaults:
    """Names that stand for nothing: figures under a misspelt one would never be used."""
    battle = rules.battle

    def items(kind: str) -> list[str]:
        return [name for name, item in rules.items.items() if item.kind == kind]

    natural = {f"races.{name}.weapon": battle.race(name).weapon for name in battle.races}
    natural["common.race.weapon"] = battle.common.race.weapon
    weapons = [*items("weapon"), *sorted(set(natural.values()))]
    named = [(key, name, list(battle.weapons)) for key, name in natural.items()]
    for table, choices in (
        ("races", list(rules.races)),
        ("weapons", weapons),
        ("armour", items("armour")),
        ("mounts", items("mount")),
        ("ships", items("ship")),
        ("fields", list(rules.terrain)),
    ):
        named += [(f"{table}.{name}", name, choices) for name in getattr(battle, table)]
    for name, special in battle.specials.items():
        named.append((f"specials.{name}.weapon", special.weapon, weapons))
        if special.augment is not None:
            named.append((f"specials.{name}.augment", special.augment, list(battle.augments)))
    prices = {"walls.cost": battle.walls.cost} if battle.walls else {}
    if arms := battle.arms:
        kit = [*weapons, *items("armour"), *items("mount")]
        named += [(f"arms.blows.{name}", name, items("mount")) for name in arms.blows]
        for name, armour in arms.saddle.items():
            key = f"arms.saddle.{name}"
            named += [(key, name, items("mount")), (key, armour, items("armour"))]
        for name, targets in arms.counters.items():
            named.append((f"arms.counters.{name}", name, kit))
            named += [(f"arms.counters.{name}.{target}", target, kit) for target in targets]
        named += [(f"arms.augments.{name}", name, list(battle.augments)) for name in arms.augments]
        prices |= {f"arms.augments.{name}": price for name, price in arms.augments.items()}
    for key, price in prices.items():
        named += [(f"{key}.{item}", item, list(rules.items)) for item in price]
    for key, name, choices in named:
        if name not in choices:
            yield key, f"there is no {name}. {suggest(name, choices)}"


def _senseless_battle_figures(battle: BattleRules) -> RuleFaults:
    weapons = {f"weapons.{name}": battle.weapon(name) for name in battle.weapons}
    for key, weapon in (weapons | {"common.weapon": battle.common.weapon}).items():
        if weapon.least > weapon.most:
            yield key, f"least is {weapon.least}, so most must be {weapon.least} or more."
    for move, costs in battle.move_costs.items():
        for ground in (ground for ground, cost in costs.items() if cost <= 0):
            yield f"move_costs.{move}.{ground}", "give a figure above 0."
    factors = battle.rolls.factors
    if 1 not in factors or factors != sorted(factors, reverse=True) or factors[-1] < 0:
        yield "rolls.factors", "list them from the largest down, with 1 and none below 0."
    if battle.rolls.critical_success >= battle.rolls.critical_failure:
        yield "rolls.critical_failure", "give a figure above critical_success."
    if not any(weather.chance for weather in battle.weather.values()):
        yield "weather", "give some weather a chance above 0."
