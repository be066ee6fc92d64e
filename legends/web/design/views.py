"""A draft as the editor's screens are told it."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from msgspec import to_builtins

from legends.engine.economy.camps import food_needed
from legends.formats.world.shapes import element_forms
from legends.formats.xml_tree import Element, unwrapped
from legends.present.forces import ForceSummary
from legends.present.map.scene import Scene
from legends.service.design.checking import check_part
from legends.service.design.draft import Step
from legends.service.design.editor import Editor
from legends.service.design.parts import Parts, form_name, form_of, number, place_of
from legends.service.design.starts import shipped
from legends.service.design.wording import VALUES, field_label, part_label
from legends.web.views import atlas
from legends.web.views.force_details import gauges, paces
from legends.world.character import KIT, label
from legends.world.force import TOWN, Force, default_name
from legends.world.places import Place
from legends.world.rules.campaign import FOOD
from legends.world.rules.rule_set import Rules
from legends.world.survey import Survey

Data = dict[str, Any]
_GROUND, _ON_MAP = ("row", "province"), ("force", "place", "region")
_OUTLINED = ("player", "faction", "force", "place", "region", "event")
_MOST_PARTS, _MOST_CELLS = 20, 1_000  # past these, it is quicker to fetch afresh


def status(editor: Editor, changed_on_disk: Iterable[str] = ()) -> Data:
    if not editor.is_started:
        return {"started": False, "starts": list(shipped())}
    draft, size = editor.draft, editor.draft.parts.ground.map
    return {
        "started": True,
        "revision": editor.revision,
        "name": draft.root.values.get("name", "Legends"),
        "width": size.width,
        "height": size.height,
        "world": draft.root.node,
        "map": draft.parts.map.node,
        "unsaved": editor.is_unsaved,
        "undo": draft.done[-1].words if draft.done else None,
        "redo": draft.undone[-1].words if draft.undone else None,
        "changed_on_disk": list(changed_on_disk),
    }


def _all_parts(parts: Parts, *tags: str) -> Iterator[Element]:
    for holder in parts.root, parts.map:
        yield from holder.children(*tags)


def _name(element: Element) -> str:
    kind = element.values.get("kind", "force") if element.tag == "force" else element.tag
    return element.values.get("name") or default_name(kind, element.values.get("id", "")).strip()


def _label(element: Element) -> str:
    id_ = number(element, "id")
    return label(_name(element), id_) if id_ else _name(element)


def signs(parts: Parts) -> Data:
    things = [_thing(parts, each) for each in _all_parts(parts, *_ON_MAP)]
    scene = Scene(parts.ground, parts.rules, (), ())
    return atlas.signs(scene) | {"things": [each for each in things if each]}


def _thing(parts: Parts, part: Element) -> Data | None:
    place = place_of(part)
    if part.tag not in _ON_MAP or part.state.gone or not place or not parts.ground.map.holds(place):
        return None
    thing = {"ref": "", "node": part.node, "name": _name(part), "label": _label(part)}
    thing |= {"kind": part.tag, "place": place, "relation": "neutral"}
    if part.tag == "force":
        kind = part.values.get("kind", "legion").replace("-", " ")
        thing["kind"] = "town" if kind == TOWN else "lair" if any(part.children("lair")) else kind
        thing |= {"ref": str(part.node), "id": part.values.get("id", ""), "owner": "no one"}
        for player in parts.holders("player", number(part, "owner"))[:1]:
            thing |= {"relation": "own", "owner": _name(player), "player": number(player, "id")}
    elif to := place_of(part, "to-"):
        middle = (place[0] + to[0]) // 2, (place[1] + to[1]) // 2
        thing |= {"place": middle, "corners": [place, to]}
    return thing


def outline(parts: Parts) -> Data:
    found: dict[str, list[Data]] = {f"{tag}s": [] for tag in (*_OUTLINED, "other")}
    for part in _all_parts(parts):
        if part.tag not in (*_GROUND, "map", "description", "atlas"):
            entry = {"node": part.node, "label": _label(part), "tag": part.tag}
            found[f"{part.tag}s" if part.tag in _OUTLINED else "others"].append(entry)
    return found


def forms(parts: Parts) -> Data:
    rules, battle = parts.rules, parts.rules.battle
    words: dict[str, Iterable[str]] = {
        "item": rules.items,
        "race": rules.races,
        "terrain": rules.terrain,
        "skill": rules.skills,
        "augment": battle.augments,
        "stat": battle.stats,
        "special": battle.specials,
        "part": battle.parts,
        "lair": rules.adventure.lairs if rules.adventure else (),
        "event": map(_name, parts.root.children("event")),
        "where": dict.fromkeys(map(_name, parts.map.children("place", "region"))),
    }
    for use in (*KIT, "ship"):
        words[use] = [name for name, item in rules.items.items() if item.kind == use]
    lists = {name: [(word, word) for word in each] for name, each in words.items()}
    lists["spell"] = [(str(spell.number), name) for name, spell in rules.spells.items()]
    for name, id_set in ("player", "player"), ("faction", "faction"), ("id", "force"):
        lists[name] = [(str(n), _label(each[0])) for n, each in sorted(parts.ids[id_set].items())]
    return {"forms": _labelled_forms(), "lists": lists}


@cache
def _labelled_forms() -> Data:
    forms: Data = to_builtins(element_forms())
    for form in forms.values():
        form["label"] = part_label(form["tag"])
        for field in form["fields"]:
            field["label"] = field_label(form["tag"], field["name"])
            if choices := field["choices"]:
                field["options"] = [(each, VALUES.get(each, each)) for each in choices]
    return forms


def inspected(parts: Parts, element: Element) -> Data:
    problems, force = check_part(parts, parts.part_of(element))
    figures = force and _figures(force, parts.rules)
    return {"element": _element(parts, element), "problems": problems, "figures": figures}


def _element(parts: Parts, element: Element) -> Data:
    form, is_holder = form_of(element), element in (parts.root, parts.map)
    children = element.children("description") if is_holder else element.children()
    return {
        "node": element.node,
        "tag": element.tag,
        "form": form_name(element),
        "values": element.values,
        "text": unwrapped(element.state.text) if form and form.text else "",
        "children": [_element(parts, child) for child in children],
    }


def _figures(force: Force, rules: Rules) -> Data:
    summary, eats = ForceSummary(force, rules), 0 if force.lair else food_needed(force, rules)
    return {
        "gauges": list(gauges(summary, rules)),
        "paces": paces(summary),
        "stuck": summary.hindrance,
        "food": {"eats": eats, "turns": force.items.get(FOOD, 0) // eats if eats else None},
    }


def changes(editor: Editor, step: Step) -> Data:
    """What a screen must redraw after that step was done or undone."""
    parts = editor.draft.parts
    touched = dict.fromkeys(map(parts.part_of, step.states))
    standing = [part for part in touched if part.tag not in _GROUND and part is not parts.map]
    renamed = {
        element.tag
        for element, (old, new) in step.states.items()
        if any(old.values.get(name) != new.values.get(name) for name in ("id", "name"))
        or (old.gone != new.gone and element.tag in (*_OUTLINED, "character"))
    }
    places = _redrawn(parts, step)
    is_new_rules = step.rules[0] != step.rules[1]
    reload = places is None or is_new_rules or "player" in renamed
    things = {part: _thing(parts, part) for part in standing if part.tag in _ON_MAP}
    survey = Survey(parts.ground, parts.rules)
    provinces = {place: survey.at(place) for place in places or ()}
    return {
        "status": status(editor),
        "made": [element.node for element in step.made],
        "cells": [
            {"place": place, "kind": atlas.kind(province, survey, parts.ground)}
            for place, province in provinces.items()
            if province
        ],
        "things": [thing for thing in things.values() if thing],
        "gone": [part.node for part in standing if part.state.gone or not things.get(part, True)],
        "reload": reload,
        "lists": bool(renamed) or is_new_rules,
        "parts": [inspected(parts, each) for each in standing[:_MOST_PARTS] if not each.state.gone],
    }


def _redrawn(parts: Parts, step: Step) -> set[Place] | None:
    """With the provinces beside them, whose coasts may change. None for all of the map."""
    places: set[Place] = set()
    for element, (old, new) in step.states.items():
        if element.tag == "row":
            before, after = old.text.strip(), new.text.strip()
            if old.gone or new.gone or len(before) != len(after):
                return None
            y = parts.row_numbers[element]
            places.update((x + 1, y) for x in range(len(after)) if before[x] != after[x])
        elif element.tag == "province" and (place := place_of(element)):
            places.add(place)
        if len(places) > _MOST_CELLS:
            return None
    return {near for place in places for near in parts.ground.map.around(place)}
