"""Reads back from a result XML what a forecast needs: the player's view, and the rules."""

from pathlib import Path

from legends.common import limits
from legends.common.files import read_bytes
from legends.formats.rules_file import read_rules
from legends.formats.world_reader import check_format, world_from
from legends.formats.xml_file import parse
from legends.world.rules.rule_set import Rules
from legends.world.world import World


def load_view(path: Path) -> tuple[World, Rules]:
    root = parse(read_bytes(path, limits.XML_BYTES, "a result file"), str(path))
    known, rule_set = root.child("world"), root.child("rules")
    if root.tag != "result" or known is None or rule_set is None:
        root.fault("is no player's result. Name the player-N.xml that came with your last report.")
        root.raise_faults()
    assert known is not None and rule_set is not None
    check_format(root)
    # Padded, so that a fault in the rules is given its line in this file.
    rules = read_rules("\n" * ((rule_set.line or 1) - 1) + rule_set.text, str(path))
    player = root.number("player", None, 1)
    view = world_from(known, rules, player)
    if player not in view.players:
        root.fault(f"is for player {player}, who is not in its world. Use the file as it came.")
        root.raise_faults()
    return view, rules
