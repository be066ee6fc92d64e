"""Writes the world XML: the whole state, or a player's view."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from operator import attrgetter

from lxml.etree import Element, SubElement
from msgspec import Struct

from legends.formats.elements import Output, Recent, add, new_element, put
from legends.formats.world.forms import write_extras
from legends.formats.world.reader import FORMAT
from legends.world.character import Character, Tactics
from legends.world.extras import extras, extras_set
from legends.world.force import TOWN, Force
from legends.world.map import FEATURES, UNKNOWN, Atlas, Map, Province
from legends.world.rules.rule_set import Rules
from legends.world.stacks import Stacks
from legends.world.world import Side, World

# Allies know the same map and see the same forces, and their results come one after another.
_MAPS, _OUTLINES = Recent(1, depth=3), Recent(256, depth=2)


def write_world(world: World, rules: Rules) -> bytes:
    output = Output()
    return output.file(world_element(world, rules, output))


def world_element(world: World, rules: Rules, output: Output) -> Element:
    return _Writer(rules, output).world(world)


def add_stacks(parent: Element, items: Stacks, population: Stacks | None = None) -> None:
    for race, count in population.items() if population else ():
        SubElement(parent, "population", race=race, count=f"{count}")
    for kind, count in items.items():
        SubElement(parent, "item", kind=kind, count=f"{count}")


class _Writer:
    def __init__(self, rules: Rules, output: Output) -> None:
        self._output = output
        self._spells = {name: spell.number for name, spell in rules.spells.items()}

    def world(self, world: World) -> Element:
        root = put(new_element("world"), format=FORMAT, name=world.name, turn=world.turn)
        known = None if world.viewer is None else world.atlases[world.side(world.viewer)]
        area = add(root, "map")
        if known is None:
            self._whole_map(area, world.map)
        else:
            data = world.map.width, world.map.height, known
            rows = _MAPS.written(data, partial(self._known_map, world.map, known))
            self._output.add(area, rows)
        for s in world.map.enchantments:
            x, y = s.place
            spell = add(area, "enchantment", effect=s.effect, x=x, y=y, marches=s.marches)
            self._extras(put(spell, caster=s.caster or None), s)
        self._extras(area, world.map)
        for faction in world.factions.values():
            self._extras(add(root, "faction", id=faction.id, name=faction.name), faction)
        for p in world.players.values():
            player = add(root, "player", id=p.id, name=p.name, faction=p.faction, email=p.email)
            self._extras(put(player, missed=p.missed or None), p)
        if known is None:
            put(root, seed=world.seed, next_id=world.next_id)
            self._forces(world.forces.values(), root)
            for side, atlas in sorted(world.atlases.items()):
                self._atlas(_add_side(root, "atlas", side), atlas)
        else:
            self._forces_in_view(root, world.forces.values())
            self._remembered_towns(root, world, known)
        for side in world.winners:
            _add_side(root, "winner", side)
        return self._extras(root, world)

    def _extras(self, element: Element, thing: Struct) -> Element:
        write_extras(element, thing, self._force)
        return element

    def _whole_map(self, area: Element, whole: Map) -> None:
        marked = whole.roads, whole.rivers, whole.barriers
        for row in whole.rows:
            add(area, "row", row)
        for x, y in sorted(frozenset().union(*marked), key=lambda p: (p[1], p[0])):
            road, river, barrier = ((x, y) in places for places in marked)
            add(area, "province", x=x, y=y, road=road, river=river, barrier=barrier)

    def _known_map(self, size: Map, known: Atlas, area: Element) -> None:
        rows = _by_row(known)
        for y in range(1, size.height + 1):
            if y in rows:
                _strip(SubElement(area, "row"), rows[y], 1, size.width)
            else:
                SubElement(area, "row").text = UNKNOWN * size.width
        for values, province in _features(rows):
            if any(map(values.get, FEATURES)) or extras_set(province):
                self._extras(add(area, "province", **values), province)

    def _atlas(self, element: Element, atlas: Atlas) -> None:
        rows = _by_row(atlas)
        for y, row in rows.items():
            _strip(add(element, "known", x=row[0][0], y=y), row, row[0][0], row[-1][0])
        for values, province in _features(rows):
            feature = self._extras(add(element, "feature", **values), province)
            for t in province.towns:
                self._extras(add(feature, "town", id=t.id, name=t.name, owner=t.owner), t)

    def _forces_in_view(self, root: Element, forces: Iterable[Force]) -> None:
        for _, run in groupby(forces, attrgetter("owner")):
            build = partial(self._forces, some := list(run))
            if some[0].size is None:  # the reader's own
                build(root)
            else:
                data = (some, self._spells) if any(each.characters for each in some) else some
                self._output.add(root, _OUTLINES.written(data, build))

    def _forces(self, forces: Iterable[Force], root: Element) -> None:
        for force in forces:
            self._force(SubElement(root, "force"), force)

    def _remembered_towns(self, root: Element, view: World, known: Atlas) -> None:
        towns = [(t, place, p.seen) for place, p in known.items() if p.towns for t in p.towns]
        for t, (x, y), seen in sorted(towns, key=lambda each: each[0].id):
            if t.id not in view.forces:
                town = add(root, "force", id=t.id, kind=TOWN, owner=t.owner, name=t.name)
                self._extras(put(town, x=x, y=y, seen=seen), t)

    def _force(self, element: Element, f: Force) -> Element:
        put(element, id=f.id, kind=f.kind, owner=f.owner, name=f.name, x=f.place[0], y=f.place[1],
            charmed=f.charmed, stealthy=f.stealthy, size=f.size)  # fmt: skip
        self._extras(element, f)
        for character in f.characters.values():
            self._character(element, character)
        for number, slot in f.slots.items():
            held = self._extras(SubElement(element, "slot", number=f"{number}"), slot)
            if s := slot.soldiers:
                soldiers = add(held, "soldiers", race=s.race, count=s.count, weapon=s.weapon,
                               armour=s.armour, mount=s.mount)  # fmt: skip
                self._extras(soldiers, s)
            add_stacks(held, slot.ships)
            self._tactics(held, slot.tactics)
        add_stacks(element, f.items, f.population)
        if j := f.journey:
            self._extras(add(element, "journey", mode=j.mode.value, x=j.goal[0], y=j.goal[1]), j)
        return element

    def _character(self, force: Element, c: Character) -> None:
        element = add(
            force, "character", id=c.id, name=c.name, race=c.race, owner=c.owner,
            level=None if c.burden else c.level, slot=c.slot or None, dead=c.dead,
            weapon=c.weapon, armour=c.armour, mount=c.mount, augment=c.augment,
        )  # fmt: skip
        self._extras(element, c)
        for name, level in c.skills.items():
            SubElement(element, "skill", name=name, level=f"{level}")
        for name, memorised in c.spells.items():
            add(element, "spell", number=self._spells[name], memorised=memorised)
        add_stacks(element, c.items)
        for name, value in c.stats.items():
            add(element, "stat", name=name, value=value)
        for name in c.specials:
            add(element, "special", name=name)
        for i in c.injuries:
            self._extras(add(element, "injury", part=i.part, kind=i.kind, turns=i.turns), i)
        self._tactics(element, c.tactics)
        if c.burden:
            add(element, "burden", **c.burden._asdict())

    def _tactics(self, parent: Element, t: Tactics | None) -> None:
        if t is not None:
            self._extras(add(parent, "tactics", stance=t.stance, retreat=t.retreat, risk=t.risk), t)


def _add_side(root: Element, tag: str, side: Side) -> Element:
    kind, _, number = side.partition("-")
    return add(root, tag, **{kind: number})


_Row = list[tuple[int, Province]]


def _by_row(atlas: Atlas) -> dict[int, _Row]:
    rows: dict[int, _Row] = defaultdict(list)
    for (x, y), province in atlas.items():
        rows[y].append((x, province))
    return {y: sorted(rows[y]) for y in sorted(rows)}


def _strip(element: Element, row: _Row, west: int, east: int) -> None:
    letters = [UNKNOWN] * (east - west + 1)
    for x, province in row:
        letters[x - west] = province.terrain
    element.text = "".join(letters)
    element.set("seen", " ".join([f"{province.seen}" for _, province in row]))


def _features(rows: dict[int, _Row]) -> Iterator[tuple[dict[str, object], Province]]:
    has_extras = bool(extras(Province))
    for y, row in rows.items():
        for x, p in row:
            marked = p.coast or p.road or p.river or p.barrier or p.eased or p.hindered or p.towns
            if marked or (has_extras and extras_set(p)):
                yield {"x": x, "y": y} | {each: True for each in FEATURES if getattr(p, each)}, p
