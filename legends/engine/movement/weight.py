"""Net weight: a force pools what it can carry and what must be carried."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from legends.world.character import Burden, Character
from legends.world.force import Force, Slot
from legends.world.rules.rule_set import Item, Race, Rules


class WeightRow(NamedTuple):
    """One row of the weight sum: so many of one thing, each with the same burden."""

    what: str
    number: int
    each: Burden


def weigh(force: Force, rules: Rules) -> Burden:
    return total(manifest(force, rules))


def total(entries: Iterable[WeightRow]) -> Burden:
    ground_load = carry = air_load = lift = cargo_load = cargo = 0
    for _, number, (a, b, c, d, e, f) in entries:
        ground_load += number * a
        carry += number * b
        air_load += number * c
        lift += number * d
        cargo_load += number * e
        cargo += number * f
    return Burden(ground_load, carry, air_load, lift, cargo_load, cargo)


def manifest(force: Force, rules: Rules) -> Iterator[WeightRow]:
    """Everything in a force that weighs or carries. Reports print this, so it can be checked."""
    for character in force.characters.values():
        yield from belongings(character, rules)
    for slot in force.slots.values():
        if soldiers := slot.soldiers:
            riding = soldiers.mount is not None
            body = _body(rules.races[soldiers.race], riding=riding, berthed=True)
            yield WeightRow(
                f"{soldiers.race} {'rider' if riding else 'soldier'}", soldiers.count, body
            )
            for kind in soldiers.kit:
                item = rules.items[kind]
                yield WeightRow(kind, soldiers.count, _thing(item, berthed=item.kind != "mount"))
        for kind, count in slot.ships.items():
            yield WeightRow(kind, count, _thing(rules.items[kind], afloat=True))
    for race, count in force.population.items():
        yield WeightRow(f"{race} population", count, _body(rules.races[race]))
    for kind, count in force.items.items():
        yield WeightRow(kind, count, _thing(rules.items[kind], afloat=force.kind == "fleet"))


def belongings(character: Character, rules: Rules) -> Iterator[WeightRow]:
    """A character's own body and all that it has."""
    if character.burden is not None:
        yield WeightRow(f"guest {character.label}", 1, character.burden)
        return
    race = rules.races[character.race]
    if character.dead:
        body = Burden(ground_load=race.weight, air_load=race.weight, cargo_load=race.weight)
        yield WeightRow(f"dead {character.race}", 1, body)
    else:
        riding = character.mount is not None
        what = f"{'mounted ' if riding else ''}{character.race} character"
        yield WeightRow(what, 1, _body(race, riding=riding))
    for kind in character.kit:
        yield WeightRow(kind, 1, _thing(rules.items[kind]))
    for kind, count in character.items.items():
        yield WeightRow(kind, count, _thing(rules.items[kind]))


def berths(slot: Slot, rules: Rules) -> int:
    return sum(rules.items[kind].berths * count for kind, count in slot.ships.items())


@cache
def _body(race: Race, *, riding: bool = False, berthed: bool = False) -> Burden:
    air_load, lift = (0, race.carry) if race.flies else (race.weight, 0)
    ground_load = race.weight if riding else 0
    return Burden(ground_load, race.carry, air_load, lift, 0 if berthed else race.weight, 0)


@cache
def _thing(item: Item, *, berthed: bool = False, afloat: bool = False) -> Burden:
    if afloat and item.kind == "ship":
        return Burden(0, 0, 0, 0, 0, item.cargo)
    ground_load, carry = (0, item.carry) if item.kind in ("mount", "wagon") else (item.weight, 0)
    air_load, lift = (0, item.carry) if item.flies and item.kind == "mount" else (item.weight, 0)
    return Burden(ground_load, carry, air_load, lift, 0 if berthed else item.weight, 0)
