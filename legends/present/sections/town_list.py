"""The lesser towns of a large realm, with a row each in place of a card."""

from collections.abc import Iterable, Iterator

from legends.engine.economy.unrest import levy
from legends.present.blocks import Block, Column, Paragraph, Row, Table
from legends.present.briefing import Briefing
from legends.present.forces import slot_words, stack_words
from legends.world.force import Force
from legends.world.places import at

_CARDS = 12  # for quiet towns
_COLUMNS = [
    Column("Town", 21),
    Column("Walls", 6, "right"),
    Column("Levy", 6, "right"),
    Column("Holds", 43),
    Column("Gained this turn", 41),
]


def listed_towns(briefing: Briefing) -> dict[int, Force]:
    """By id, the smaller of the towns that no order names, and which need no attention."""
    towns = [each.force for each in briefing.carded if _is_quiet(each.force)]
    if len(towns) <= _CARDS:
        return {}
    idle = [town for town in towns if town.id not in briefing.in_use]
    idle.sort(key=lambda town: (-town.heads, town.id))
    return {town.id: town for town in sorted(idle[_CARDS:], key=lambda town: town.id)}


def _is_quiet(force: Force) -> bool:
    troubled = force.besieged or force.restless or force.hunger or force.arrears
    return force.is_town and not (troubled or force.characters)


def town_list(towns: Iterable[Force], briefing: Briefing) -> Iterator[Block]:
    if rows := [_row(town, briefing) for town in towns]:
        yield Paragraph("Your other quiet towns. One that an order names has a card.", "minor")
        yield Table(_COLUMNS, rows)


def _row(town: Force, briefing: Briefing) -> Row:
    rules = briefing.rules
    slots = [
        f"slot {n}: {slot.soldiers.count if slot.soldiers else 0:,} {slot_words(slot, town, rules)}"
        for n, slot in town.slots.items()
    ]
    holds = [stack_words(town.population), stack_words(town.items), *slots]
    told = briefing.notices_of.get(town.id, ())
    crops = [stack_words(each.population | each.items) for each in told if each.kind == "yield"]
    most = levy(town, rules)
    return (
        f"{town.label} at {at(town.place)}" + ", on guard" * town.guarding,
        str(town.walls) if rules.battle.walls else "",
        "" if most is None else f"{most:,}",
        "; ".join(filter(None, holds)),
        "; ".join(crops),
    )
