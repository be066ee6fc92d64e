"""Writes the world XML: the whole state, or a player's view."""

from collections import defaultdict
from collections.abc import Iterator

from lxml import etree
from lxml.etree import _Element as Element
from msgspec import Struct

from legends.formats.forms import write_extras
from legends.formats.world_reader import FORMAT
from legends.world.character import Character
from legends.world.extras import extras, extras_set
from legends.world.force import TOWN, Force
from legends.world.map import FEATURES, UNKNOWN, Atlas, Map, Province
from legends.world.rules.rule_set import Rules
from legends.world.stacks import Stacks
from legends.world.tactics import Tactics
from legends.world.world import Side, World


def write_world(world: World, rules: Rules) -> bytes:
    return serialise(world_element(world, rules))


def serialise(root: Element) -> bytes:
    return etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True)


def add(parent: Element, tag: str, /, **values: object) -> Element:
    """A child element. None and False are left out; `next_id` is written `next-id`."""
    return etree.SubElement(parent, tag, attributes(**values))


def attributes(**values: object) -> dict[str, str]:
    return {
        name.replace("_", "-"): "true" if value is True else str(value)
        for name, value in values.items()
        if value is not None and value is not False
    }


def add_stacks(parent: Element, items: Stacks, population: Stacks | None = None) -> None:
    for race, count in population.items() if population else ():
        etree.SubElement(parent, "population", {"race": race, "count": str(count)})
    for kind, count in items.items():
        etree.SubElement(parent, "item", {"kind": kind, "count": str(count)})


def world_element(world: World, rules: Rules) -> Element:
    return _Writer(rules).world(world)


