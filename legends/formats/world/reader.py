"""Reads the world XML: a scenario, an export, or the view inside a result."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path

from msgspec.structs import replace

from legends.common import limits
from legends.common.files import read_bytes
from legends.common.prose import listing, shorten
from legends.formats.world.force_reader import ForceReader
from legends.formats.world.forms import allow, read_extras
from legends.formats.world.story_faults import check_lair, check_story
from legends.formats.world.values import Scope
from legends.formats.xml_file import Node, parse
from legends.language.tokens import whole
from legends.world.force import TOWN, Force, default_name
from legends.world.map import (
    FEATURES,
    MAP_EFFECTS,
    UNKNOWN,
    Atlas,
    Enchantment,
    KnownTown,
    Map,
    Province,
)
from legends.world.places import Place, at
from legends.world.rules.rule_set import Rules
from legends.world.world import Faction, Player, Side, World

FORMAT = 1
LARGEST_SEED = 2**63 - 1
_LARGEST_FIRST_ID = 900_000_000
_WORLD = "format name turn seed next-id snapshot", "map faction player force atlas winner"


def load_world(path: Path, rules: Rules) -> World:
    return read_world(read_bytes(path, limits.XML_BYTES, "a world file"), str(path), rules)


def read_world(data: bytes, file: str, rules: Rules) -> World:
    root = parse(data, file)
    if root.tag != "world":
        root.refuse(
            "cannot open a world file, which starts with <world>. Name a scenario or export."
        )
    return world_from(root, rules)


def check_format(node: Node) -> None:
    if (version := node.number("format", FORMAT, 1)) > FORMAT:
        node.refuse(f"is format {version}, and this engine reads format {FORMAT}. Upgrade it.")


def world_from(node: Node, rules: Rules, viewer: int | None = None) -> World:
    view = viewer is not None
    check_format(node)
    allow(node, World, *_WORLD)
    drawing = node.child("map")
    if drawing is None:
        node.refuse("has no map. Add <map> with rows such as <row>~..f</row>.")
    players = None if view else {whole(each.get("id") or "") for each in node.children("player")}
    scope = Scope(rules, _read_terrain(drawing, rules, view=view), players, _lone_force)
    size, more = _read_map(drawing, scope, view=view), read_extras(node, World, scope)
    world = World(node.name("Legends"), node.number("turn", 0), size, viewer=viewer, **more)
    world.seed = node.number("seed", 0, 0, LARGEST_SEED) if node.has("seed") else None
    _read_players(node, world, scope)
    if viewer is not None:
        world.atlases[world.side(viewer)] = _read_view_atlas(drawing, scope)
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
        world.atlases[_side(child)] = _read_atlas(child, scope)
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


def read_alone(
    node: Node, size: Map, rules: Rules, players: Collection[int], factions: Iterable[int]
) -> list[Force]:
    """Notes the faults in a <world> or <map> that holds only some parts, and gives its forces.

    Faults that lie between parts are not found, so the cost is that of these parts alone.
    """
    scope = Scope(rules, size, players, _lone_force)
    if node.tag == "map":
        _read_map(node, scope, view=False)
        return []
    allow(node, World, *_WORLD)
    read_extras(node, World, scope)
    known = {number: Faction(number, "") for number in factions if any(node.children("player"))}
    _read_players(node, World(node.name(""), node.number("turn", 0), size, known), scope)
    forces = [(child, _lone_force(scope, child)) for child in node.children("force")]
    for child, force in forces:
        check_lair(child, force, rules)
    return [force for _, force in forces]


def _lone_force(scope: Scope, node: Node) -> Force:
    """A force among the extras, whose ids are its own affair."""
    return ForceReader(scope).force(node)


def _read_players(node: Node, world: World, scope: Scope) -> None:
    for child in node.children("faction"):
        allow(child, Faction, "id name")
        number = child.number("id", None, 1)
        if number in world.factions:
            child.fault(f"id {number} is given twice. Choose another.")
        name = child.name(f"Faction {number}")
        world.factions[number] = Faction(number, name, **read_extras(child, Faction, scope))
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


def _read_terrain(node: Node, rules: Rules, *, view: bool) -> Map:
    """The bare map, against which every place is checked."""
    allow(node, Map, "", "row province enchantment")
    rows = _rows(node, rules, view=view)
    return Map(max(map(len, rows)), len(rows), [] if view else rows)


def _read_map(node: Node, scope: Scope, *, view: bool) -> Map:
    size = replace(scope.size, **read_extras(node, Map, scope))
    marked: dict[str, set[Place]] = {"road": set(), "river": set(), "barrier": set()}
    for province in () if view else node.children("province"):
        province.allow("x y road river barrier")
        place = scope.place(province)
        for feature, places in marked.items():
            if province.flag(feature):
                places.add(place)
    size.roads, size.rivers, size.barriers = map(frozenset, marked.values())
    for child in node.children("enchantment"):
        allow(child, Enchantment, "effect x y marches caster")
        place, marches = scope.place(child), child.number("marches", None, 1)
        effect = child.choice("effect", MAP_EFFECTS)
        caster, more = child.number("caster", 0), read_extras(child, Enchantment, scope)
        size.enchantments.append(Enchantment(effect, place, marches, caster, **more))
    return size


def _rows(node: Node, rules: Rules, *, view: bool) -> list[str]:
    nodes = list(node.children("row"))
    rows = [row.text.strip() for row in nodes]
    if not any(rows):
        node.refuse("has no provinces. Add rows such as <row>~..f</row>.")
    if max(len(rows), *map(len, rows)) > limits.MAP_SIDE:
        side = f"{limits.MAP_SIDE:,}"
        node.refuse(f"is over the limit of {side} × {side} provinces. Draw a smaller one.")
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for row, letters in zip(nodes, rows, strict=True):
        row.allow("seen" if view else "", text=True)
        _check_letters(row, letters, rules, unknown=view)
        if len(letters) != width:
            row.fault(f"has {len(letters)} provinces, and other rows {width}. Make them alike.")
    return rows


def _check_letters(node: Node, letters: str, rules: Rules, *, unknown: bool) -> None:
    odd = set(letters) - rules.terrain_names.keys() - ({UNKNOWN} if unknown else set())
    if odd:
        known = listing(
            (f"{letter} ({name})" for letter, name in rules.terrain_names.items()), "or"
        )
        node.fault(
            f"holds {listing(map(repr, sorted(odd)[:5]))}, which is no terrain. Use {known}."
        )


def _read_view_atlas(node: Node, scope: Scope) -> Atlas:
    """From the `<map>` of a player's view."""
    atlas: Atlas = {}
    for y, row in enumerate(node.children("row"), 1):
        _read_strip(atlas, row, (1, y), scope.size)
    for province in node.children("province"):
        _read_features(atlas, province, scope)
    return atlas


