"""Shares out what each force owes as a turn begins, and adds it up again after the orders."""

from collections import Counter
from collections.abc import Collection
from fractions import Fraction
from math import ceil
from operator import attrgetter

from legends.engine.economy.camps import food_needed, guests_herds, soldiers_in
from legends.engine.hardships import IN_PERSON, LOOSE, Group, Hardship, groups, holders_in
from legends.engine.state import Turn
from legends.world.force import Force
from legends.world.rules.campaign import FOOD
from legends.world.rules.rule_set import Rules


def ration(group: Group, force: Force, rules: Rules) -> int:
    """What one of that group eats in a turn."""
    supply = rules.campaign.supply
    if supply is None or group.slot == IN_PERSON:
        return 0
    if group.kind in rules.races:
        return 0 if force.is_town and group.slot == LOOSE else supply.ration
    return supply.fodder.get(group.kind, 0)


def share_out_debts(turn: Turn, warned: Collection[int]) -> None:
    """Hunger goes by what each creature eats, and arrears by the soldier."""
    rules = turn.rules
    for force in (*turn.world.forces.values(), *guests_herds(turn.world, rules)):
        if not (force.hunger or force.arrears or force.id in warned):
            continue
        hunger = Fraction(force.hunger, food_needed(force, rules) or 1)
        arrears = Fraction(force.arrears, soldiers_in(force) or 1)
        for group, count in (each for holder in holders_in(force) for each in groups(holder)):
            eats, is_person = ration(group, force, rules), group.kind in rules.races
            is_soldier = is_person and group.slot > LOOSE
            if eats or is_person:
                hardship = Hardship(
                    weak=force.is_weakened and bool(eats or is_soldier),
                    hunger=hunger * eats,
                    arrears=arrears * is_soldier,
                    warned=force.id in warned,
                )
                turn.hardships.put(group, Counter({hardship: count}))


def add_up_debts(turn: Turn, force: Force) -> bool:
    """Sets what the force now owes, and says whether its soldiers, or else any, had a warning."""
    sufferers = Counter[Hardship]()
    for holder in holders_in(force):
        sufferers.update(turn.hardships.within(holder.id))
    force.hunger = ceil(sum(each.hunger * count for each, count in sufferers.items()))
    force.arrears = ceil(sum(each.arrears * count for each, count in sufferers.items()))
    manned = [number for number, slot in force.slots.items() if slot.soldiers and sufferers]
    soldiers = (each for number in manned for each in turn.hardships.within(force.id, number))
    return any(each.warned for each in (soldiers if manned else sufferers))


def debtors(turn: Turn, force: Force, item: str) -> dict[Group, int]:
    """How many of each group were owed that item already."""
    owes = attrgetter("hunger" if item == FOOD else "arrears")
    found: dict[Group, int] = {}
    for group, count in (each for holder in holders_in(force) for each in groups(holder)):
        if group.slot > LOOSE or (item == FOOD and ration(group, force, turn.rules)):
            owing = sum(n for each, n in turn.hardships.of(group).items() if owes(each))
            found[group] = min(count, owing)
    return found
