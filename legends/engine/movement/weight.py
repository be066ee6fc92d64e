"""Net weight: a force pools what it can carry and what must be carried."""

from collections.abc import Iterable
from itertools import product

from legends.world.character import Burden, Character
from legends.world.force import Force, Slot
from legends.world.rules.rule_set import Item, Race, Rules

# One row of the weight sum: what, how many, and the burden of each.
WeightRow = tuple[str, int, Burden]


def weigh(force: Force, rules: Rules) -> Burden:
    return total(manifest(force, rules))


def on_the_ground(force: Force, rules: Rules) -> tuple[int, int]:
    """Only its load and its capacity there."""
    load = carry = 0
    for _, number, each in _Scales.of(rules).force(force):
        load += number * each[0]
        carry += number * each[1]
    return load, carry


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


def manifest(force: Force, rules: Rules) -> list[WeightRow]:
    """Everything in a force that weighs or carries. Reports print this, so it can be checked."""
    return _Scales.of(rules).force(force)


def belongings(character: Character, rules: Rules) -> list[WeightRow]:
    """A character's own body and all that it has."""
    return _Scales.of(rules).character(character)


def berths(slot: Slot, rules: Rules) -> int:
    return sum(rules.items[kind].berths * count for kind, count in slot.ships.items())


class _Scales:
    """What one of each thing weighs and carries, in each place where it can be."""

    def __init__(self, rules: Rules) -> None:
        races, items = rules.races.items(), rules.items.items()
        self._races = rules.races
        self._people = {name: (f"{name} population", _body(race)) for name, race in races}
        self._soldiers: dict[tuple[str, bool], tuple[str, Burden]] = {}
        self._characters: dict[tuple[str, bool], WeightRow] = {}
        for (name, race), riding in product(races, (False, True)):
            what = f"{name} {'rider' if riding else 'soldier'}"
            self._soldiers[name, riding] = what, _body(race, riding=riding, berthed=True)
            what = f"{'mounted ' * riding}{name} character"
            self._characters[name, riding] = what, 1, _body(race, riding=riding)
        self._loose = {kind: _thing(item) for kind, item in items}
        self._kit = {kind: _thing(item, berthed=item.kind != "mount") for kind, item in items}
        self._afloat = {kind: _thing(item, afloat=True) for kind, item in items}

    @classmethod
    def of(cls, rules: Rules) -> "_Scales":
        scales: _Scales = rules.worked_out.get(cls) or rules.worked_out.setdefault(cls, cls(rules))
        return scales

    def force(self, force: Force) -> list[WeightRow]:
        rows: list[WeightRow] = []
        for character in force.characters.values():
            rows += self.character(character)
        for slot in force.slots.values():
            if s := slot.soldiers:
                what, body = self._soldiers[s.race, s.mount is not None]
                rows.append((what, s.count, body))
                for kind in s.weapon, s.armour, s.mount:
                    if kind:
                        rows.append((kind, s.count, self._kit[kind]))
            for kind, count in slot.ships.items():
                rows.append((kind, count, self._afloat[kind]))
        for race, count in force.population.items():
            what, body = self._people[race]
            rows.append((what, count, body))
        things = self._afloat if force.kind == "fleet" else self._loose
        for kind, count in force.items.items():
            rows.append((kind, count, things[kind]))
        return rows

    def character(self, c: Character) -> list[WeightRow]:
        if c.burden is not None:
            return [(f"guest {c.label}", 1, c.burden)]
        if c.dead:
            weight = self._races[c.race].weight
            body = Burden(ground_load=weight, air_load=weight, cargo_load=weight)
            rows = [(f"dead {c.race}", 1, body)]
        else:
            rows = [self._characters[c.race, c.mount is not None]]
        for kind in c.weapon, c.armour, c.mount:
            if kind:
                rows.append((kind, 1, self._loose[kind]))
        for kind, count in c.items.items():
            rows.append((kind, count, self._loose[kind]))
        return rows


def _body(race: Race, *, riding: bool = False, berthed: bool = False) -> Burden:
    air_load, lift = (0, race.carry) if race.flies else (race.weight, 0)
    ground_load = race.weight if riding else 0
    return Burden(ground_load, race.carry, air_load, lift, 0 if berthed else race.weight, 0)


def _thing(item: Item, *, berthed: bool = False, afloat: bool = False) -> Burden:
    if afloat and item.kind == "ship":
        return Burden(0, 0, 0, 0, 0, item.cargo)
    ground_load, carry = (0, item.carry) if item.kind in ("mount", "wagon") else (item.weight, 0)
    air_load, lift = (0, item.carry) if item.flies and item.kind == "mount" else (item.weight, 0)
    return Burden(ground_load, carry, air_load, lift, 0 if berthed else item.weight, 0)
