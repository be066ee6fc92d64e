"""The rule set as TOML. A rules file need only hold what differs from the standard set."""

from decimal import Decimal
from functools import cache
from pathlib import Path

import msgspec
import tomli_w

from legends.common import limits
from legends.common.bundled import bundled
from legends.common.files import read_text
from legends.formats.leaving_out import without_left_out
from legends.formats.toml_file import TomlFile, Tree, first_faults
from legends.world.rules.faults import rule_faults
from legends.world.rules.rule_set import Rules


@cache
def standard_rules() -> Rules:
    return read_rules("", "standard.toml")


def load_rules(path: Path, base: Rules | None = None) -> Rules:
    return read_rules(read_text(path, limits.TOML_BYTES, "a rules file"), str(path), base)


def read_rules(text: str, file: str = "rules", base: Rules | None = None) -> Rules:
    """The rules in `text`, laid over `base` or else over the standard set."""
    source = TomlFile(text, file)
    under = without_left_out(_tree(base) if base else _standard_tree(), source)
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


def _for_toml(value: object) -> Tree:
    """TOML has no null, and a whole number reads best without a point."""

    def convert(inner: object) -> object:
        if isinstance(inner, dict):
            return _for_toml(inner)
        if isinstance(inner, list | tuple):
            return [convert(each) for each in inner]
        if isinstance(inner, Decimal) and "." not in f"{inner:f}":
            return int(inner)
        return inner

    assert isinstance(value, dict)
    return {key: convert(inner) for key, inner in value.items() if inner is not None}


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
