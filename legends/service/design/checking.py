"""A draft's faults and warnings, each tied to the element, field, province or rule that has it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import Struct

from legends.common.faults import Fault, InputError, LegendsError
from legends.common.prose import capitalised
from legends.engine.movement.pace import hindrance
from legends.formats.rules_text import key_of, sound_part
from legends.formats.slips.finding import Slip, force_slips, slips_in
from legends.formats.toml_file import TomlFile
from legends.formats.world.reader import read_alone, world_from
from legends.formats.xml_file import Node, broken_lines, parse_text
from legends.formats.xml_tree import Element
from legends.service.design.draft import Draft
from legends.service.design.folder import ScenarioFolder
from legends.service.design.parts import ID_SETS, RULES, WORLD, Parts, form_of, number, place_of
from legends.service.design.wording import part_label, without_xml
from legends.world.force import Force
from legends.world.places import Place
from legends.world.rules.rule_set import Rules
from legends.world.world import World

_MOST_WARNINGS = 200
_BY_RULES = re.compile(r"is unknown|is no (?:terrain|weapon|armour|mount)|go in slots|memory holds")
_FIELD = re.compile(
    r"""(?:needs the attribute|has no attribute|has an?|has|uses|is in)? ?([\w-]+)"""
)


class Problem(Struct):
    level: Literal["fault", "warning"]
    message: str
    node: int | None = None
    part: int | None = None
    field: str | None = None
    place: Place | None = None
    rule: str | None = None
    where: str = ""  # the part and the element, for a list that holds those of many


class Checked(NamedTuple):
    problems: list[Problem]
    lines: list[Fault]  # the same, by file and line
    world: World | None  # if there is no fault
    rules: Rules

    def faults_in_words(self) -> list[str]:
        """As the editor lists them."""
        faults = (each for each in self.problems if each.level == "fault")
        return [": ".join(filter(None, [each.where, each.message])) for each in faults]


def check_part(parts: Parts, part: Element) -> tuple[list[Problem], Force | None]:
    """What is wrong within one part, at a cost that is its own. Also gives a sound force."""
    holder = part.parent or part
    inner = list(part.children("description")) if part is parts.root else [part]
    if part is parts.map:
        return [], None
    text = "".join(each.xml() for each in inner)
    start = holder.state.start if part is parts.root else f"<{holder.tag}>"
    root, forces = parse_text(f"{start}{text}</{holder.tag}>", WORLD), []
    with suppress(InputError):
        size, ids = parts.ground.map, parts.ids
        forces = read_alone(root, size, parts.rules, ids["player"], ids["faction"])
    elements = [holder, *(element for each in inner for element in each.walk())]
    problems = [_fault(parts, elements[at], fault) for fault, at in root.placed_faults()]
    problems = [each for each in problems if each.field != "id" or "“" in each.message]
    for element in elements[1:]:
        if (id_set := ID_SETS.get(element.tag)) and part.tag != "event":
            if len(parts.holders(id_set, id_ := number(element, "id"))) > 1:
                words = f"id {id_} is given twice. Choose another."
                problems.append(_problem(parts, "fault", element, words))
            elif "id" not in element.values:
                problems.append(_problem(parts, "fault", element, "needs the attribute id."))
    if problems or not forces:
        return problems, None
    slips = [f"{forces[0].label} {why}" for why in force_slips(forces[0], parts.rules)]
    return [_problem(parts, "warning", part, words) for words in slips], forces[0]


class WholeCheck:
    """Making one takes a copy of the draft, so that `run`, which is slow, holds up no edit."""

    def __init__(self, draft: Draft) -> None:
        self._parts, self._rules, self._rule_faults = draft.parts, draft.rules, draft.rule_faults
        self._text, self._rules_text = draft.world_text(), draft.rules_text()
        self._has_rules = draft.has_rules
        self._elements: Sequence[Element] = list(draft.root.walk())

    def run(self) -> Checked:
        found = list(zip(rule_problems(self._rule_faults), self._rule_faults, strict=True))
        root = parse_text(self._text, WORLD)
        world, faults = _read(root, self._rules, has_rules=self._has_rules)
        for fault, at in faults:
            found.append((_fault(self._parts, self._elements[at], fault), fault))
        if found:
            world = None
        if world:
            slips = [*dict.fromkeys(slips_in(world, self._rules)), *_stuck(world, self._rules)]
            found += islice(self._warnings(root, slips), _MOST_WARNINGS)
        return Checked([each for each, _ in found], [each for _, each in found], world, self._rules)

    def _warnings(self, root: Node, slips: list[Slip]) -> Iterator[tuple[Problem, Fault]]:
        rules = TomlFile(self._rules_text, RULES)
        for slip in slips:
            if slip.element and (at := root.place_of(slip.element)) is not None:
                problem = _problem(self._parts, "warning", self._elements[at], slip.message)
                yield problem, Fault(WORLD, root.line_of(slip.element), slip.message)
            else:
                key = next(iter([*filter(rules.line_of, slip.keys), *slip.keys]), None)
                line = rules.line_of(key) if key else None
                yield Problem("warning", slip.message, rule=key), Fault(RULES, line, slip.message)


def _read(
    root: Node, rules: Rules, *, has_rules: bool
) -> tuple[World | None, list[tuple[Fault, int]]]:
    """Without its own rules, a name that the usual ones lack may be no fault."""
    world = None
    with suppress(InputError):
        world = world_from(root, rules)
    faults = sorted(root.placed_faults(), key=lambda each: each[1])
    return world, [each for each in faults if has_rules or not _BY_RULES.search(each[0].message)]


def _stuck(world: World, rules: Rules) -> list[Slip]:
    return [
        Slip(f"{force.label} cannot move: {why.rstrip('.')}.", f"force[@id={force.id}]")
        for force in world.forces.values()
        if force.owner in world.players and (why := hindrance(force, rules))
    ]


def check_folder(path: Path) -> Checked:
    """Its files as they are saved. Raises InputError if the world cannot be read at all."""
    folder = ScenarioFolder(path)
    if not (texts := folder.read()):
        raise LegendsError(f"{path} holds no {WORLD}. Start one with `legends design {path}`.")

    def named(faults: list[Fault]) -> list[Fault]:
        return [fault._replace(file=str(path / fault.file)) for fault in faults]

    try:
        found = WholeCheck(Draft(*texts, folder.base)).run()
    except InputError as error:
        rules, faults = sound_part(texts.rules, RULES, folder.base)
        broken, root = broken_lines(texts.world, WORLD)
        found_beside = _read(root, rules or folder.base, has_rules=bool(rules))[1] if root else []
        lines = {fault.line for fault in broken}
        beside = [fault for fault, _ in found_beside if fault.line not in lines]
        of_world = sorted([*broken, *beside], key=lambda fault: fault.line or 0)
        raise InputError(named([*faults, *(of_world or error.faults)])) from None
    return found._replace(lines=named(found.lines))


def rule_problems(faults: list[Fault]) -> list[Problem]:
    return [Problem("fault", fault.message, rule=key_of(fault)) for fault in faults]


def _fault(parts: Parts, element: Element, fault: Fault) -> Problem:
    return _problem(parts, "fault", element, fault.message.partition("> ")[2])


def _problem(
    parts: Parts, level: Literal["fault", "warning"], element: Element, words: str
) -> Problem:
    part, form = parts.part_of(element), form_of(element)
    named = (found := _FIELD.match(words)) and found[1]
    names = [*element.values, *(field.name for field in (form.fields if form else ()))]
    place = place_of(part)
    if y := parts.row_numbers.get(part):
        letters = enumerate(part.state.text.strip(), 1)
        place = next((x for x, each in letters if each not in parts.rules.terrain_names), 1), y
    place = place if place and parts.ground.map.holds(place) else None
    field, plain = named if named in names else None, without_xml(element.tag, words)
    if level == "fault" and plain[:1].islower() and not plain.startswith(f"{field} "):
        plain = f"This {plain}"
    steps = [part.values.get("name") or part_label(part.tag)] if level == "fault" else []
    steps += [part_label(element.tag)] if steps and element is not part else []
    message, where = capitalised(plain), ", ".join(steps)
    return Problem(level, message, element.node, part.node, field, place, where=where)