def _read_atlas(node: Node, scope: Scope) -> Atlas:
    """From an export's `<atlas>`."""
    node.allow("faction player", "known feature")
    atlas: Atlas = {}
    for strip in node.children("known"):
        strip.allow("x y seen", text=True)
        _check_letters(strip, strip.text.strip(), scope.rules, unknown=True)
        _read_strip(atlas, strip, scope.place(strip), scope.size)
    for feature in node.children("feature"):
        _read_features(atlas, feature, scope)
    return atlas


def _read_strip(atlas: Atlas, node: Node, start: Place, size: Map) -> None:
    """Letters from west to east, and in `seen` one turn for each that is known."""
    known = [
        (x, letter) for x, letter in enumerate(node.text.strip(), start[0]) if letter != UNKNOWN
    ]
    turns = [whole(word) for word in (node.get("seen") or "0 " * len(known)).split()]
    if len(turns) != len(known) or any(turn is None or turn > limits.ID for turn in turns):
        node.fault(f"needs {len(known)} turn numbers in seen, one for each known province.")
    elif known and known[-1][0] > size.width:
        node.fault(f"runs past the map's width of {size.width}. Shorten it.")
    else:
        for (x, letter), turn in zip(known, turns, strict=True):
            atlas[x, start[1]] = Province(letter, seen=turn or 0)


def _read_features(atlas: Atlas, node: Node, scope: Scope) -> None:
    allow(node, Province, f"x y {' '.join(FEATURES)}", "town")
    place, towns = scope.place(node), []
    for town in node.children("town"):
        allow(town, KnownTown, "id name owner")
        number = town.number("id", None, 1)
        name, owner = town.name(default_name(TOWN, number)), town.number("owner", 0)
        towns.append(KnownTown(number, name, owner, **read_extras(town, KnownTown, scope)))
    if place in atlas:
        features = {each: node.flag(each) for each in FEATURES} | read_extras(node, Province, scope)
        atlas[place] = replace(atlas[place], towns=tuple(towns), **features)
    else:
        node.fault(f"is at {at(place)}, which is not known. Remove it.")
