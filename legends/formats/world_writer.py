"""Writes the world XML: the whole state, or a player's view."""

from collections import defaultdict
from collections.abc import Iterator

from lxml import etree
from lxml.etree import _Element as Element

from legends.formats.world_reader import FORMAT
from legends.world.character import Character
from legends.world.force import Force
from legends.world.map import FEATURES, UNKNOWN, Atlas, Province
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
    root = etree.Element("world", attributes(format=FORMAT, name=world.name, turn=world.turn))
    known = None if world.viewer is None else world.atlases[world.side(world.viewer)]
    if known is None:
        root.attrib.update(attributes(seed=world.seed, next_id=world.next_id))
    _add_map(add(root, "map"), world, known)
    for faction in world.factions.values():
        add(root, "faction", id=faction.id, name=faction.name)
    for p in world.players.values():
        add(
            root,
            "player",
            id=p.id,
            name=p.name,
            faction=p.faction,
            email=p.email,
            missed=p.missed or None,
        )
    for force in world.forces.values():
        _add_force(root, force, rules)
    if known is None:
        for side, atlas in sorted(world.atlases.items()):
            _add_atlas(add(root, "atlas", **_side(side)), atlas)
    else:
        _add_remembered_towns(root, world, known)
    for side in world.winners:
        add(root, "winner", **_side(side))
    return root


def _side(side: Side) -> dict[str, str]:
    kind, _, number = side.partition("-")
    return {kind: number}


def _add_map(element: Element, world: World, known: Atlas | None) -> None:
    size = world.map
    if known is None:
        for row in size.rows:
            add(element, "row").text = row
        for x, y in sorted(size.roads | size.rivers | size.barriers, key=lambda p: (p[1], p[0])):
            road, river, barrier = ((x, y) in s for s in (size.roads, size.rivers, size.barriers))
            add(element, "province", x=x, y=y, road=road, river=river, barrier=barrier)
    else:
        rows = _by_row(known)
        for y in range(1, size.height + 1):
            _add_strip(element, "row", rows.get(y, []), 1, size.width)
        for features, _ in _features(rows):
            if len(features) > 2:
                etree.SubElement(element, "province", features)
    for spell in size.enchantments:
        (x, y), caster = spell.place, spell.caster or None
        add(
            element,
            "enchantment",
            effect=spell.effect,
            x=x,
            y=y,
            marches=spell.marches,
            caster=caster,
        )


def _add_atlas(element: Element, atlas: Atlas) -> None:
    rows = _by_row(atlas)
    for y, row in rows.items():
        _add_strip(element, "known", row, row[0][0], row[-1][0], x=row[0][0], y=y)
    for features, province in _features(rows):
        feature = etree.SubElement(element, "feature", features)
        for town in province.towns:
            add(feature, "town", id=town.id, name=town.name, owner=town.owner)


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
    for y, row in rows.items():
        for x, p in row:
            if p.coast or p.road or p.river or p.barrier or p.eased or p.hindered or p.towns:
                found = {feature: "true" for feature in FEATURES if getattr(p, feature)}
                yield {"x": str(x), "y": str(y), **found}, p


def _add_remembered_towns(root: Element, view: World, known: Atlas) -> None:
    towns = [(t.id, t, place, p.seen) for place, p in known.items() for t in p.towns]
    for number, town, (x, y), seen in sorted(towns, key=lambda each: each[0]):
        if number not in view.forces:
            add(
                root,
                "force",
                id=number,
                kind="location",
                owner=town.owner,
                name=town.name,
                x=x,
                y=y,
                seen=seen,
            )


def _add_force(root: Element, force: Force, rules: Rules) -> None:
    f, (x, y) = force, force.place
    element = add(
        root, "force", id=f.id, kind=f.kind, owner=f.owner, name=f.name, x=x, y=y,
        charmed=f.charmed, stealthy=f.stealthy, size=f.size,
    )  # fmt: skip
    for character in force.characters.values():
        _add_character(element, character, rules)
    for number, slot in force.slots.items():
        holder = add(element, "slot", number=number)
        if s := slot.soldiers:
            add(
                holder,
                "soldiers",
                race=s.race,
                count=s.count,
                weapon=s.weapon,
                armour=s.armour,
                mount=s.mount,
            )
        add_stacks(holder, slot.ships)
        _add_tactics(holder, slot.tactics)
    add_stacks(element, force.items, force.population)
    if journey := force.journey:
        add(element, "journey", mode=journey.mode.value, x=journey.goal[0], y=journey.goal[1])


def _add_character(parent: Element, character: Character, rules: Rules) -> None:
    c = character
    element = add(
        parent, "character", id=c.id, name=c.name, race=c.race, owner=c.owner,
        level=None if c.burden else c.level, slot=c.slot or None, dead=c.dead,
        weapon=c.weapon, armour=c.armour, mount=c.mount, augment=c.augment,
    )  # fmt: skip
    for name, level in c.skills.items():
        add(element, "skill", name=name, level=level)
    for name, memorised in c.spells.items():
        add(element, "spell", number=rules.spells[name].number, memorised=memorised)
    add_stacks(element, c.items)
    for name, value in c.stats.items():
        add(element, "stat", name=name, value=value)
    for name in c.specials:
        add(element, "special", name=name)
    for injury in c.injuries:
        add(element, "injury", part=injury.part, kind=injury.kind, turns=injury.turns)
    _add_tactics(element, c.tactics)
    if c.burden:
        add(element, "burden", **c.burden._asdict())


def _add_tactics(parent: Element, tactics: Tactics | None) -> None:
    if tactics:
        add(parent, "tactics", stance=tactics.stance, retreat=tactics.retreat, risk=tactics.risk)
