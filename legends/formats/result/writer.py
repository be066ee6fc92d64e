"""Writes the result XML: one player's turn, for programs."""

from msgspec import json

from legends.common.prose import clean, tenths
from legends.engine.events import March, Notice, Outcome
from legends.engine.record import Result, Standings
from legends.formats.markup import DECLARATION, element, from_tree, given, quoted, worded
from legends.formats.result.battle_xml import battle_element
from legends.formats.result.post_xml import post_element
from legends.formats.rules_file import write_rules
from legends.formats.world.reader import FORMAT
from legends.formats.world.writer import stacks, world_element
from legends.world.rules.rule_set import Rules

_CHILD, _GRANDCHILD = "  ", "    "  # of the root


def write_result(result: Result) -> bytes:
    view, header = result.world, result.header
    own = given(
        format=FORMAT, game=view.name, turn=view.turn, player=result.player,
        revision=header.revision or None, deadline=header.deadline, orders_to=header.orders_to,
        paper=header.paper,
    )  # fmt: skip
    note = "\n".join(map(clean, (header.note or "").splitlines()))
    parts = [
        f"{DECLARATION}<result{own}>\n",
        worded(_CHILD, "note", note) if header.note else "",
        *map(_order, result.outcomes),
        *map(_notice, result.notices),
        *(from_tree(_CHILD, battle_element(battle)) for battle in result.battles),
        _standings(result.standings) if result.standings else "",
        post_element(_CHILD, result.post),
        world_element(_CHILD, view, result.rules),
        _rules(result.rules),
        "</result>\n",
    ]
    return b"".join(map(str.encode, parts))  # one wide letter would widen a joined text


def _rules(rules: Rules) -> str:
    """Every player gets the same text."""
    if Result not in rules.worked_out:
        rules.worked_out[Result] = worded(_CHILD, "rules", "\n" + write_rules(rules))
    text: str = rules.worked_out[Result]
    return text


def _order(o: Outcome) -> str:
    own = f' line="{o.line}" text="{quoted(o.text)}" when="{o.when}" status="{o.status}"'
    if o.reason or o.made is not None or o.read_as:
        own += given(reason=o.reason, made=o.made, read_as=o.read_as or None)
    inside = worded(_GRANDCHILD, "message", o.message)
    for index, warning in enumerate(o.warnings):
        inside += worded(_GRANDCHILD, "warning", warning, given(mended=o.mended.get(index)))
    return element(_CHILD, "order", own, inside + _march(o.march))


def _notice(n: Notice) -> str:
    inside = worded(_GRANDCHILD, "message", n.message)
    inside += stacks(_GRANDCHILD, n.items, n.population) + _march(n.march)
    if n.fact:
        inside += worded(_GRANDCHILD, "fact", json.encode(n.fact).decode())
    return element(_CHILD, "notice", given(kind=n.kind, urgent=n.urgent, force=n.force), inside)


def _march(march: March | None) -> str:
    if march is None:
        return ""
    pad, inside = _GRANDCHILD + "  ", ""
    points = None if march.points is None else tenths(march.points)
    own = (
        f' force="{march.force}" mode="{march.mode:d}"'
        f"{given(points=points, load=march.load, capacity=march.capacity, arrival=march.arrival)}"
        f' x="{march.start[0]}" y="{march.start[1]}" sum="{quoted(march.sum)}"'
    )
    for step in march.steps:
        x, y = step.place
        inside += (
            f'{pad}<step ground="{quoted(step.ground)}" factor="{step.factor!s}" x="{x}" y="{y}"'
            f' cost="{tenths(step.cost)}" left="{tenths(step.left)}"/>\n'
        )
    for x, y in march.ahead:
        inside += f'{pad}<ahead x="{x}" y="{y}"/>\n'
    return element(_GRANDCHILD, "march", own, inside)


def _standings(standings: Standings) -> str:
    own, inside = given(towns=standings.towns, needed=standings.needed, goal=standings.goal), ""
    own += given(story=standings.story, story_turn=standings.story_turn)
    for s in standings.sides:
        figures = given(name=s.name, towns=s.towns, heads=s.heads, score=s.score, winner=s.winner)
        inside += element(_GRANDCHILD, "standing", figures + given(side=s.side or None))
    return element(_CHILD, "standings", own, inside)
