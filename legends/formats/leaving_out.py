"""`leave_out` in a rules file: races, items and spells that a game does without."""

from typing import Any

from msgspec import inspect

from legends.common.prose import shorten, suggest
from legends.formats.toml_file import MOST_FAULTS, TomlFile, Tree, type_info
from legends.world.rules.rule_set import Rules, spelling

_TABLES = ("races", "items", "spells")
_SUBJECTS = ("race", "weapon")
_NEEDED = ("crowns", "food")  # the rules themselves pay in these


def without_left_out(base: Tree, source: TomlFile) -> Tree:
    """The base without them or its figures for them. The file's own stay, to be judged."""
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
