"""The map as a browser draws it: what stands on it, and its ground in square sheets."""

from typing import Any

from legends.common.prose import tenths
from legends.engine.guards import is_threat
from legends.present.forces import kind_words
from legends.present.map.scene import Scene
from legends.present.map.signs import look
from legends.present.sections.sightings import town_words
from legends.world.character import label
from legends.world.map import FEATURES, KnownTown, Province
from legends.world.places import Place
from legends.world.rules.rule_set import Rules
from legends.world.survey import Survey
from legends.world.world import World

SHEET = 64  # provinces a side


def signs(scene: Scene) -> dict[str, Any]:
    """It serves for the GM's whole world as for a player's view."""
    world, rules = scene.world, scene.rules

    reader = world.players.get(world.viewer or 0)
    rumours = {each.id: each for each in reader.rumours} if reader else {}

    def owned(owner: int) -> dict[str, Any]:
        told = {"relation": scene.relation(owner), "owner": world.owner_label(owner)}
        # To the GM all players are "own", and only a colour tells them apart.
        return told | ({"player": owner} if reader is None and owner in world.players else {})

    towns = [
        {"ref": str(town.id), "name": town.name, "label": label(town.name, town.id)}
        | {"kind": "town", "place": place, **owned(town.owner)}
        | {"walls": _size_and_walls(scene, place, town)}
        for place, town in scene.towns
    ]
    forces = [
        {"ref": str(force.id), "name": force.name, "label": force.label, "place": force.place}
        | {"kind": "lair" if force.lair else kind_words(force), "size": force.size}
        | owned(force.owner)
        for standing in scene.forces.values()
        for force in standing
        if force.id not in rumours
    ]
    lairs = [
        _named(each.name, "lair", each.place, each.creatures)
        | {"ref": str(each.id), "label": label(each.name, each.id)}
        for each in rumours.values()
    ]
    places = [_named(p.name, "place", p.place, p.description) for p in world.map.places]
    places += [
        _named(r.name, "region", _middle(r.place, r.to), r.description) for r in world.map.regions
    ]
    places += [
        _named(word.capitalize(), word, place, "The report tells of it.")
        for word, where in scene.raids.items()
        for place in sorted(where)
    ]
    terrains = {
        terrain.letter: {"name": name, "water": terrain.water, "cost": tenths(terrain.cost)}
        | look(name, rules)._asdict()
        for name, terrain in rules.terrain.items()
    }
    return {
        "turn": world.turn,
        "width": world.map.width,
        "height": world.map.height,
        "sheet": SHEET,
        "terrains": terrains,
        "things": [*towns, *forces, *lairs, *places],
        "legs": sorted({leg for legs in scene.legs.values() for leg in legs}),
        "battles": sorted(scene.battles),
    }


def _size_and_walls(scene: Scene, place: Place, town: KnownTown) -> str:
    if now := scene.world.forces.get(town.id):
        return town_words(KnownTown.of(now, scene.rules), scene.rules)
    words, province = town_words(town, scene.rules), scene.survey.at(place)
    return f"{words} (as seen in turn {province.seen})" if town.size and province else words


def _named(name: str, kind: str, place: Place, about: str) -> dict[str, Any]:
    told = {"name": name, "label": name, "kind": kind, "place": place, "about": about}
    return told | {"ref": "", "relation": "neutral"}


def _middle(one: Place, other: Place) -> Place:
    return (one[0] + other[0]) // 2, (one[1] + other[1]) // 2


def sheet(world: World, rules: Rules, column: int, row: int) -> dict[str, Any]:
    """Row by row, each province's place in `kinds`; -1 where it is unknown or off the map."""
    survey = Survey(world, rules)
    kinds: list[dict[str, Any]] = []
    numbers: dict[Province, int] = {}
    cells = []
    for y in range(row * SHEET + 1, (row + 1) * SHEET + 1):
        for x in range(column * SHEET + 1, (column + 1) * SHEET + 1):
            province = survey.at((x, y))
            if province and province not in numbers:
                numbers[province] = len(kinds)
                kinds.append(kind(province, survey, world))
            cells.append(numbers[province] if province else -1)
    return {"kinds": kinds, "cells": cells}


def kind(province: Province, survey: Survey, world: World) -> dict[str, Any]:
    going = survey.going(province)
    return {feature: True for feature in FEATURES if getattr(province, feature)} | {
        "terrain": province.terrain,
        "seen": province.seen,
        "cost": tenths(going.cost),
        "sum": going.words,
        "guards": "; ".join(f"{g.label} of {world.owner_label(g.owner)}" for g in province.guards),
        "threat": any(is_threat(world, survey.rules, guard) for guard in province.guards),
    }
