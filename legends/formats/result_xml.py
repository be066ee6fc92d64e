"""Writes the result XML: one player's turn, for programs."""

from functools import lru_cache

from lxml import etree
from lxml.etree import _Element as Element
from msgspec import json, msgpack

from legends.common.prose import clean, tenths
from legends.engine.events import March, Outcome
from legends.engine.record import Result, Standings
from legends.formats.battle_xml import battle_element
from legends.formats.post_xml import add_post
from legends.formats.rules_file import write_rules
from legends.formats.world_reader import FORMAT
from legends.formats.world_writer import add, add_stacks, attributes, serialise, world_element
from legends.world.rules.rule_set import Rules


def write_result(result: Result) -> bytes:
    view, header = result.world, result.header
    root = etree.Element("result", attributes(format=FORMAT, game=view.name, turn=view.turn))
    root.attrib.update(
        attributes(player=result.player, revision=header.revision or None, deadline=header.deadline)
    )
    root.attrib.update(attributes(orders_to=header.orders_to, paper=header.paper))
    if header.note:
        add(root, "note").text = "\n".join(map(clean, header.note.splitlines()))
    for outcome in result.outcomes:
        _add_order(root, outcome)
    for notice in result.notices:
        element = add(root, "notice", kind=notice.kind, urgent=notice.urgent, force=notice.force)
        add(element, "message").text = notice.message
        add_stacks(element, notice.items, notice.population)
        _add_march(element, notice.march)
        if notice.fact:
            add(element, "fact").text = json.encode(notice.fact).decode()
    root.extend(battle_element(battle) for battle in result.battles)
    if result.standings:
        _add_standings(root, result.standings)
    add_post(root, result.post)
    root.append(world_element(view, result.rules))
    add(root, "rules").text = _rules_text(msgpack.encode(result.rules))
    return serialise(root)


@lru_cache(maxsize=1)
def _rules_text(packed: bytes) -> str:
    """Every player gets the same text, and packing is far quicker than writing TOML."""
    return "\n" + write_rules(msgpack.decode(packed, type=Rules))


def _add_order(root: Element, outcome: Outcome) -> None:
    o = outcome
    element = add(
        root,
        "order",
        line=o.line,
        text=o.text,
        when=o.when,
        status=o.status,
        reason=o.reason,
        made=o.made,
        read_as=o.read_as or None,
    )
    etree.SubElement(element, "message").text = o.message
    for index, warning in enumerate(o.warnings):
        add(element, "warning", mended=o.mended.get(index)).text = warning
    _add_march(element, o.march)


def _add_march(parent: Element, march: March | None) -> None:
    if march is None:
        return
    points = None if march.points is None else tenths(march.points)
    element = add(
        parent, "march", force=march.force, mode=march.mode.value, points=points,
        load=march.load, capacity=march.capacity, arrival=march.arrival,
        x=march.start[0], y=march.start[1], sum=march.sum,
    )  # fmt: skip
    for step in march.steps:
        x, y = step.place
        figures = {"x": str(x), "y": str(y), "cost": tenths(step.cost), "left": tenths(step.left)}
        etree.SubElement(element, "step", figures, ground=step.ground, factor=str(step.factor))
    for x, y in march.ahead:
        add(element, "ahead", x=x, y=y)


def _add_standings(root: Element, standings: Standings) -> None:
    element = add(
        root, "standings", towns=standings.towns, needed=standings.needed, goal=standings.goal
    )
    for s in standings.sides:
        add(
            element,
            "standing",
            name=s.name,
            towns=s.towns,
            heads=s.heads,
            score=s.score,
            winner=s.winner,
            side=s.side or None,
        )
