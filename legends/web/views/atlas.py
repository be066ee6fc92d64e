"""The map as a browser draws it: what stands on it, and its ground in square sheets."""

from typing import Any

from legends.common.prose import tenths
from legends.present.forces import kind_words
from legends.present.map.scene import Scene
from legends.present.map.signs import look
from legends.world.character import label
from legends.world.map import FEATURES, Province
from legends.world.rules.rule_set import Rules
from legends.world.survey import Survey
from legends.world.world import World

SHEET = 64  # provinces a side


def signs(scene: Scene) -> dict[str, Any]:
    """It serves for the GM's whole world as for a player's view."""
    world, rules = scene.world, scene.rules

    def owned(owner: int) -> dict[str, str]:
        return {"relation": scene.relation(owner), "owner": world.owner_label(owner)}

    towns = [
        {"ref": str(town.id), "name": town.name, "label": label(town.name, town.id)}
        | {"kind": "town", "place": place, **owned(town.owner)}
        | {"size": (seen := world.forces.get(town.id)) and seen.size}
        for place, town in scene.towns
    ]
    forces = [
        {"ref": str(force.id), "name": force.name, "label": force.label, "place": force.place}
        | {"kind": kind_words(force), "size": force.size, **owned(force.owner)}
        for standing in scene.forces.values()
        for force in standing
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
        "things": [*towns, *forces],
        "legs": sorted({leg for legs in scene.legs.values() for leg in legs}),
        "battles": sorted(scene.battles),
    }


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
                kinds.append(_kind(province, survey))
            cells.append(numbers[province] if province else -1)
    return {"kinds": kinds, "cells": cells}


def _kind(province: Province, survey: Survey) -> dict[str, Any]:
    going = survey.going(province)
    return {feature: True for feature in FEATURES if getattr(province, feature)} | {
        "terrain": province.terrain,
        "seen": province.seen,
        "cost": tenths(going.cost),
        "sum": going.words,
    }
