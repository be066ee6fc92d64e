"""Lays a world out as the rows of its tables, and builds one from rows in any order."""

from collections import defaultdict
from collections.abc import Iterator
from sys import intern
from typing import Any

from msgspec import ValidationError, convert
from msgspec.structs import force_setattr
from sqlalchemy import Table

from legends.store.packing import DamageError, pack, unpack
from legends.store.world import tables as t
from legends.world.character import Character, Injury, Stance, Tactics
from legends.world.extras import all_extras_set, extras, holder_at
from legends.world.force import Force, Journey, Mode, Slot, Soldiers
from legends.world.map import Atlas, Enchantment, Map
from legends.world.places import Place
from legends.world.stacks import Stacks
from legends.world.world import Faction, Player, Side, World

TableRow = tuple[Any, ...]  # a table's columns in order, without `since` and `until`
Rows = dict[Table, list[TableRow]]

# An atlas is cut into squares of this side. With a row for each province, saving what a hundred
# players saw would take longer than the rest of the turn.
_PATCH = 8
_NO_SOLDIERS = Soldiers("", 0)


def rows_of(world: World) -> Rows:
    rows: Rows = {table: [] for table in t.WORLD_TABLES}
    rows[t.factions] = [(faction.id, faction.name) for faction in world.factions.values()]
    rows[t.players] = [(p.id, p.name, p.faction, p.email, p.missed) for p in world.players.values()]
    _add_map(rows, world.map)
    for force in world.forces.values():
        _add_force(rows, force)
    for side, atlas in world.atlases.items():
        rows[t.atlas_patches].extend(_patches(side, atlas))
    rows[t.extras].extend(_extras(world))
    return rows


def put_in_stored_order(world: World) -> None:
    """A tidy world differs from one that is read back only in the order of its atlases."""
    world.atlases = {
        side: {place: atlas[place] for place in sorted(sorted(atlas), key=_patch_of)}
        for side, atlas in sorted(world.atlases.items())
    }


def _add_map(rows: Rows, map: Map) -> None:
    rows[t.map_rows].extend(enumerate(map.rows, 1))
    for feature, places in ("road", map.roads), ("river", map.rivers), ("barrier", map.barriers):
        rows[t.map_features].extend((x, y, feature) for x, y in places)
    for number, spell in enumerate(map.enchantments, 1):
        rows[t.enchantments].append(
            (number, spell.effect, *spell.place, spell.marches, spell.caster)
        )


def _add_force(rows: Rows, f: Force) -> None:
    journey = (int(f.journey.mode), *f.journey.goal) if f.journey else (None, None, None)
    rows[t.forces].append(
        (f.id, f.owner, f.kind, f.name, *f.place, f.charmed, f.stealthy, *journey)
    )
    for race, count in f.population.items():
        rows[t.population].append((f.id, race, count))
    _add_items(rows, f.id, 0, f.items)
    for number, slot in f.slots.items():
        s = slot.soldiers or _NO_SOLDIERS
        soldiers = (s.race or None, s.count, s.weapon, s.armour, s.mount)
        rows[t.slots].append((f.id, number, *soldiers, *_tactics(slot.tactics)))
        _add_items(rows, f.id, number, slot.ships)
    for character in f.characters.values():
        _add_character(rows, character, f.id)


def _add_character(rows: Rows, c: Character, force: int) -> None:
    kit = (c.weapon, c.armour, c.mount, c.augment)
    rows[t.characters].append(
        (c.id, force, c.owner, c.name, c.race, c.level, c.slot, c.dead, *kit, *_tactics(c.tactics))
    )
    _add_items(rows, c.id, 0, c.items)
    abilities = rows[t.abilities]
    for sort, values in ("skill", c.skills), ("stat", c.stats), ("spell", c.spells):
        for name, value in values.items():
            abilities.append((c.id, sort, name, value))
    for name in set(c.specials):
        abilities.append((c.id, "special", name, 1))
    for number, injury in enumerate(c.injuries, 1):
        rows[t.injuries].append((c.id, number, injury.part, injury.kind, injury.turns))


def _add_items(rows: Rows, holder: int, slot: int, items: Stacks) -> None:
    for kind, count in items.items():
        rows[t.items].append((holder, slot, kind, count))


def _tactics(tactics: Tactics | None) -> TableRow:
    return (tactics.stance, tactics.retreat, tactics.risk) if tactics else (None, None, None)


def _patch_of(place: Place) -> tuple[int, int]:
    return place[0] // _PATCH, place[1] // _PATCH


