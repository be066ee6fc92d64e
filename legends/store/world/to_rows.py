"""Lays a world out as the rows of its tables."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Table

from legends.store.packing import pack
from legends.store.world import tables as t
from legends.world.character import Character, Tactics
from legends.world.extras import extras, extras_set, holders
from legends.world.force import Force, Soldiers
from legends.world.map import Atlas, Map
from legends.world.places import Place
from legends.world.world import Side, World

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
    rows[t.population] += [(f.id, race, count) for race, count in f.population.items()]
    rows[t.items] += [(f.id, 0, kind, count) for kind, count in f.items.items()]
    for number, slot in f.slots.items():
        s = slot.soldiers or _NO_SOLDIERS
        soldiers = (s.race or None, s.count, s.weapon, s.armour, s.mount)
        rows[t.slots].append((f.id, number, *soldiers, *_tactics(slot.tactics)))
        rows[t.items] += [(f.id, number, kind, count) for kind, count in slot.ships.items()]
    for character in f.characters.values():
        _add_character(rows, character, f.id)


def _add_character(rows: Rows, c: Character, force: int) -> None:
    kit = (c.weapon, c.armour, c.mount, c.augment)
    rows[t.characters].append(
        (c.id, force, c.owner, c.name, c.race, c.level, c.slot, c.dead, *kit, *_tactics(c.tactics))
    )
    rows[t.items] += [(c.id, 0, kind, count) for kind, count in c.items.items()]
    abilities = rows[t.abilities]
    abilities += [(c.id, "skill", name, level) for name, level in c.skills.items()]
    abilities += [(c.id, "stat", name, value) for name, value in c.stats.items()]
    abilities += [(c.id, "spell", name, memorised) for name, memorised in c.spells.items()]
    abilities += [(c.id, "special", name, 1) for name in set(c.specials)]
    for number, injury in enumerate(c.injuries, 1):
        rows[t.injuries].append((c.id, number, injury.part, injury.kind, injury.turns))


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
    for path, holder in holders(world):
        for name, value in extras_set(holder).items():
            stored = extras(type(holder))[name].encode_name
            yield path, stored, value if type(value) in (int, bool, str) else pack(value)
