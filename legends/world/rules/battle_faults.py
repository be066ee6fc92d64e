"""What is wrong with a `[battle]` table, beyond what its types catch."""

from legends.common.prose import suggest
from legends.world.rules.battle import BattleRules
from legends.world.rules.rule_set import Rules
from legends.world.rules.values import RuleFaults


def battle_faults(battle: BattleRules, rules: Rules) -> RuleFaults:
    for key, message in (*_unknown_names(battle, rules), *_senseless_figures(battle)):
        yield f"battle.{key}", message


def _unknown_names(battle: BattleRules, rules: Rules) -> RuleFaults:
    """Names that stand for nothing: figures under a misspelt one would never be used."""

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


def _senseless_figures(battle: BattleRules) -> RuleFaults:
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
