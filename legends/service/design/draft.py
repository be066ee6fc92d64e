"""A world file and a rules file as they are being edited, with undo and redo. It is in memory."""

from collections.abc import Sequence
from typing import NamedTuple

from legends.common import limits
from legends.common.faults import RequestError
from legends.common.files import check_size
from legends.formats.rules_text import sound_part, with_rule
from legends.formats.xml_tree import Element, State
from legends.service.design import edits
from legends.service.design.drawing import draw
from legends.service.design.parts import RULES, Parts
from legends.service.design.placing import place
from legends.world.rules.rule_set import Rules


class Step(NamedTuple):
    """What one undo takes back. Each pair is before and after."""

    words: str
    states: dict[Element, tuple[State, State]]
    rules: tuple[str, str]
    made: list[Element]


class Draft:
    def __init__(self, world_text: str, rules_text: str, base: Rules) -> None:
        """The rules file lies over `base`. A faulty key counts as left out."""
        self.base = base
        self._read_rules(rules_text)
        self.parts = Parts(world_text, self.rules)
        self.root = self.parts.root
        self.done: list[Step] = []
        self.undone: list[Step] = []

    def world_text(self) -> str:
        return self.parts.tree.text()

    def rules_text(self) -> str:
        return self._rules_text

    def apply(self, wanted: Sequence[edits.Edit]) -> Step:
        """All or none, as one step."""
        parts, tree = self.parts, self.parts.tree
        before: dict[Element, State] = {}
        touched: dict[Element, None] = {}
        rules, nodes, next_id = self._rules_text, len(tree.elements), parts.next_id

        def note(element: Element) -> None:
            before.setdefault(element, element.state)
            touched[parts.part_of(element)] = None

        def step(words: str, made: list[Element]) -> Step:
            states = {each: (old, each.state) for each, old in before.items() if old != each.state}
            return Step(words, states, (rules, self._rules_text), made)

        tree.on_change, made = note, list[Element]()
        try:
            words = self._words(wanted[0]) if wanted else ""
            for edit in wanted:
                made += filter(None, [self._do(edit)])
                parts.note(touched)
                touched.clear()
        except BaseException:
            self._restore(step("", []), 0)
            # A journal holds only what was done, and must give the same numbers again.
            del tree.elements[nodes:]
            parts.next_id = next_id
            raise
        done = step(words, made)
        if done.states or rules != self._rules_text:
            self.done.append(done)
            self.undone.clear()
        return done

    def undo(self) -> Step:
        if not self.done:
            raise RequestError("There is nothing to undo.")
        self.undone.append(step := self.done.pop())
        self._restore(step, 0)
        return step._replace(made=[])

    def redo(self) -> Step:
        if not self.undone:
            raise RequestError("There is nothing to redo.")
        self.done.append(step := self.undone.pop())
        self._restore(step, 1)
        return step

    def _do(self, edit: edits.Edit) -> Element | None:
        if isinstance(edit, edits.Placing):
            return place(self.parts, edit)
        if isinstance(edit, edits.Rule):
            text = with_rule(self._rules_text, RULES, edit.key, edit.value)
            check_size(len(text.encode()), limits.TOML_BYTES, RULES, "a rules file")
            self._change_rules(text)
        else:
            draw(self.parts, edit)
        return None

    def _words(self, edit: edits.Edit) -> str:
        verb = type(edit).__name__.lower()
        match edit:
            case edits.Brush() | edits.Rectangle() | edits.Fill():
                return f"{'erase' if edit.erase else 'paint'} {edit.paint}"
            case edits.Resize():
                return "resize the map"
            case edits.Stamp():
                return "copy a part of the map"
            case edits.Rule():
                return f"change {edit.key}"
            case edits.Add():
                return f"add {edit.tag}"
        element = self.parts.element(edit.node)
        verb = {"set": "change", "shift": "reorder"}.get(verb, verb)
        return f"{verb} {element.values.get('name') or element.tag}"

    def _restore(self, step: Step, side: int) -> None:
        for element, states in step.states.items():
            element.state = states[side]
        self.parts.note(dict.fromkeys(map(self.parts.part_of, step.states)))
        self._change_rules(step.rules[side])

    def _change_rules(self, text: str) -> None:
        if text != self._rules_text:
            self._read_rules(text)
            self.parts.rules = self.rules
            self.parts.read_rows()

    def _read_rules(self, text: str) -> None:
        sound, self.rule_faults = sound_part(text, RULES, self.base)
        self._rules_text, self.rules, self.has_rules = text, sound or self.base, sound is not None
