"""Writes the result XML: one player's turn, for programs."""

from lxml.etree import Element, SubElement, tostring
from msgspec import json

from legends.common.prose import clean, tenths
from legends.engine.club import Post
from legends.engine.events import March, Notice, Outcome
from legends.engine.record import Result, Standings
from legends.formats.elements import Output, add, new_element, put
from legends.formats.result.battle_xml import battle_element
from legends.formats.result.history_xml import add_history
from legends.formats.rules_file import write_rules
from legends.formats.world.reader import FORMAT
from legends.formats.world.writer import add_stacks, world_element
from legends.world.rules.rule_set import Rules


def write_result(result: Result) -> bytes:
    view, header, output = result.world, result.header, Output()
    root = put(
        new_element("result"), format=FORMAT, game=view.name, turn=view.turn, player=result.player,
        revision=header.revision or None, deadline=header.deadline, orders_to=header.orders_to,
        paper=header.paper,
    )  # fmt: skip
    if header.note:
        add(root, "note", "\n".join(map(clean, header.note.splitlines())))
    for outcome in result.outcomes:
        _order(root, outcome)
    for notice in result.notices:
        _notice(root, notice)
    root.extend(battle_element(battle, output) for battle in result.battles)
    if result.standings:
        _standings(root, result.standings)
    if len(post := _post(result.post)):
        root.append(post)
    add_history(root, result.post)
    root.append(world_element(view, result.rules, output))
    output.add(root, _rules(result.rules))
    return output.file(root)


def _rules(rules: Rules) -> bytes:
    """Every player gets the same element."""
    if Result not in rules.worked_out:
        element = new_element("rules")
        element.text = "\n" + write_rules(rules)
        rules.worked_out[Result] = tostring(element, encoding="utf-8")
    written: bytes = rules.worked_out[Result]
    return written


def _order(root: Element, o: Outcome) -> None:
    order = SubElement(root, "order", line=f"{o.line}", text=o.text, when=o.when, status=o.status)
    if o.reason or o.made is not None or o.read_as:
        put(order, reason=o.reason, made=o.made, read_as=o.read_as or None)
    SubElement(order, "message").text = o.message
    for index, warning in enumerate(o.warnings):
        add(order, "warning", warning, mended=o.mended.get(index))
    if o.march:
        _march(order, o.march)


def _notice(root: Element, n: Notice) -> None:
    notice = add(root, "notice", kind=n.kind, urgent=n.urgent, force=n.force)
    add(notice, "message", n.message)
    add_stacks(notice, n.items, n.population)
    if n.march:
        _march(notice, n.march)
    if n.fact:
        add(notice, "fact", json.encode(n.fact).decode())


def _march(parent: Element, m: March) -> None:
    march = add(
        parent, "march", force=m.force, mode=int(m.mode),
        points=None if m.points is None else tenths(m.points), load=m.load, capacity=m.capacity,
        arrival=m.arrival, x=m.start[0], y=m.start[1], sum=m.sum,
    )  # fmt: skip
    for step in m.steps:
        x, y = step.place
        SubElement(march, "step", ground=step.ground, factor=str(step.factor), x=f"{x}", y=f"{y}",
                   cost=tenths(step.cost), left=tenths(step.left))  # fmt: skip
    for x, y in m.ahead:
        SubElement(march, "ahead", x=f"{x}", y=f"{y}")


def _standings(root: Element, whole: Standings) -> None:
    table = add(root, "standings", towns=whole.towns, needed=whole.needed, goal=whole.goal,
                story=whole.story, story_turn=whole.story_turn)  # fmt: skip
    for s in whole.sides:
        add(table, "standing", name=s.name, towns=s.towns, heads=s.heads, score=s.score,
            winner=s.winner, side=s.side or None)  # fmt: skip
    for g in whole.goals:
        add(table, "goal", text=g.text, state=g.state, progress=g.progress or None, wins=g.wins,
            foe=g.foe, item=g.item, count=g.count or None, where=g.where)  # fmt: skip


def _post(post: Post) -> Element:
    element = new_element("post")
    for m in post.messages:
        add(element, "letter", m.text, writer=m.writer, name=m.name, to=m.to, date=m.date)
    for order in post.standing:
        add(element, "standing-order", order.text, refused=order.refused or None)
    for remark in post.remarks:
        add(element, "remark", remark)
    if post.handover:
        handover = add(element, "hand-over", name=post.handover.name)
        for each in post.handover.lapsed:
            add(handover, "lapsed", each)
    return element
