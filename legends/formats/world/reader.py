"""Reads the world XML: a scenario, an export, or the view inside a result."""

import re
from pathlib import Path

from msgspec.structs import replace

from legends.common import limits
from legends.common.files import read_bytes
from legends.common.prose import shorten
from legends.formats.world.force_reader import ForceReader
from legends.formats.world.forms import allow, read_extras
from legends.formats.world.map_reader import read_atlas, read_map, read_terrain, read_view_atlas
from legends.formats.world.story_faults import check_story
from legends.formats.world.values import Scope
from legends.formats.xml_file import Node, parse
from legends.language.tokens import whole
from legends.world.force import Force
from legends.world.map import KnownTown
from legends.world.rules.rule_set import Rules
from legends.world.world import Faction, Player, Side, World

FORMAT = 1
LARGEST_SEED = 2**63 - 1
_LARGEST_FIRST_ID = 900_000_000


def load_world(path: Path, rules: Rules) -> World:
    return read_world(read_bytes(path, limits.XML_BYTES, "a world file"), str(path), rules)


def read_world(data: bytes, file: str, rules: Rules) -> World:
    root = parse(data, file)
    if root.tag != "world":
        root.fault(
            "cannot open a world file, which starts with <world>. Name a scenario or export."
        )
        root.raise_faults()
    return world_from(root, rules)


def check_format(node: Node) -> None:
    if (version := node.number("format", FORMAT, 1)) > FORMAT:
        node.fault(f"is format {version}, and this engine reads format {FORMAT}. Upgrade it.")
        node.raise_faults()


def world_from(node: Node, rules: Rules, viewer: int | None = None) -> World:
    view = viewer is not None
    check_format(node)
    allow(
        node,
        World,
        "format name turn seed next-id snapshot",
        "map faction player force atlas winner",
    )
    drawing = node.child("map")
    if drawing is None:
        node.fault("has no map. Add <map> with rows such as <row>~..f</row>.")
        node.raise_faults()
    assert drawing is not None
    players = None if view else {whole(each.get("id") or "") for each in node.children("player")}
    scope = Scope(rules, read_terrain(drawing, rules, view=view), players, _lone_force)
    size, more = read_map(drawing, scope, view=view), read_extras(node, World, scope)
    world = World(node.name("Legends"), node.number("turn", 0), size, viewer=viewer, **more)
    world.seed = node.number("seed", 0, 0, LARGEST_SEED) if node.has("seed") else None
    _read_players(node, world, scope)
    if viewer is not None:
        world.atlases[world.side(viewer)] = read_view_atlas(drawing, scope)
    reader = ForceReader(scope)
    for child in node.children("force"):
        force = reader.force(child)
        if not child.has("seen"):
            world.forces[force.id] = force
        # In a view each town is on the map, and one with `seen` is only remembered.
        for atlas in world.atlases.values() if force.is_town else ():
            if known := atlas.get(force.place):
                town = KnownTown.of(force, None if child.has("seen") else rules)
                atlas[force.place] = replace(known, towns=(*known.towns, town))
    for child in node.children("atlas"):
        world.atlases[_side(child)] = read_atlas(child, scope)
    for child in node.children("winner"):
        child.allow("faction player")
        world.winners += (_side(child),)
    if not view:
        check_story(node, world, rules, reader.ids)
        world.next_id = max(node.number("next-id", 1), max(reader.ids, default=0) + 1)
        if world.next_id > _LARGEST_FIRST_ID + 1 and not node.has("next-id"):
            node.fault(f"leaves no room for new ids. Use ids of up to {_LARGEST_FIRST_ID:,}.")
    node.raise_faults()
    world.tidy()
    return world


def _lone_force(scope: Scope, node: Node) -> Force:
    """A force among the extras, whose ids are its own affair."""
    return ForceReader(scope).force(node)


def _read_players(node: Node, world: World, scope: Scope) -> None:
    for child in node.children("faction"):
        allow(child, Faction, "id name")
        number = child.number("id", None, 1)
        if number in world.factions:
            child.fault(f"id {number} is given twice. Choose another.")
        world.factions[number] = Faction(
            number, child.name(f"Faction {number}"), **read_extras(child, Faction, scope)
        )
    for child in node.children("player"):
        allow(child, Player, "id name faction email missed")
        number, faction = child.number("id", None, 1), child.number("faction", 0)
        email = child.get("email")
        if number in world.players:
            child.fault(f"id {number} is given twice. Choose another.")
        if faction and faction not in world.factions:
            child.fault(
                f'is in faction {faction}, which is not declared. Add <faction id="{faction}"/>.'
            )
        if email and not re.fullmatch(r"[^\s@<>,;]{1,64}@[^\s@<>,;]{1,190}", email):
            child.fault(f'email="{shorten(email)}": give one plain address, as ann@example.org.')
        name, missed = child.name(f"Player {number}"), child.number("missed", 0)
        more = read_extras(child, Player, scope)
        world.players[number] = Player(number, name, faction or None, email, missed, **more)


def _side(node: Node) -> Side:
    kind = "faction" if node.has("faction") else "player"
    return f"{kind}-{node.number(kind, None, 1)}"
