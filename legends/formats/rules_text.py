"""Lists a rules file key by key, and changes one key with its comments and order kept."""

import re
import tomllib
from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from itertools import takewhile
from operator import eq
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from legends.common.faults import Fault, InputError, LegendsError, RequestError
from legends.common.prose import clean, shorten
from legends.formats.rules_file import read_rules
from legends.formats.toml_file import MOST_FAULTS, TomlFile, Tree
from legends.world.rules.rule_set import Rules

_ROUNDS = 4  # taking out a key may leave its table, or one that names it, faulty in turn


def typed_values(text: str, file: str) -> dict[str, str]:
    """Each dotted key, with its value as it would be typed."""
    return dict(_leaves(TomlFile(text, file).tree, ""))


def _leaves(tree: Tree, below: str) -> Iterator[tuple[str, str]]:
    for key, value in tree.items():
        if isinstance(value, dict) and value:
            yield from _leaves(value, f"{below}{key}.")
        else:
            yield below + key, _typed(value)


def _typed(value: object) -> str:
    if isinstance(value, dict):
        pairs = (f"{tomlkit.key(key).as_string()} = {_typed(each)}" for key, each in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_typed, value))}]"
    return tomlkit.item(value).as_string() if isinstance(value, str | bool) else str(value)


def with_rule(text: str, file: str, key: str, typed: str | None) -> str:
    """None takes the key out. What is no TOML value is taken as text, so quotes may be left off."""
    TomlFile(text, file)
    parts = [part.strip() for part in clean(key).split(".")]
    try:
        document = tomlkit.parse(text)
        if not all(parts):
            raise ValueError(key)
        if typed is None:
            _take_out(document, parts)
        else:
            _put(document, parts, _value(clean(typed).strip()))
        changed = document.as_string()
        meant, tidy = tomllib.loads(changed), _with_comments(text, changed)
    except (TOMLKitError, ValueError, RecursionError):
        raise RequestError(
            f'"{shorten(key)}" cannot be set. Give a key such as campaign.last_turn.'
        ) from None
    with suppress(ValueError):  # a line of a long text may only look like a comment
        return tidy if tomllib.loads(tidy) == meant else changed
    return changed


def _with_comments(before: str, after: str) -> str:
    """To tomlkit, the comments above a table end the one before: it drops them, or adds below."""
    old, new = before.split("\n"), after.split("\n")
    start = _in_common(old, new)
    rest = _in_common(old[start:][::-1], new[start:][::-1])
    head, tail = old[:start], old[len(old) - rest :]
    gone, come = old[start : len(old) - rest], new[start : len(new) - rest]
    kept = [line for line in gone if _is_remark(line) and line not in come]
    if not gone and tail and tail[0].lstrip().startswith("["):
        while head and _is_remark(head[-1]):
            tail.insert(0, head.pop())
    return "\n".join([*head, *(kept if any(kept) else ()), *come, *tail])


def _in_common(one: list[str], other: list[str]) -> int:
    return len([*takewhile(bool, map(eq, one, other))])


def _is_remark(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def key_of(fault: Fault) -> str | None:
    key = fault.message.partition(": ")[0]
    return None if " " in key else key


def sound_part(text: str, file: str, base: Rules) -> tuple[Rules | None, list[Fault]]:
    """The rules without their faulty keys, and the faults. None if no part can be read."""
    text, broken = _without_broken_lines(text, file)
    rules, faults = _without_faulty_keys(text, file, base)
    return rules, sorted([*broken, *faults], key=lambda fault: fault.line or 0)


def _without_broken_lines(text: str, file: str) -> tuple[str, list[Fault]]:
    """Only a key's own line is blanked, since the rest then means what it did."""
    lines, faults = text.split("\n"), list[Fault]()
    while len(faults) < MOST_FAULTS and (fault := _unreadable(lines, file)) and fault.line:
        at = fault.line - 1
        if not re.match(r"\s*[\w.-]+\s*=", lines[at]) or _unreadable(lines[:at], file):
            break
        lines[at] = ""
        faults.append(fault)
    return "\n".join(lines), faults


def _unreadable(lines: list[str], file: str) -> Fault | None:
    try:
        TomlFile("\n".join(lines).removesuffix("\r"), file)
    except InputError as error:
        return error.faults[0]
    return None


def _without_faulty_keys(text: str, file: str, base: Rules) -> tuple[Rules | None, list[Fault]]:
    faults: list[Fault] = []
    for _ in range(_ROUNDS):
        try:
            return read_rules(text, file, base) if text else base, faults
        except InputError as error:
            faults, before = faults or error.faults, text
            with suppress(LegendsError):
                for key in filter(None, map(key_of, error.faults)):
                    text = with_rule(text, file, key, None)
            if text == before:
                break
    return None, faults


def _value(typed: str) -> Any:
    try:
        value = tomlkit.value(typed)
    except TOMLKitError:
        return typed
    return value if value.as_string() == typed else typed


def _put(table: MutableMapping[str, Any], parts: list[str], value: object) -> None:
    name, *rest = parts
    if rest and isinstance(table.get(name), MutableMapping):
        _put(table[name], rest, value)
    else:
        for part in reversed(rest):
            value = {part: value}
        table[name] = value


def _take_out(table: MutableMapping[str, Any], parts: list[str]) -> None:
    """A table goes with its last key."""
    name, *rest = parts
    inner = table.get(name)
    if rest and isinstance(inner, MutableMapping) and rest[0] in inner:
        _take_out(inner, rest)
        if not table.get(name):
            table.pop(name, None)
    elif not rest:
        table.pop(name, None)
