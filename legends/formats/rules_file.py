"""The rule set as TOML. A rules file need only hold what differs from the standard set."""

from decimal import Decimal
from functools import cache
from pathlib import Path

import msgspec
import tomli_w
from msgspec import inspect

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
    under = without_left_out(_tree(base) if base else _template("standard.toml"), source)
    source.tree = _overlay(under, source.tree)
    return _checked(source)


def read_whole_rules(text: str, file: str = "rules") -> Rules:
    """The rules of a stored game or a result, which owe nothing to the installed standard set."""
    source = TomlFile(text, file)
    _complete(source.tree, _template("rules-1.0.0.toml"), inspect.type_info(Rules))
    return _checked(source)


def _checked(source: TomlFile) -> Rules:
    rules = source.convert(Rules)
    source.refuse(sorted(first_faults(rule_faults(rules))))
    return rules


def _complete(tree: object, first: Tree, wanted: inspect.Type) -> None:
    """Gives a lacking key its value in `first`. A race or the like that is left out stays out."""
    if isinstance(tree, dict) and isinstance(wanted, inspect.StructType):
        for field in wanted.fields:
            if field.name in first and field.default is not None:  # None is written as no key
                _complete(
                    tree.setdefault(field.name, first[field.name]), first[field.name], field.type
                )
    elif isinstance(tree, dict) and isinstance(wanted, inspect.DictType):
        for name in tree.keys() & first.keys():
            _complete(tree[name], first[name], wanted.value_type)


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
def _template(name: str) -> Tree:
    return TomlFile(bundled(f"templates/{name}").read_text("utf-8"), name).tree


def _overlay(base: Tree, changes: Tree) -> Tree:
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _overlay(base[key], value) if both_tables else value
        if value is False and isinstance(base.get(key), dict):  # `supply = false` drops the table
            del merged[key]
    return merged
