"""Reads a result XML back: all of it, or only what a forecast needs."""

import re
from pathlib import Path

from msgspec import DecodeError, json
from msgspec.structs import replace

from legends.common import limits
from legends.common.files import read_bytes
from legends.common.prose import shorten
from legends.engine.club import Handover, Message, Post, StandingOrder
from legends.engine.events import March, MarchStep, Notice, Outcome
from legends.engine.facts.fact import Fact, fact_types
from legends.engine.record import Header, Result, Standing, Standings, StatedGoal
from legends.formats.result.battle_reader import battle_from
from legends.formats.result.history_xml import with_history
from legends.formats.result.records import CURE, named_counts, place_of, read_record, read_value
from legends.formats.rules_file import read_whole_rules
from legends.formats.world.reader import check_format, world_from
from legends.formats.xml_file import Node, parse
from legends.world.rules.rule_set import Rules
from legends.world.world import World


def load_view(path: Path) -> tuple[World, Rules]:
    """The player's view, and the rules."""
    return _view(parse(read_bytes(path, limits.XML_BYTES, "a result file"), str(path)), str(path))


def load_result(path: Path) -> Result:
    return read_result(read_bytes(path, limits.XML_BYTES, "a result file"), str(path))


def read_result(data: bytes, file: str) -> Result:
    root = parse(data, file)
    view, rules = _view(root, file)
    note, standings = root.child("note"), root.child("standings")
    result = Result(
        root.number("player", None, 1),
        view,
        rules,
        list(map(_outcome, root.children("order"))),
        list(map(_notice, root.children("notice"))),
        [battle_from(node, view) for node in root.children("battle")],
        _standings(standings) if standings else None,
        # A font is a file on the GM's machine, and no result may name one.
        read_record(root, Header, note=note.text if note else None, fallback_font=None),
        post=with_history(_post(root.child("post")), root.child("history")),
    )
    root.raise_faults()
    if not root.has("paper"):  # which only release 1.0.0 left out
        _find_mended(result)
        _find_own_standing(result)
    return result


def _view(root: Node, file: str) -> tuple[World, Rules]:
    known, rule_set = root.child("world"), root.child("rules")
    if root.tag != "result" or known is None or rule_set is None:
        root.refuse("is no player's result. Name the player-N.xml that came with your last report.")
    check_format(root)
    # Padded, so that a fault in the rules is given its line in this file.
    rules = read_whole_rules("\n" * ((rule_set.line or 1) - 1) + rule_set.text, file)
    player = root.number("player", None, 1)
    view = world_from(known, rules, player)
    if player not in view.players:
        root.refuse(f"is for player {player}, who is not in its world. Use the file as it came.")
    return view, rules


def _outcome(node: Node) -> Outcome:
    warnings = list(node.children("warning"))
    return read_record(
        node,
        Outcome,
        message=_message(node),
        warnings=[warning.text for warning in warnings],
        mended={n: read_value(w, "mended", int) for n, w in enumerate(warnings) if w.has("mended")},
        march=_march(node.child("march")),
    )


def _notice(node: Node) -> Notice:
    return read_record(
        node,
        Notice,
        message=_message(node),
        march=_march(node.child("march")),
        items=named_counts(node, "item", "kind"),
        population=named_counts(node, "population", "race"),
        fact=_fact(fact) if (fact := node.child("fact")) else None,
    )


def _message(parent: Node) -> str:
    return "".join(node.text for node in parent.children("message"))


def _fact(node: Node) -> Fact | None:
    """None for a type of fact that a later release added."""
    try:
        known = fact_types().get(str(json.decode(node.text, type=dict).get("type")))
        return json.decode(node.text, type=known) if known else None
    except (DecodeError, RecursionError) as error:
        node.fault(f"cannot be read: {shorten(str(error), 80)}. {CURE}")
        return None


def _march(node: Node | None) -> March | None:
    """None from release 1.0.0, which gave neither a march's start nor its sums."""
    if node is None or not node.has("x"):
        return None
    return read_record(
        node,
        March,
        start=place_of(node),
        steps=[read_record(n, MarchStep) for n in node.children("step")],
        ahead=list(map(place_of, node.children("ahead"))),
    )


def _standings(node: Node) -> Standings:
    sides = [read_record(n, Standing, side=n.get("side") or "") for n in node.children("standing")]
    goals = [read_record(n, StatedGoal) for n in node.children("goal")]
    return read_record(node, Standings, sides=sides, goals=goals)


def _post(node: Node | None) -> Post:
    if node is None:
        return Post()
    return Post(
        [read_record(n, Message, text=n.text) for n in node.children("letter")],
        [read_record(n, StandingOrder, text=n.text) for n in node.children("standing-order")],
        [n.text for n in node.children("remark")],
        next(map(_handover, node.children("hand-over")), None),
    )


def _handover(node: Node) -> Handover:
    return read_record(node, Handover, lapsed=[n.text for n in node.children("lapsed")])


def _find_mended(result: Result) -> None:
    for outcome in result.outcomes:
        for index, warning in enumerate(outcome.warnings):
            if found := re.search(r"This was mended by line (\d{1,9})\.$", warning):
                outcome.mended[index] = int(found[1])


def _find_own_standing(result: Result) -> None:
    side = result.world.side(result.player)
    name, sides = result.world.side_name(side), result.standings.sides if result.standings else []
    sides[:] = [replace(each, side=side) if each.name == name else each for each in sides]