def _patches(side: Side, atlas: Atlas) -> Iterator[TableRow]:
    # The first patch is written even if empty, so that a side which knows nothing keeps its atlas.
    patches: dict[tuple[int, int], Atlas] = defaultdict(dict, {(0, 0): {}})
    for place in sorted(atlas):
        patches[_patch_of(place)][place] = atlas[place]
    for (across, down), patch in patches.items():
        yield side, across, down, pack(patch)


def _extras(world: World) -> Iterator[TableRow]:
    """One for each that differs from its default."""
    for path, holder, values in all_extras_set(world):
        for name, value in values.items():
            stored = extras(type(holder))[name].encode_name
            yield f"world{path}", stored, value if type(value) in (int, bool, str) else pack(value)


def fill(world: World, rows: Rows) -> None:
    """Fills an empty world, which has only its name, turn, size and the like."""
    for table_rows in rows.values():
        table_rows.sort()  # each table's key comes first
    world.factions = {row[0]: Faction(*row) for row in rows[t.factions]}
    world.players = {row[0]: Player(*row) for row in rows[t.players]}
    _fill_map(world.map, rows)
    world.forces = _forces(rows)
    characters = _characters(rows, world.forces)
    for holder, slot, kind, count in rows[t.items]:
        if slot:
            world.forces[holder].slots[slot].ships[intern(kind)] = count
        else:
            (characters.get(holder) or world.forces[holder]).items[intern(kind)] = count
    for side, _, _, packed in rows[t.atlas_patches]:
        world.atlases.setdefault(side, {}).update(unpack(packed, Atlas))
    fill_extras(world, rows[t.extras])


def fill_extras(world: World, rows: list[TableRow]) -> None:
    for path, name, value in rows:
        try:
            holder = holder_at(world, str(path))
            field = {each.encode_name: each for each in extras(type(holder)).values()}[name]
            plain = not isinstance(value, bytes)
            read = convert(value, field.type, strict=False) if plain else unpack(value, field.type)
        except (LookupError, ValueError, ValidationError):
            raise DamageError(f"it cannot place the {name} of {path}") from None
        force_setattr(holder, field.name, read)


def _fill_map(map: Map, rows: Rows) -> None:
    def places(wanted: str) -> frozenset[Place]:
        return frozenset((x, y) for x, y, feature in rows[t.map_features] if feature == wanted)

    map.rows = [terrain for _, terrain in rows[t.map_rows]]
    map.roads, map.rivers, map.barriers = places("road"), places("river"), places("barrier")
    map.enchantments = [
        Enchantment(effect, (x, y), marches, caster)
        for _, effect, x, y, marches, caster in rows[t.enchantments]
    ]


def _forces(rows: Rows) -> dict[int, Force]:
    forces = {}
    for id, owner, kind, name, x, y, charmed, stealthy, mode, goal_x, goal_y in rows[t.forces]:
        force = forces[id] = Force(id, kind, owner, name, (x, y))
        force.charmed, force.stealthy = bool(charmed), bool(stealthy)
        force.journey = Journey(Mode(mode), (goal_x, goal_y)) if mode else None
    for id, race, count in rows[t.population]:
        forces[id].population[intern(race)] = count
    for id, number, race, count, weapon, armour, mount, stance, retreat, risk in rows[t.slots]:
        soldiers = Soldiers(race, count, weapon, armour, mount) if race else None
        forces[id].slots[number] = Slot(soldiers, tactics=_read_tactics(stance, retreat, risk))
    return forces


def _characters(rows: Rows, forces: dict[int, Force]) -> dict[int, Character]:
    characters = {}
    for id, force, owner, name, race, level, slot, dead, *rest in rows[t.characters]:
        c = Character(id, name, race, owner, level, slot, bool(dead))
        c.weapon, c.armour, c.mount, c.augment, stance, retreat, risk = rest
        c.tactics = _read_tactics(stance, retreat, risk)
        characters[id] = forces[force].characters[id] = c
    for id, kind, name, value in rows[t.abilities]:
        c = characters[id]
        if kind == "special":
            c.specials.append(name)
        elif kind == "spell":
            c.spells[name] = bool(value)
        else:
            (c.skills if kind == "skill" else c.stats)[name] = value
    for id, _, part, kind, turns in rows[t.injuries]:
        characters[id].injuries.append(Injury(part, kind, turns))
    return characters


def _read_tactics(stance: Stance | None, retreat: int | None, risk: int | None) -> Tactics | None:
    return Tactics(stance, retreat, bool(risk)) if stance else None
