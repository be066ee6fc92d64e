"""Edits to what stands in a world: any element is added, set, moved, copied or removed."""

from itertools import count

from legends.common.faults import RequestError
from legends.common.prose import shorten, suggest
from legends.formats.xml_tree import Element
from legends.service.design import edits
from legends.service.design.parts import ID_SETS, Parts, form_of, number, place_of
from legends.world.force import SLOTS
from legends.world.places import Place, at

# How a person lays out a file. Any other element goes last, as an event's steps must.
ORDER = (
    *("description", "when", "lair", "map", "faction", "player", "force", "event"),
    *("row", "province", "region", "place", "character", "slot", "soldiers", "population", "item"),
)


def place(parts: Parts, edit: edits.Placing) -> Element | None:
    """Gives the element that it made, if any."""
    if isinstance(edit, edits.Add):
        new = edits.New(edit.tag, edit.values, edit.text, edit.children)
        return _add(parts, parts.element(edit.parent), new)
    element = parts.element(edit.node)
    if isinstance(edit, edits.Set):
        _set(parts, element, edit.values, edit.text)
        return None
    if element in (parts.root, parts.map) or element.tag in ("row", "province"):
        raise RequestError("The ground is changed by painting and resizing it.")
    match edit:
        case edits.Move():
            move(parts, element, edit.to)
        case edits.Remove():
            parts.tree.change(element, gone=True)
        case edits.Copy():
            twin = copy(parts, element, edit.owner)
            if edit.to:
                move(parts, twin, edit.to)
            return twin
        case edits.Shift():
            return _shift(parts, element, edit.by)
    return None


def _add(parts: Parts, parent: Element, new: edits.New) -> Element:
    _check_room(parent, new.tag)
    element = parts.tree.add(parent, new.tag, ORDER)
    given = {name: value for name, value in new.values.items() if value}
    own = {} if given.keys() & {"id", "number"} else _own_number(parts, element)
    _set(parts, element, {**own, **given}, new.text or None)
    for child in new.children:
        _add(parts, element, child)
    if new.tag == "event" and not any(element.children("when")):
        _add(parts, element, edits.New("when"))
    return element


def _check_room(parent: Element, tag: str) -> None:
    child = (form := form_of(parent)) and form.child(tag)
    if not child:
        raise RequestError(f"<{shorten(tag)}> cannot stand in <{parent.tag}>.")
    if not child.many and any(parent.children(tag)):
        raise RequestError(f"<{parent.tag}> has its <{tag}> already. Change that one.")


def _own_number(parts: Parts, element: Element) -> edits.Values:
    if element.tag in ID_SETS:
        return {"id": str(parts.new_id(ID_SETS[element.tag]))}
    if element.tag == "slot" and element.parent:
        used = {number(slot, "number") for slot in element.parent.children("slot")}
        if not (free := [slot for slot in SLOTS if slot not in used]):
            raise RequestError(f"A force has only {len(SLOTS)} slots.")
        return {"number": str(free[0])}
    return {}


def _set(parts: Parts, element: Element, values: edits.Values, text: str | None) -> None:
    """An attribute that was misspelt in the file can only be taken out."""
    if not (form := form_of(element)):
        raise RequestError(f"<{element.tag}> cannot be changed here.")
    names = [field.name for field in form.fields]
    for name, value in values.items():
        if value and name not in names:
            raise RequestError(f"<{element.tag}> has no {shorten(name)}. {suggest(name, names)}")
    given = {name: values[name] for name in (*names, *values) if name in values}
    parts.tree.set(element, given)
    if text is not None and form.text:
        parts.tree.write(element, text)
    elif text:
        raise RequestError(f"<{element.tag}> holds no text. Add a <description> to it.")


def put(parts: Parts, element: Element, where: Place, prefix: str = "") -> None:
    parts.tree.set(element, {f"{prefix}x": where[0], f"{prefix}y": where[1]})


def move(parts: Parts, element: Element, to: Place) -> None:
    """A region keeps its size, and a lair's home goes with the lair."""
    if not parts.ground.map.holds(to):
        raise RequestError(f"{at(to)} is off the map.")
    x, y = place_of(element) or to
    _set(parts, element, {"x": str(to[0]), "y": str(to[1])}, None)
    for holder, prefix in (element, "to-"), *((lair, "home-") for lair in element.children("lair")):
        if other := place_of(holder, prefix):
            put(parts, holder, (other[0] + to[0] - x, other[1] + to[1] - y), prefix)


def copy(parts: Parts, element: Element, owner: int | None) -> Element:
    """It has ids of its own. With an owner, the force's own characters change hands too."""
    assert element.parent
    _check_room(element.parent, element.tag)
    tree, before = parts.tree, number(element, "owner") or 0
    twin = tree.copy(element, element)
    for each in twin.walk():
        if each is twin or each.tag in ID_SETS:
            tree.set(each, _own_number(parts, each))
        if owner is not None and each.tag == "character" and number(each, "owner") == before:
            tree.set(each, {"owner": None})
    if owner is not None:
        _set(parts, twin, {"owner": str(owner) if owner else None}, None)
    if twin.tag == "player":
        tree.set(twin, {"email": None})
    if twin.tag == "event":
        used = {each.values.get("name") for each in parts.root.children("event")}
        names = (f"{element.values.get('name', 'Event')} {n}" for n in count(2))
        tree.set(twin, {"name": next(name for name in names if name not in used)})
    return twin


def _shift(parts: Parts, element: Element, by: int) -> Element:
    """Its comments go with it."""
    assert element.parent
    chain = list(element.parent.chain())
    like = [
        each
        for each in element.parent.children()
        if each.tag == element.tag or not {each.tag, element.tag} & set(ORDER)
    ]
    if not 0 <= (index := like.index(element) + by) < len(like):
        return element
    anchor = chain.index(like[index]) - (by < 0)
    twin = parts.tree.copy(element, chain[anchor] if anchor >= 0 else None, element.state.lead)
    parts.tree.change(twin, remark=element.state.remark)
    parts.tree.change(element, lead="", remark="", gone=True)
    return twin
