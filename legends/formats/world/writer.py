"""Writes the world XML: the whole state, or a player's view."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from lxml import etree
from lxml.etree import _Element as Element
from msgspec import Struct

from legends.formats.markup import DECLARATION, element, from_tree, given, quoted, worded
from legends.formats.world.forms import write_extras
from legends.formats.world.reader import FORMAT
from legends.world.character import Character
from legends.world.extras import extras, extras_set
from legends.world.force import TOWN, Force
from legends.world.map import FEATURES, UNKNOWN, Atlas, Map, Province
from legends.world.rules.rule_set import Rules
from legends.world.stacks import Stacks
from legends.world.tactics import Tactics
from legends.world.world import Side, World

_MEMORISED = ' memorised="true"'


def write_world(world: World, rules: Rules) -> bytes:
    return (DECLARATION + world_element("", world, rules)).encode()


def world_element(pad: str, world: World, rules: Rules) -> str:
    return _Writer(rules).world(pad, world)


def stacks(pad: str, items: Stacks, population: Stacks | None = None) -> str:
    text = ""
    for race, count in population.items() if population else ():
        text += f'{pad}<population race="{quoted(race)}" count="{count}"/>\n'
    for kind, count in items.items():
        text += f'{pad}<item kind="{quoted(kind)}" count="{count}"/>\n'
    return text


class _Writer:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def world(self, outer: str, world: World) -> str:
        pad, own = outer + "  ", given(format=FORMAT, name=world.name, turn=world.turn)
        known = None if world.viewer is None else world.atlases[world.side(world.viewer)]
        parts = [self._map(pad, world.map, known)]
        for faction in world.factions.values():
            parts += [self._thing(pad, "faction", faction, given(id=faction.id, name=faction.name))]
        for p in world.players.values():
            who = given(id=p.id, name=p.name, faction=p.faction, email=p.email)
            parts.append(self._thing(pad, "player", p, who + given(missed=p.missed or None)))
        if known is None:
            parts += [self._force(pad, force) for force in world.forces.values()]
            own += given(seed=world.seed, next_id=world.next_id)
            for side, atlas in sorted(world.atlases.items()):
                parts.append(element(pad, "atlas", _side(side), self._atlas(pad + "  ", atlas)))
        else:
            parts += self._forces_in_view(pad, world)
            parts += self._remembered_towns(pad, world, known)
        parts += [element(pad, "winner", _side(side)) for side in world.winners]
        more, last = self._extras(outer, world)
        return element(outer, "world", own + more, "".join([*parts, last]))

    def _thing(self, pad: str, tag: str, thing: Struct, own: str, children: str = "") -> str:
        if not extras_set(thing):
            return element(pad, tag, own, children)
        more, first = self._extras(pad, thing)
        return element(pad, tag, own + more, first + children)

    def _extras(self, pad: str, thing: Struct) -> tuple[str, str]:
        """As attributes and as children."""
        holder = etree.Element("extras")
        write_extras(holder, thing, self._force_into)
        attributes = "".join([f' {name}="{quoted(value)}"' for name, value in holder.items()])
        return attributes, "".join([from_tree(pad + "  ", child) for child in holder])

    def _force_into(self, parent: Element, force: Force) -> None:
        tree = etree.fromstring(self._force("", force))
        parent.attrib.update(tree.items())
        parent.extend(tree)

    def _map(self, outer: str, size: Map, known: Atlas | None) -> str:
        pad = outer + "  "
        if known is None:
            parts = [worded(pad, "row", row) for row in size.rows]
            marked = size.roads, size.rivers, size.barriers
            for x, y in sorted(frozenset().union(*marked), key=lambda p: (p[1], p[0])):
                road, river, barrier = ((x, y) in places for places in marked)
                features = given(x=x, y=y, road=road, river=river, barrier=barrier)
                parts.append(element(pad, "province", features))
        else:
            parts = [self._known_map(pad, size.width, size.height, known)]
        for s in size.enchantments:
            x, y = s.place
            own = given(effect=s.effect, x=x, y=y, marches=s.marches, caster=s.caster or None)
            parts.append(self._thing(pad, "enchantment", s, own))
        more, last = self._extras(outer, size)
        return element(outer, "map", more, "".join([*parts, last]))

    def _known_map(self, pad: str, width: int, height: int, known: Atlas) -> str:
        """Allies know the same, and come one after another."""
        same = pad, width, height, dict(known)
        last: tuple[object, str] = self._rules.worked_out.get(_Writer, (None, ""))
        if last[0] != same:
            rows, blank = _by_row(known), _strip(pad, "row", [], 1, width)
            parts = [
                _strip(pad, "row", rows[y], 1, width) if y in rows else blank
                for y in range(1, height + 1)
            ]
            for where, features, province in _features(rows):
                if features or extras_set(province):
                    parts.append(self._thing(pad, "province", province, where + features))
            last = self._rules.worked_out[_Writer] = same, "".join(parts)
        return last[1]

    def _atlas(self, pad: str, atlas: Atlas) -> str:
        rows = _by_row(atlas)
        parts = [
            _strip(pad, "known", row, row[0][0], row[-1][0], given(x=row[0][0], y=y))
            for y, row in rows.items()
        ]
        for where, features, province in _features(rows):
            towns = [
                self._thing(pad + "  ", "town", t, given(id=t.id, name=t.name, owner=t.owner))
                for t in province.towns
            ]
            parts.append(self._thing(pad, "feature", province, where + features, "".join(towns)))
        return "".join(parts)

    def _forces_in_view(self, pad: str, view: World) -> Iterator[str]:
        """Allies see the very same outlines of others' forces, which no one changes."""
        kept: dict[str, dict[int, tuple[Force, str]]] = self._rules.worked_out.setdefault(Force, {})
        before, now = kept.get(pad, {}), {}
        for number, force in view.forces.items():
            known = before.get(number)
            if not (known and known[0] is force):
                known = force, self._force(pad, force)
            if force.size is not None:
                now[number] = known
            yield known[1]
        kept[pad] = now

    def _remembered_towns(self, pad: str, view: World, known: Atlas) -> Iterator[str]:
        towns = [(t, place, p.seen) for place, p in known.items() if p.towns for t in p.towns]
        for t, (x, y), seen in sorted(towns, key=lambda each: each[0].id):
            if t.id not in view.forces:
                own = given(id=t.id, kind=TOWN, owner=t.owner, name=t.name, x=x, y=y, seen=seen)
                yield self._thing(pad, "force", t, own)

    def _force(self, outer: str, f: Force) -> str:
        pad, (x, y), inside = outer + "  ", f.place, ""
        own = (
            f' id="{f.id}" kind="{f.kind}" owner="{f.owner}" name="{quoted(f.name)}" x="{x}"'
            f' y="{y}"{_state(f.charmed, f.stealthy, f.size)}'
        )
        for character in f.characters.values():
            inside += self._character(pad, character)
        for number, slot in f.slots.items():
            inner, held = pad + "  ", ""
            if s := slot.soldiers:
                kit = _kit(s.weapon, s.armour, s.mount)
                who = f' race="{quoted(s.race)}" count="{s.count}"{kit}'
                held = self._thing(inner, "soldiers", s, who)
            held += stacks(inner, slot.ships) + self._tactics(inner, slot.tactics)
            inside += self._thing(pad, "slot", slot, f' number="{number}"', held)
        inside += stacks(pad, f.items, f.population)
        if j := f.journey:
            goal = given(mode=j.mode.value, x=j.goal[0], y=j.goal[1])
            inside += self._thing(pad, "journey", j, goal)
        return self._thing(outer, "force", f, own, inside)

    def _character(self, outer: str, c: Character) -> str:
        pad, inside = outer + "  ", ""
        own = f' id="{c.id}" name="{quoted(c.name)}" race="{quoted(c.race)}" owner="{c.owner}"'
        own += _rank(None if c.burden else c.level, c.slot, c.dead)
        own += _kit(c.weapon, c.armour, c.mount, c.augment)
        for name, level in c.skills.items():
            inside += f'{pad}<skill name="{quoted(name)}" level="{level}"/>\n'
        for name, memorised in c.spells.items():
            number = self._rules.spells[name].number
            inside += f'{pad}<spell number="{number}"{_MEMORISED * memorised}/>\n'
        inside += stacks(pad, c.items)
        for name, value in c.stats.items():
            inside += element(pad, "stat", given(name=name, value=value))
        for name in c.specials:
            inside += element(pad, "special", given(name=name))
        for hurt in c.injuries:
            harm = given(part=hurt.part, kind=hurt.kind, turns=hurt.turns)
            inside += self._thing(pad, "injury", hurt, harm)
        inside += self._tactics(pad, c.tactics)
        if c.burden:
            inside += element(pad, "burden", given(**c.burden._asdict()))
        return self._thing(outer, "character", c, own, inside)

    def _tactics(self, pad: str, t: Tactics | None) -> str:
        if t is None:
            return ""
        own = given(stance=t.stance, retreat=t.retreat, risk=t.risk)
        return self._thing(pad, "tactics", t, own)


