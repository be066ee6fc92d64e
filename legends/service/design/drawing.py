"""Edits to the ground: painting, resizing, and copying a part mirrored or turned."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from legends.common import limits
from legends.common.faults import RequestError
from legends.common.prose import listing, shorten, suggest
from legends.formats.world.shapes import WHERES
from legends.formats.xml_tree import Element
from legends.service.design import edits
from legends.service.design.parts import MARKS, Parts, is_set, number, place_of
from legends.service.design.placing import ORDER, copy, put
from legends.world.map import Region, places_called
from legends.world.places import Place, at, flood


def draw(parts: Parts, edit: edits.Drawing) -> None:
    match edit:
        case edits.Brush():
            _paint(parts, edit.places, edit.paint, edit.erase)
        case edits.Rectangle():
            _paint(parts, _between(parts, *edit.corners), edit.paint, edit.erase)
        case edits.Fill():
            _paint(parts, _alike(parts, edit.place), edit.paint, edit.erase)
        case edits.Resize():
            _resize(parts, edit)
        case edits.Stamp():
            _stamp(parts, edit)


def _within(place: Place, width: int, height: int) -> Place:
    return min(max(place[0], 1), width), min(max(place[1], 1), height)


def _between(parts: Parts, one: Place, other: Place) -> list[Place]:
    size = parts.ground.map
    corners = (_within(each, size.width, size.height) for each in (one, other))
    return Region("", next(corners), next(corners)).places


def _alike(parts: Parts, start: Place) -> list[Place]:
    """All of one terrain that is joined to it side by side."""
    size = parts.ground.map
    if not size.holds(start):
        return []
    letter = size.rows[start[1] - 1][start[0] - 1]
    found = flood(
        [start],
        lambda p: size.holds(p) and size.rows[p[1] - 1][p[0] - 1] == letter,
        lambda p: [(p[0] - 1, p[1]), (p[0] + 1, p[1]), (p[0], p[1] - 1), (p[0], p[1] + 1)],
    )
    return list(found)


def _letter(parts: Parts, terrain: str) -> str:
    if terrain not in (known := parts.rules.terrain):
        raise RequestError(f'"{shorten(terrain)}" is no terrain. {suggest(terrain, known)}')
    return known[terrain].letter


def _paint(parts: Parts, places: Iterable[Place], paint: str, erase: bool) -> None:
    """Sea sweeps roads and rivers away, and takes none."""
    size, water = parts.ground.map, parts.rules.water
    places = [place for place in dict.fromkeys(places) if size.holds(place)]
    if paint in MARKS:
        for x, y in places:
            if erase or paint == "barrier" or size.rows[y - 1][x - 1] not in water:
                _mark(parts, (x, y), {paint: not erase})
        return
    letter = _letter(parts, paint)
    _lay(parts, dict.fromkeys(places, letter))
    for place in places if letter in water else ():
        _mark(parts, place, {"road": False, "river": False})


def _lay(parts: Parts, letters: Mapping[Place, str]) -> None:
    by_row: dict[int, dict[int, str]] = defaultdict(dict)
    for (x, y), letter in letters.items():
        by_row[y][x] = letter
    for y, new in by_row.items():
        row = parts.rows[y - 1]
        cells = list(parts.letters(row))
        for x, letter in new.items():
            cells[x - 1] = letter
        _write_row(parts, row, "".join(cells))


def _write_row(parts: Parts, row: Element, letters: str) -> None:
    if letters != row.state.text.strip():
        parts.tree.write(row, letters, prose=False)


def _mark(parts: Parts, place: Place, marks: Mapping[str, bool]) -> None:
    tree, here = parts.tree, parts.provinces.get(place, [])
    changed = {mark: on for mark, on in marks.items() if on != (place in parts.marked[mark])}
    if changed and not here:
        here = [tree.add(parts.map, "province", ORDER)]
        put(parts, here[0], place)
    for province in here if changed else ():
        tree.set(province, {mark: "true" if on else None for mark, on in changed.items()})
        if not any(is_set(province, mark) for mark in MARKS):
            tree.change(province, gone=True)


def _resize(parts: Parts, edit: edits.Resize) -> None:
    size, tree, letter = parts.ground.map, parts.tree, _letter(parts, edit.paint)
    width, height = size.width + edit.west + edit.east, size.height + edit.north + edit.south
    kept_rows = range(max(0, -edit.north), size.height + min(0, edit.south))
    kept_columns = range(max(0, -edit.west), size.width + min(0, edit.east))
    if not (kept_rows and kept_columns) or max(width, height) > limits.MAP_SIDE:
        raise RequestError(
            f"Keep some of the map, and make it at most {limits.MAP_SIDE:,} provinces a side."
        )
    _carry(parts, (edit.west, edit.north), width, height)
    for y, row in enumerate(parts.rows):
        kept = parts.letters(row)[kept_columns.start : kept_columns.stop]
        _write_row(parts, row, (letter * edit.west + kept).ljust(width, letter))
        if y not in kept_rows:
            tree.change(row, gone=True)
    first, last = parts.rows[kept_rows[0]], parts.rows[kept_rows[-1]]
    chain = [None, *parts.map.chain()]
    for after, more in (chain[chain.index(first) - 1], edit.north), (last, edit.south):
        for _ in range(more):
            _write_row(parts, tree.copy(first, after), letter * width)


def _carry(parts: Parts, by: Place, width: int, height: int) -> None:
    """Moves every place that the file names. Nothing but marks and edges of regions is cut off."""
    cut: dict[str, None] = {}

    def moved(element: Element, place: Place) -> Place:
        new = place[0] + by[0], place[1] + by[1]
        if new != _within(new, width, height) and element.tag != "region":
            part = parts.part_of(element)
            cut[f"{part.values.get('name') or part.tag} at {at(place)}"] = None
        return _within(new, width, height)

    for element in list(parts.root.walk()):
        if element.tag == "province" and (place := place_of(element)):
            new = place[0] + by[0], place[1] + by[1]
            if new != _within(new, width, height):
                parts.tree.change(element, gone=True)
                continue
        for name, value in element.values.items():
            if name.rpartition("-")[2] == "x" and (place := place_of(element, name[:-1])):
                put(parts, element, moved(element, place), name[:-1])
            elif name in WHERES and by != (0, 0) and (named := places_called(value.strip(), ())):
                parts.tree.set(element, {name: at(moved(element, named[0]))})
    if cut:
        raise RequestError(
            f"That would cut off {listing(list(cut)[:5])}. Move or remove that first."
        )


def _stamp(parts: Parts, edit: edits.Stamp) -> None:
    size, source = parts.ground.map, _between(parts, *edit.corners)
    carry = _carrier(source[0], source[-1], edit)
    if not all(size.holds(carry(corner)) for corner in (source[0], source[-1])):
        raise RequestError("The copy would not fit on the map. Put it elsewhere, or resize.")
    marks = {p: {mark: p in parts.marked[mark] for mark in MARKS} for p in source}
    _lay(parts, {carry((x, y)): size.rows[y - 1][x - 1] for x, y in source})
    for place, found in marks.items():
        _mark(parts, carry(place), found)
    standing = [*parts.root.children("force"), *parts.map.children("place")] if edit.forces else []
    for element in standing:
        # What stands on the line of a mirror is not doubled.
        if (origin := place_of(element)) and origin in marks and carry(origin) != origin:
            owner = (
                edit.owners.get(number(element, "owner") or 0) if element.tag == "force" else None
            )
            for each in copy(parts, element, owner).walk():
                for prefix in "", "home-":
                    if (named := place_of(each, prefix)) and size.holds(carry(named)):
                        put(parts, each, carry(named), prefix)


def _carrier(north_west: Place, south_east: Place, edit: edits.Stamp) -> Callable[[Place], Place]:
    def carry(place: Place) -> Place:
        x, y = place[0] - north_west[0], place[1] - north_west[1]
        back_x, back_y = south_east[0] - place[0], south_east[1] - place[1]
        east, south = {
            "copy": (x, y),
            "mirror": (back_x, y),
            "flip": (x, back_y),
            "right": (back_y, x),
            "half": (back_x, back_y),
            "left": (y, back_x),
        }[edit.how]
        return edit.to[0] + east, edit.to[1] + south

    return carry
