"""Reads `<map>`, and what a side knows of it."""

from collections import Counter

from msgspec.structs import replace

from legends.common import limits
from legends.common.prose import listing
from legends.formats.world.forms import allow, read_extras
from legends.formats.world.values import Scope
from legends.formats.xml_file import Node
from legends.language.tokens import whole
from legends.world.force import TOWN, default_name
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


def read_terrain(node: Node, rules: Rules, *, view: bool) -> Map:
    """The bare map, against which every place is checked."""
    allow(node, Map, "", "row province enchantment")
    rows = _rows(node, rules, view=view)
    return Map(max(map(len, rows)), len(rows), [] if view else rows)


def read_map(node: Node, scope: Scope, *, view: bool) -> Map:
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
        node.fault("has no provinces. Add rows such as <row>~..f</row>.")
    if len(rows) > limits.MAP_SIDE or max(map(len, rows), default=0) > limits.MAP_SIDE:
        side = f"{limits.MAP_SIDE:,}"
        node.fault(f"is over the limit of {side} × {side} provinces. Draw a smaller one.")
    elif any(rows):
        width = Counter(map(len, rows)).most_common(1)[0][0]
        for row, letters in zip(nodes, rows, strict=True):
            row.allow("seen" if view else "", text=True)
            _check_letters(row, letters, rules, unknown=view)
            if len(letters) != width:
                row.fault(f"has {len(letters)} provinces, and other rows {width}. Make them alike.")
        return rows
    node.raise_faults()  # nothing else can be checked without a map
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


def read_view_atlas(node: Node, scope: Scope) -> Atlas:
    """From the `<map>` of a player's view."""
    atlas: Atlas = {}
    for y, row in enumerate(node.children("row"), 1):
        _read_strip(atlas, row, (1, y), scope.size)
    for province in node.children("province"):
        _read_features(atlas, province, scope)
    return atlas


def read_atlas(node: Node, scope: Scope) -> Atlas:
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
        towns.append(
            KnownTown(
                number,
                town.name(default_name(TOWN, number)),
                town.number("owner", 0),
                **read_extras(town, KnownTown, scope),
            )
        )
    if place in atlas:
        features = {each: node.flag(each) for each in FEATURES} | read_extras(node, Province, scope)
        atlas[place] = replace(atlas[place], towns=tuple(towns), **features)
    else:
        node.fault(f"is at {at(place)}, which is not known. Remove it.")