@lru_cache(maxsize=256)
def _state(charmed: bool, stealthy: bool, size: str | None) -> str:
    return given(charmed=charmed, stealthy=stealthy, size=size)


@lru_cache(maxsize=256)
def _rank(level: int | None, slot: int, dead: bool) -> str:
    return given(level=level, slot=slot or None, dead=dead)


@lru_cache(maxsize=256)
def _kit(*items: str | None) -> str:
    return given(**dict(zip(("weapon", "armour", "mount", "augment"), items, strict=False)))


def _side(side: Side) -> str:
    kind, _, number = side.partition("-")
    return given(**{kind: number})


_Row = list[tuple[int, Province]]


def _by_row(atlas: Atlas) -> dict[int, _Row]:
    rows: dict[int, _Row] = defaultdict(list)
    for (x, y), province in atlas.items():
        rows[y].append((x, province))
    return {y: sorted(rows[y]) for y in sorted(rows)}


def _strip(pad: str, tag: str, row: _Row, west: int, east: int, where: str = "") -> str:
    letters = [UNKNOWN] * (east - west + 1)
    for x, province in row:
        letters[x - west] = province.terrain
    seen = " ".join([f"{province.seen}" for _, province in row])
    return worded(pad, tag, "".join(letters), f'{where} seen="{seen}"' if seen else where)


def _features(rows: dict[int, _Row]) -> Iterator[tuple[str, str, Province]]:
    has_extras = bool(extras(Province))
    for y, row in rows.items():
        for x, p in row:
            marked = p.coast or p.road or p.river or p.barrier or p.eased or p.hindered or p.towns
            if marked or (has_extras and extras_set(p)):
                found = "".join([f' {each}="true"' for each in FEATURES if getattr(p, each)])
                yield f' x="{x}" y="{y}"', found, p
