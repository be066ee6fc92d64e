"""A world file as parts that are found at once, however many there are.

A part is a child of the world or of its map: a row, a marked province, a force, an event.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import cast

from legends.common import limits
from legends.common.faults import RequestError, faulty
from legends.formats.world.shapes import ElementForm, element_forms
from legends.formats.xml_tree import Element, Tree
from legends.language.tokens import whole
from legends.world.map import Map
from legends.world.places import Place
from legends.world.rules.rule_set import Rules
from legends.world.world import World

WORLD, RULES = "world.xml", "rules.toml"
MARKS = ("road", "river", "barrier")
# Forces and characters share one set of ids.
ID_SETS = {"force": "force", "character": "force", "player": "player", "faction": "faction"}
_FIRST_ID = 1001
_Ids = dict[int, list[Element]]


def number(element: Element, name: str) -> int | None:
    return whole(element.values.get(name, "").strip())


def place_of(element: Element, prefix: str = "") -> Place | None:
    x, y = number(element, f"{prefix}x"), number(element, f"{prefix}y")
    return None if x is None or y is None else (x, y)


def is_set(element: Element, name: str) -> bool:
    return element.values.get(name, "").strip().lower() in ("true", "1")


def form_name(element: Element) -> str:
    if element.parent is None or element.tag == "force":
        return element.tag
    return f"{form_name(element.parent)}/{element.tag}"


def form_of(element: Element) -> ElementForm | None:
    """None for the ground, for maps of what is known, and for what is misspelt."""
    return element_forms().get(form_name(element))


class Parts:
    def __init__(self, text: str, rules: Rules) -> None:
        self.tree, self.rules = Tree(text, WORLD), rules
        self.root = self.tree.root
        drawing = next(self.root.children("map"), None)
        if self.root.tag != "world" or drawing is None or not any(drawing.children("row")):
            cure = "Put <map> with rows such as <row>~..f</row> in <world>."
            raise faulty(WORLD, None, f"this holds no map to draw on. {cure}")
        self.map = drawing
        self.marked: dict[str, set[Place]] = {mark: set() for mark in MARKS}
        self.provinces: dict[Place, list[Element]] = {}
        self._places: dict[Element, Place] = {}
        self.ids: dict[str, _Ids] = {name: {} for name in ID_SETS.values()}
        self._entries: dict[Element, list[tuple[_Ids, int, Element]]] = defaultdict(list)
        self.read_rows()
        self.note([*self.root.children(), *drawing.children()])
        after_last = max(self.ids["force"], default=0) + 1
        self.next_id = max(_FIRST_ID, after_last, number(self.root, "next-id") or 0)

    def element(self, node: int) -> Element:
        elements = self.tree.elements
        if not (0 <= node < len(elements) and elements[node].is_present):
            raise RequestError("That is not in the world any more. Choose something else.")
        return elements[node]

    def part_of(self, element: Element) -> Element:
        """The world's own description belongs to the world."""
        while element.parent and element.parent not in (self.root, self.map):
            element = element.parent
        return self.root if element.tag == "description" else element

    def holders(self, id_set: str, id_: int | None) -> list[Element]:
        return self.ids[id_set].get(id_ or 0, [])

    def new_id(self, id_set: str) -> int:
        if id_set != "force":
            return max(self.ids[id_set], default=0) + 1
        while self.next_id in self.ids[id_set]:
            self.next_id += 1
        self.next_id += 1
        return self.next_id - 1

    def read_rows(self) -> None:
        """Call it when rows come or go, or the rules change."""
        self.rows = list(self.map.children("row"))
        self.row_numbers = {row: y for y, row in enumerate(self.rows, 1)}
        width = Counter(len(row.state.text.strip()) for row in self.rows).most_common(1)[0][0]
        if not 0 < width <= limits.MAP_SIDE or len(self.rows) > limits.MAP_SIDE:
            raise faulty(WORLD, None, f"a map has 1 to {limits.MAP_SIDE:,} provinces a side.")
        roads, rivers, barriers = (cast("frozenset[Place]", self.marked[mark]) for mark in MARKS)
        self.ground = World("", 0, Map(width, len(self.rows), [], roads, rivers, barriers))
        self.ground.map.rows = [self._drawn(row) for row in self.rows]

    def letters(self, row: Element) -> str:
        """As typed, and filled up with sea if it is short."""
        return row.state.text.strip().ljust(self.ground.map.width, self._sea)

    @property
    def _sea(self) -> str:
        return min(self.rules.water or self.rules.terrain_names)

    def _drawn(self, row: Element) -> str:
        letters = self.letters(row)[: self.ground.map.width]
        odd = set(letters) - self.rules.terrain_names.keys()
        return letters.translate(dict.fromkeys(map(ord, odd), self._sea)) if odd else letters

    def note(self, changed: Iterable[Element]) -> None:
        """Takes in those parts as they now stand."""
        has_other_rows = False
        for part in changed:
            if part.tag == "row":
                if part.state.gone == (part in self.row_numbers):
                    has_other_rows = True
                elif not part.state.gone:
                    self.ground.map.rows[self.row_numbers[part] - 1] = self._drawn(part)
            elif part.tag == "province":
                self._note_province(part)
            elif part not in (self.root, self.map):
                self._note_ids(part)
        if has_other_rows:
            self.read_rows()

    def _note_province(self, province: Element) -> None:
        before, now = self._places.pop(province, None), place_of(province)
        if before:
            self.provinces[before].remove(province)
        if now and not province.state.gone:
            self._places[province] = now
            self.provinces.setdefault(now, []).append(province)
        for place in filter(None, {before, now}):
            here = self.provinces.get(place, ())
            for mark, places in self.marked.items():
                (places.add if any(is_set(each, mark) for each in here) else places.discard)(place)

    def _note_ids(self, part: Element) -> None:
        for ids, id_, element in self._entries.pop(part, ()):
            ids[id_].remove(element)
            if not ids[id_]:
                del ids[id_]
        for element in () if part.state.gone else part.walk():
            if element.tag in ID_SETS and (found := number(element, "id")):
                ids = self.ids[ID_SETS[element.tag]]
                ids.setdefault(found, []).append(element)
                self._entries[part].append((ids, found, element))