class _Writer:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def world(self, world: World) -> Element:
        root = etree.Element("world", attributes(format=FORMAT, name=world.name, turn=world.turn))
        known = None if world.viewer is None else world.atlases[world.side(world.viewer)]
        if known is None:
            root.attrib.update(attributes(seed=world.seed, next_id=world.next_id))
        self._map(add(root, "map"), world.map, known)
        for faction in world.factions.values():
            self._add(root, "faction", faction, id=faction.id, name=faction.name)
        for p in world.players.values():
            self._add(
                root, "player", p, id=p.id, name=p.name, faction=p.faction, email=p.email,
                missed=p.missed or None,
            )  # fmt: skip
        for force in world.forces.values():
            self._force(etree.SubElement(root, "force"), force)
        if known is None:
            for side, atlas in sorted(world.atlases.items()):
                self._atlas(add(root, "atlas", **_side(side)), atlas)
        else:
            self._remembered_towns(root, world, known)
        for side in world.winners:
            add(root, "winner", **_side(side))
        return self._extras(root, world)

    def _add(self, parent: Element, tag: str, thing: Struct, /, **values: object) -> Element:
        return self._extras(etree.SubElement(parent, tag, attributes(**values)), thing)

    def _extras(self, element: Element, thing: Struct) -> Element:
        if extras(type(thing)):
            write_extras(element, thing, self._force)
        return element

    def _map(self, element: Element, size: Map, known: Atlas | None) -> None:
        if known is None:
            for row in size.rows:
                add(element, "row").text = row
            marked = size.roads, size.rivers, size.barriers
            for x, y in sorted(frozenset().union(*marked), key=lambda p: (p[1], p[0])):
                road, river, barrier = ((x, y) in places for places in marked)
                add(element, "province", x=x, y=y, road=road, river=river, barrier=barrier)
        else:
            rows = _by_row(known)
            for y in range(1, size.height + 1):
                _add_strip(element, "row", rows.get(y, []), 1, size.width)
            for features, province in _features(rows):
                if len(features) > 2 or extras_set(province):
                    self._extras(etree.SubElement(element, "province", features), province)
        for spell in size.enchantments:
            self._add(
                element, "enchantment", spell, effect=spell.effect, x=spell.place[0],
                y=spell.place[1], marches=spell.marches, caster=spell.caster or None,
            )  # fmt: skip
        self._extras(element, size)

    def _atlas(self, element: Element, atlas: Atlas) -> None:
        rows = _by_row(atlas)
        for y, row in rows.items():
            _add_strip(element, "known", row, row[0][0], row[-1][0], x=row[0][0], y=y)
        for features, province in _features(rows):
            feature = self._extras(etree.SubElement(element, "feature", features), province)
            for town in province.towns:
                self._add(feature, "town", town, id=town.id, name=town.name, owner=town.owner)

    def _remembered_towns(self, root: Element, view: World, known: Atlas) -> None:
        towns = [(town, place, p.seen) for place, p in known.items() for town in p.towns]
        for town, (x, y), seen in sorted(towns, key=lambda each: each[0].id):
            if town.id not in view.forces:
                self._add(
                    root, "force", town, id=town.id, kind=TOWN, owner=town.owner, name=town.name,
                    x=x, y=y, seen=seen,
                )  # fmt: skip

    def _force(self, element: Element, force: Force) -> None:
        f, (x, y) = force, force.place
        values = attributes(
            id=f.id, kind=f.kind, owner=f.owner, name=f.name, x=x, y=y,
            charmed=f.charmed, stealthy=f.stealthy, size=f.size,
        )  # fmt: skip
        for name, value in values.items():
            element.set(name, value)
        self._extras(element, force)
        for character in force.characters.values():
            self._character(element, character)
        for number, slot in force.slots.items():
            holder = self._add(element, "slot", slot, number=number)
            if s := slot.soldiers:
                self._add(
                    holder, "soldiers", s, race=s.race, count=s.count,
                    weapon=s.weapon, armour=s.armour, mount=s.mount,
                )  # fmt: skip
            add_stacks(holder, slot.ships)
            self._tactics(holder, slot.tactics)
        add_stacks(element, force.items, force.population)
        if j := force.journey:
            self._add(element, "journey", j, mode=j.mode.value, x=j.goal[0], y=j.goal[1])

    def _character(self, parent: Element, character: Character) -> None:
        c = character
        element = self._add(
            parent, "character", c, id=c.id, name=c.name, race=c.race, owner=c.owner,
            level=None if c.burden else c.level, slot=c.slot or None, dead=c.dead,
            weapon=c.weapon, armour=c.armour, mount=c.mount, augment=c.augment,
        )  # fmt: skip
        for name, level in c.skills.items():
            add(element, "skill", name=name, level=level)
        for name, memorised in c.spells.items():
            add(element, "spell", number=self._rules.spells[name].number, memorised=memorised)
        add_stacks(element, c.items)
        for name, value in c.stats.items():
            add(element, "stat", name=name, value=value)
        for name in c.specials:
            add(element, "special", name=name)
        for hurt in c.injuries:
            self._add(element, "injury", hurt, part=hurt.part, kind=hurt.kind, turns=hurt.turns)
        self._tactics(element, c.tactics)
        if c.burden:
            add(element, "burden", **c.burden._asdict())

    def _tactics(self, parent: Element, tactics: Tactics | None) -> None:
        if t := tactics:
            self._add(parent, "tactics", t, stance=t.stance, retreat=t.retreat, risk=t.risk)


def _side(side: Side) -> dict[str, str]:
    kind, _, number = side.partition("-")
    return {kind: number}


_Row = list[tuple[int, Province]]


def _by_row(atlas: Atlas) -> dict[int, _Row]:
    rows: dict[int, _Row] = defaultdict(list)
    for x, y in sorted(atlas):
        rows[y].append((x, atlas[x, y]))
    return dict(sorted(rows.items()))


def _add_strip(parent: Element, tag: str, row: _Row, west: int, east: int, **where: int) -> None:
    letters = [UNKNOWN] * (east - west + 1)
    for x, province in row:
        letters[x - west] = province.terrain
    seen = " ".join([str(province.seen) for _, province in row])
    add(parent, tag, **where, seen=seen or None).text = "".join(letters)


def _features(rows: dict[int, _Row]) -> Iterator[tuple[dict[str, str], Province]]:
    has_extras = bool(extras(Province))
    for y, row in rows.items():
        for x, p in row:
            marked = p.coast or p.road or p.river or p.barrier or p.eased or p.hindered or p.towns
            if marked or (has_extras and extras_set(p)):
                found = {feature: "true" for feature in FEATURES if getattr(p, feature)}
                yield {"x": str(x), "y": str(y), **found}, p
