"""What is wrong with a rule set, beyond what its types catch."""

import re
from decimal import Decimal

from legends.common.prose import suggest
from legends.world.map import UNKNOWN
from legends.world.rules.adventure_faults import adventure_faults
from legends.world.rules.battle_faults import battle_faults
from legends.world.rules.campaign import Costs
from legends.world.rules.economy_faults import economy_faults
from legends.world.rules.rule_set import Rules, spelling
from legends.world.rules.values import RuleFaults


def rule_faults(rules: Rules) -> RuleFaults:
    yield from _clashes(rules)
    yield from _senseless_figures(rules)
    yield from battle_faults(rules.battle, rules)
    yield from _campaign_faults(rules)
    yield from adventure_faults(rules)
    yield from economy_faults(rules)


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
            for item in price:
                if item not in rules.items:
                    yield f"{key}.{item}", f"this is no item. {suggest(item, rules.items)}"
