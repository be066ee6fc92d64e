"""Says in words how two worlds, rule sets or turns differ: for `edit`, and for `verify`."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from legends.common.prose import plain, several
from legends.world.extras import extras
from legends.world.force import Force
from legends.world.map import Map
from legends.world.places import at
from legends.world.rules.rule_set import Rules
from legends.world.world import World

_MOST_PLACES = 20  # named in one line


def world_differences(old: World, new: World) -> Iterator[str]:
    for field in "name", "turn", "next_id", "winners", *extras(World):
        yield from differences(f"The game: {field}", getattr(old, field), getattr(new, field))
    if old.seed != new.seed:
        yield "The game: the seed was changed."  # to what is a secret
    yield from _map_differences(old.map, new.map)
    yield from _each("Faction", old.factions, new.factions)
    yield from _each("Player", old.players, new.players)
    yield from _each("Force", _bare_forces(old), _bare_forces(new))
    yield from _each("Character", _characters(old), _characters(new))
    for side in sorted(old.atlases.keys() | new.atlases.keys()):
        before, after = old.atlases.get(side, {}), new.atlases.get(side, {})
        if before != after:
            places = [at(p) for p in sorted({*before, *after}) if before.get(p) != after.get(p)]
            name = (new if side in new.atlases else old).side_name(side)
            yield f"The map of {name} differs in {provinces(places)}."


def rule_differences(old: Rules, new: Rules) -> list[str]:
    return list(differences("The rules:", old, new))


def differences(path: str, old: object, new: object) -> Iterator[str]:
    """One line for each innermost value that differs, named by the way to it."""
    if old == new:
        return
    if isinstance(old, Struct) and type(old) is type(new):
        yield from differences(path, asdict(old), asdict(new))
    elif isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            name = _words(key) if isinstance(key, tuple) else key
            yield from differences(f"{path} {name}", old.get(key), new.get(key))
    elif isinstance(old, list) and isinstance(new, list) and isinstance((old or new)[0], Struct):
        yield from differences(path, dict(enumerate(old, 1)), dict(enumerate(new, 1)))
    else:
        yield f"{path} was {_words(old)}, and is now {_words(new)}."


def _each(noun: str, old: Mapping[int, Any], new: Mapping[int, Any]) -> Iterator[str]:
    for id in sorted(old.keys() | new.keys()):
        before, after = old.get(id), new.get(id)
        if before == after:
            continue
        fields = _fields(before or after)
        title = f"{noun} {id} ({fields.pop('name')})"
        if before and after:
            yield from differences(f"{title}:", _fields(before), _fields(after))
        else:
            held = _words(fields) if any(fields.values()) else ""
            yield f"{title} was {'added' if after else 'removed'}{held and ': '}{held}."


def _fields(thing: Any) -> dict[str, Any]:
    fields = thing if isinstance(thing, dict) else asdict(thing)
    return {name.replace("_", " "): value for name, value in fields.items() if name != "id"}


def _bare_forces(world: World) -> dict[int, Force]:
    return {id: replace(force, characters={}) for id, force in world.forces.items()}


def _characters(world: World) -> dict[int, dict[str, Any]]:
    return {each.id: {"force": force.id, **asdict(each)} for each, force in world.characters()}


def _map_differences(old: Map, new: Map) -> Iterator[str]:
    if (old.width, old.height) != (new.width, new.height):
        yield f"The map was {old.width} × {old.height}, and is now {new.width} × {new.height}."
    changed = [
        f'{x},{y} from "{a}" to "{b}"'
        for y, (before, after) in enumerate(zip(old.rows, new.rows, strict=False), 1)
        if before != after
        for x, (a, b) in enumerate(zip(before, after, strict=False), 1)
        if a != b
    ]
    if changed:
        yield f"The terrain was changed in {provinces(changed)}."
    for feature in "roads", "rivers", "barriers":
        before, after = getattr(old, feature), getattr(new, feature)
        for verb, places in ("added to", after - before), ("taken from", before - after):
            if places:
                where = provinces([at(place) for place in sorted(places)])
                yield f"{feature.capitalize()} were {verb} {where}."
    yield from differences("The map: spell", old.enchantments, new.enchantments)
    for field in extras(Map):
        yield from differences(f"The map: {field}", getattr(old, field), getattr(new, field))


def provinces(places: list[str]) -> str:
    rest = "; and more" if len(places) > _MOST_PLACES else ""
    return f"{several(len(places), 'province')}: {'; '.join(places[:_MOST_PLACES])}{rest}"


def _words(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int():
            return str(int(value))
        case Decimal():
            return plain(value)
        case _ if not value:
            return "none"
        case str():
            return f'"{value}"'
        case (int(x), int(y)) if isinstance(value, tuple):
            return at((x, y))
        case Struct():
            return _words(asdict(value))
        case dict():
            return ", ".join(f"{key} {_inner(inner)}" for key, inner in value.items() if inner)
        case set() | frozenset():
            return _words(sorted(value))
        case list() | tuple():
            return ", ".join(map(_inner, value))
    return str(value)


def _inner(value: object) -> str:
    return f"({_words(value)})" if isinstance(value, dict | list | Struct) else _words(value)
