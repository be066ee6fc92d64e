"""The rule set as TOML. A rules file need only hold what differs from the standard set."""

from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import tomli_w
from msgspec import inspect

from legends.common import limits
from legends.common.bundled import bundled
from legends.common.files import read_text
from legends.common.prose import shorten, suggest
from legends.formats.toml_file import MOST_FAULTS, TomlFile, Tree, first_faults, type_info
from legends.world.rules.faults import rule_faults
from legends.world.rules.rule_set import Rules, spelling

# For `leave_out`: the races, items and spells that a game does without.
_TABLES = ("races", "items", "spells")
_SUBJECTS = ("race", "weapon")
_NEEDED = ("crowns", "food")  # the rules themselves pay in these


@cache
def standard_rules() -> Rules:
    return read_rules("", "standard.toml")


def load_rules(path: Path, base: Rules | None = None) -> Rules:
    return read_rules(read_text(path, limits.TOML_BYTES, "a rules file"), str(path), base)


def read_rules(text: str, file: str = "rules", base: Rules | None = None) -> Rules:
    """The rules in `text`, laid over `base` or else over the standard set."""
    source = TomlFile(text, file)
    under = _without_left_out(_tree(base) if base else _standard_tree(), source)
    source.tree = _overlay(under, source.tree)
    return _checked(source)


def read_whole_rules(text: str, file: str = "rules") -> Rules:
    """The rules of a stored game or a result, which owe nothing to the installed standard set."""
    return _checked(TomlFile(text, file))


def _checked(source: TomlFile) -> Rules:
    rules = source.convert(Rules)
    source.refuse(sorted(first_faults(rule_faults(rules))))
    return rules


def write_rules(rules: Rules) -> str:
    return tomli_w.dumps(_tree(rules))


def _tree(rules: Rules) -> Tree:
    tree: Tree = _for_toml(msgspec.to_builtins(rules, builtin_types=[Decimal]))
    return tree


def _for_toml(value: object) -> Any:
    """TOML has no null, and a whole number reads best without a point."""
    if isinstance(value, dict):
        return {key: _for_toml(inner) for key, inner in value.items() if inner is not None}
    if isinstance(value, list | tuple):
        return [_for_toml(each) for each in value]
    if isinstance(value, Decimal) and "." not in f"{value:f}":
        return int(value)
    return value


@cache
def _standard_tree() -> Tree:
    return TomlFile(bundled("templates/standard.toml").read_text("utf-8"), "standard.toml").tree


def _overlay(base: Tree, changes: Tree) -> Tree:
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _overlay(base[key], value) if both_tables else value
        if value is False and isinstance(base.get(key), dict):  # `supply = false` drops the table
            del merged[key]
    return merged


def _without_left_out(base: Tree, source: TomlFile) -> Tree:
    """The base without what `leave_out` names, or its figures for that. The file's own stay."""
    wanted = source.tree.pop("leave_out", None)
    if wanted is None:
        return base
    if not isinstance(wanted, dict):
        source.refuse([("leave_out", 'write [leave_out], and under it races = ["orc"].')])
    faults, names = [], set()
    for table, words in list(wanted.items())[:MOST_FAULTS]:
        key = f"leave_out.{table}"
        if table not in _TABLES:
            faults.append((key, f"there is no such key. {suggest(table, _TABLES)}"))
        elif not isinstance(words, list) or not all(isinstance(word, str) for word in words):
            faults.append((key, "give a list of names in square brackets."))
        else:
            for name in dict.fromkeys(map(spelling, words)):
                if len(faults) >= MOST_FAULTS:
                    break
                if name not in base[table]:
                    faults.append(
                        (key, f"there is no {shorten(name)}. {suggest(name, base[table])}")
                    )
                elif name in _NEEDED:
                    faults.append((key, f"no game can do without {name}. Keep it."))
                names.add(name)
    source.refuse(faults)
    # A race's own weapon goes with the last race that has it.
    arms = {race: figures.get("weapon") for race, figures in base["battle"]["races"].items()}
    kept = {arm for race, arm in arms.items() if race not in names}
    names |= {*arms.values()} - {*kept, *base["items"], base["battle"]["common"]["race"]["weapon"]}
    tree: Tree = _without(base, type_info(Rules), names)
    lairs = tree.get("adventure", {}).get("lairs", {})
    for lair in lairs.values():
        if lair.get("leads_to") not in lairs:
            lair.pop("leads_to", None)
    return tree


def _without(value: Any, kind: inspect.Type, names: set[str]) -> Any:
    """An entry goes if it has or holds such a name, or is of such a race or for such a weapon."""
    if isinstance(kind, inspect.UnionType):
        return _without(value, kind.types[0], names)
    if isinstance(value, list):
        return [each for each in value if not _is_in(each, names)]
    if isinstance(kind, inspect.StructType):
        kinds = {field.name: field.type for field in kind.fields}
        kept = value
    elif isinstance(kind, inspect.DictType):
        kinds = dict.fromkeys(value, kind.value_type)
        kept = {k: v for k, v in value.items() if k not in names and not _is_in(v, names)}
    else:
        return value
    return {
        key: _without(inner, kinds[key], names)
        for key, inner in kept.items()
        if not (isinstance(inner, dict) and any(_is_in(inner.get(k), names) for k in _SUBJECTS))
    }


def _is_in(value: object, names: set[str]) -> bool:
    return isinstance(value, str) and value in names
