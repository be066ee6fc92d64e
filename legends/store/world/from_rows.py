"""Builds a world from the rows of its tables, in one order whatever order they come in."""

from sys import intern

from msgspec import ValidationError, convert
from msgspec.structs import force_setattr

from legends.store.packing import DamageError, unpack
from legends.store.world import tables as t
from legends.store.world.to_rows import Rows, TableRow
from legends.world.character import Character, Injury, Stance, Tactics
from legends.world.extras import extras, holders
from legends.world.force import Force, Journey, Mode, Slot, Soldiers
from legends.world.map import Atlas, Enchantment, Map
from legends.world.places import Place
from legends.world.world import Faction, Player, World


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
    found = dict(holders(world))
    for path, name, value in rows:
        try:
            field = {each.encode_name: each for each in extras(type(found[path])).values()}[name]
            plain = not isinstance(value, bytes)
            read = convert(value, field.type, strict=False) if plain else unpack(value, field.type)
        except (KeyError, ValidationError):
            raise DamageError(f"it cannot place the {name} of {path}") from None
        force_setattr(found[path], field.name, read)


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
