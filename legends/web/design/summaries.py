"""A draft's story, rules and starts, each in one view."""

from contextlib import suppress
from typing import Any

from legends.common.faults import InputError
from legends.engine.economy.fairness import fairness
from legends.formats.rules_file import write_rules
from legends.formats.rules_text import typed_values
from legends.formats.xml_tree import Element
from legends.service.design.checking import rule_problems
from legends.service.design.draft import Draft
from legends.service.design.parts import RULES
from legends.world.rules.rule_set import Rules
from legends.world.world import World

Data = dict[str, Any]
FAIR = 85  # per cent of the richest start that the poorest should be worth
_WORDS = {
    "turn": ", from turn {}",
    "wait": ", {} turns",
    "after": ' after "{}"',
    "unless": ', unless "{}"',
    "player": ", player {}",
    "force": ", force {}",
    "enters": " enters {}",
    "falls": ", {} falls",
    "holds": ", holds {}",
    "count": " ({})",
    "at": " at {}",
    "turns": " for {} turns",
}


def story(draft: Draft) -> Data:
    """Which event leads to which. It is read from the file, so a faulty story is drawn too."""
    events = list(draft.root.children("event"))
    whens = {e: {k: v for w in e.children("when") for k, v in w.values.items()} for e in events}
    named = {event.values.get("name", "").casefold(): event for event in events}
    makers: dict[tuple[str, str], list[Element]] = {}
    for event in events:
        for each in event.walk():
            if each.tag in ("force", "character"):
                makers.setdefault(("brings", each.values.get("id", "")), []).append(event)
            elif each.tag in ("give", "item"):
                item = each.values.get("item") or each.values.get("kind", "")
                makers.setdefault(("gives", item), []).append(event)
    links: list[tuple[Element, Element, str]] = [
        (source, event, kind)
        for event, when in whens.items()
        for kind in ("after", "unless")
        if kind in when and (source := named.get(when[kind].casefold()))
    ]
    links += [
        (source, event, kind)
        for event, when in whens.items()
        for kind, name in (("brings", "falls"), ("brings", "force"), ("gives", "holds"))
        if name in when
        for source in dict.fromkeys(makers.get((kind, when[name]), ()))
        if source is not event
    ]
    depths = _depths(events, [(one, other) for one, other, kind in links if kind != "unless"])
    return {
        "events": [
            {
                "node": event.node,
                "name": event.values.get("name", "Event"),
                "when": "".join(_WORDS[k].format(when[k]) for k in _WORDS if k in when)[1:].strip(),
                "ends": any(event.children("end")),
                "depth": depths[event],
            }
            for event, when in whens.items()
        ],
        "links": [{"from": one.node, "to": other.node, "kind": kind} for one, other, kind in links],
    }


def _depths(events: list[Element], links: list[tuple[Element, Element]]) -> dict[Element, int]:
    """Each stands after all that lead to it. Those in a circle stand together, last."""
    depths: dict[Element, int] = {}
    left = events
    while left:
        waiting = {other for one, other in links if one not in depths}
        ready = [event for event in left if event not in waiting] or left
        depths |= dict.fromkeys(ready, max(depths.values(), default=-1) + 1)
        left = [event for event in left if event not in depths]
    return depths


def rules(draft: Draft) -> Data:
    defaults, own = typed_values(write_rules(draft.base), RULES), {}
    with suppress(InputError):  # which is among the problems
        own = typed_values(draft.rules_text(), RULES)
    rows = [
        {"key": key, "value": value, "default": defaults.get(key), "changed": key in own}
        for key, value in (defaults | own).items()
    ]
    return {"rules": rows, "problems": rule_problems(draft.rule_faults)}


def starts(world: World, rules: Rules) -> Data:
    measure = fairness(world, rules)
    rows = [
        {
            "player": each.player,
            "label": world.owner_label(each.player),
            "figures": [each.towns, each.heads, each.soldiers, each.prospects_worth, each.worth],
        }
        for each in measure.starts
    ]
    return {
        "columns": ["Towns", "Heads", "Soldiers", "Prospects", "Worth"],
        "rows": rows,
        "verdict": f"The poorest start is worth {measure.percent}% of the richest.",
        "method": measure.method,
        "fair": measure.percent >= FAIR,
    }
