"""A GM's rules file, laid over the campaign's rules for a generated game.

What the file says keeps its plain meaning, though it may know nothing of the campaign's systems.
"""

from itertools import count
from pathlib import Path

from msgspec.structs import replace

from legends.common import limits
from legends.common.files import read_text
from legends.formats.rules_file import read_rules, standard_rules
from legends.formats.toml_file import TomlFile, Tree
from legends.world.rules.rule_set import Rules

_ENDINGS = {"victory_share", "last_turn"}


def over_campaign(file: Path, campaign: Rules) -> Rules:
    text = read_text(file, limits.TOML_BYTES, "a rules file")
    tree = TomlFile(text, str(file)).tree
    base = _with_room_for(_table(tree, "items"), campaign)
    if base.victory and "victory" not in tree and _ENDINGS & _table(tree, "campaign").keys():
        # Or the goal would cut short a game that the GM wants long, or endless.
        base = replace(base, victory=replace(base.victory, first_turn=0, goal=0))
    return read_rules(text, str(file), base)


def _table(tree: Tree, name: str) -> Tree:
    """Empty if it is faulty, which reading the rules will report."""
    table = tree.get(name)
    return table if isinstance(table, dict) else {}


def _with_room_for(wanted: Tree, campaign: Rules) -> Rules:
    """The campaign's own items give up their numbers to the file's."""
    claimed = [_table(wanted, name).get("number") for name in wanted]
    used = [*claimed, *(item.number for item in campaign.items.values())]
    items = dict(campaign.items)
    for name, item in campaign.items.items():
        if name not in standard_rules().items and item.number in claimed:
            used.append(next(number for number in count(item.number) if number not in used))
            items[name] = replace(item, number=used[-1])
    return replace(campaign, items=items)
