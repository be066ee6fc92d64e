"""Armies of a given cost under the campaign's rules, and a ring in which to match them."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from legends.battle.landscape import Setting
from legends.battle.log.record import NOWHERE, Battle
from legends.battle.trial import Trial
from legends.common.bundled import bundled
from legends.formats.rules_file import load_rules
from legends.world.force import TOWN, Force, Slot, Soldiers
from legends.world.rules.campaign import CROWNS, FOOD, LOT
from legends.world.rules.rule_set import Rules

KEPT = 5  # the turns of food and pay that count towards a soldier's cost
COMPANIES = 3
Kit = tuple[str | None, str | None, str | None]  # weapon, armour and mount


def worth(rules: Rules, price: Mapping[str, int]) -> float:
    """In crowns, at the markets' middle prices."""
    assert rules.campaign.markets
    each = {name: ware.price / LOT for name, ware in rules.campaign.markets.wares.items()}
    return sum(count * (1 if item == CROWNS else each[item]) for item, count in price.items())


def on_sale(rules: Rules, kind: str) -> list[str]:
    prices = rules.campaign.recipes | rules.campaign.prices
    return [item for item in prices if rules.items[item].kind == kind]


def kit_worth(rules: Rules, kit: Kit) -> float:
    prices = rules.campaign.recipes | rules.campaign.prices
    return sum(worth(rules, prices[item]) for item in kit if item)


def cost(rules: Rules, kit: Kit) -> float:
    """Of raising one soldier and keeping him."""
    supply = rules.campaign.supply
    assert supply
    food = supply.ration + supply.fodder.get(kit[2] or "", 0)
    keep = worth(rules, {FOOD: food}) + 1 / supply.soldiers_a_crown
    return worth(rules, rules.campaign.costs.soldier) + kit_worth(rules, kit) + KEPT * keep


def soldiers(owner: int, kit: Kit, count: int) -> Force:
    force = Force(1000 + owner, "legion", owner, f"Army {owner}", NOWHERE)
    for number in range(COMPANIES):
        force.slots[number + 1] = Slot(Soldiers("human", (count + number) // COMPANIES, *kit))
    return force


def army(rules: Rules, owner: int, kit: Kit, purse: int) -> Force:
    return soldiers(owner, kit, round(purse / cost(rules, kit)))


def garrison(force: Force, walls: int) -> Force:
    return replace(force, kind=TOWN, walls=walls)


class Ring(NamedTuple):
    rules: Rules
    seed: int

    @classmethod
    def of_campaign(cls, seed: int) -> "Ring":
        return cls(load_rules(bundled("templates/campaign.toml")), seed)

    def battles(self, forces: list[Force], terrain: str, runs: int) -> list[Battle]:
        """The second force may be a town."""
        trial = Trial("", Setting(terrain, town=forces[1].is_town, walls=forces[1].walls), forces)
        # Each match has dice of its own, so that a run of luck does not follow one army about.
        kits = [force.companies[0].kit for force in forces if force.companies]
        return [trial.fight(self.rules, f"{self.seed} {kits} {terrain} {n}") for n in range(runs)]

    def shares(self, forces: list[Force], terrain: str, runs: int) -> list[float]:
        """How often each of the two wins."""
        fought = self.battles(forces, terrain, runs)
        return [sum(b.sides[side].result == "won" for b in fought) / runs for side in (0, 1)]
