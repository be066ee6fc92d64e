"""Reads a battle back from a result XML."""

import re

from legends.battle.log.deeds import Casting, Deed, Harm, Healing, Note, Roll, Splinch, Step, Strike
from legends.battle.log.record import Battle, BattleScene, BattleSide, Combatant, Mark, Sequel
from legends.formats.result.records import named_counts, place_of, read_record, read_value
from legends.formats.xml_file import Node
from legends.world.character import Injury, Tactics
from legends.world.world import NOBODY, World


def battle_from(node: Node, view: World) -> Battle:
    """The view makes up for what release 1.0.0 left out: whose side is whose, and some names."""
    fields = list(node.children("field"))
    battle = read_record(
        node,
        Battle,
        rows=[row.text for field in fields for row in field.children("squares")],
        wards=[place_of(ward) for field in fields for ward in field.children("ward")],
        sides=[
            read_record(n, BattleSide, players=_numbers(n, "players"), foes=_numbers(n, "foes"))
            for n in node.children("side")
        ],
        fighters=list(map(_fighter, node.children("fighter"))),
        prelude=[deed for prelude in node.children("prelude") for deed in _deeds(prelude)],
        rounds=list(map(_deeds, node.children("round"))),
        scenes=[
            read_record(n, BattleScene, marks=[read_record(m, Mark) for m in n.children("mark")])
            for n in node.children("scene")
        ],
        sequels=[_sequel(n, view) for n in node.children("sequel")],
    )
    if not any(side.players for side in battle.sides):
        _find_own_side(battle, view)
    return battle


def _numbers(node: Node, name: str) -> list[int]:
    return list(map(int, re.findall("[0-9]{1,10}", node.get(name) or "")))


def _fighter(node: Node) -> Combatant:
    least, most = (read_value(node, name, int | None) for name in ("least", "most"))
    return read_record(
        node,
        Combatant,
        start=place_of(node) if node.has("x") else None,
        attack=named_counts(node, "attack", "name", "value"),
        defence=named_counts(node, "defence", "name", "value"),
        damage_range=None if least is None else (least, most),
        tactics=read_record(node, Tactics) if node.has("stance") else None,
        injuries=[read_record(n, Injury) for n in node.children("injured")],
    )


def _deeds(parent: Node) -> list[Deed]:
    return [deed for node in parent.children("*") if (deed := _deed(node))]


def _deed(node: Node) -> Deed | None:
    match node.tag:
        case "strike":
            return read_record(node, Strike, surprise=read_value(node, "surprise", int | None) or 0)
        case "hazard":
            return read_record(node, Harm, hazard=read_value(node, "kind", str))
        case "dig" | "climb" | "teleport" | "spot":
            path = _numbers(node, "path")
            squares = tuple(zip(path[::2], path[1::2], strict=False))
            return read_record(node, Roll, kind=node.tag, path=squares)
        case "step":
            return read_record(node, Step)
        case "cast":
            return read_record(node, Casting)
        case "heal":
            return read_record(node, Healing)
        case "splinch":
            return read_record(node, Splinch)
        case "note":
            return read_record(node, Note)
    return None


def _sequel(node: Node, view: World) -> Sequel:
    if node.has("name"):
        return read_record(node, Sequel)
    sequel = read_record(node, Sequel, name="")
    towns = (t for atlas in view.atlases.values() for p in atlas.values() for t in p.towns)
    known = view.forces.get(sequel.force) or next((t for t in towns if t.id == sequel.force), None)
    sequel.name = known.name if known else f"Force {sequel.force}"
    if sequel.kind == "captured":
        captor = view.players.get(sequel.owner or NOBODY)
        unmet = "the neutrals" if sequel.owner == NOBODY else f"Player {sequel.owner}"
        sequel.owner_name = captor.name if captor else unmet
    return sequel


def _find_own_side(battle: Battle, view: World) -> None:
    me = view.viewer or NOBODY
    # A side that had no fighters is the reader's if no other is.
    own = [fighter.side for fighter in battle.fighters if view.allied(fighter.owner, me)]
    own += sorted({side.number for side in battle.sides} - {f.side for f in battle.fighters})
    for side in battle.sides:
        if [side.number] == own[:1]:
            side.players = sorted(
                {me} | {f.owner for f in battle.fighters if f.side == side.number}
            )
