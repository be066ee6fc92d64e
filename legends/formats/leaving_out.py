"""`leave_out` in a rules file: races, items and spells that a game does without."""

from legends.common.prose import suggest
from legends.formats.toml_file import TomlFile, Tree
from legends.world.rules.rule_set import spelling

_TABLES = ("races", "items", "spells")
_NEEDED = ("crowns", "food")  # the rules themselves pay in these


def without_left_out(base: Tree, source: TomlFile) -> Tree:
    """The base without them or its figures for them. The file's own stay, to be judged."""
    wanted = source.tree.pop("leave_out", None)
    if wanted is None:
        return base
    if not isinstance(wanted, dict):
        source.refuse([("leave_out", 'write [leave_out], and under it races = ["orc"].')])
    faults, names = [], set()
    for table, words in wanted.items():
        key = f"leave_out.{table}"
        if table not in _TABLES:
            faults.append((key, f"there is no such key. {suggest(table, _TABLES)}"))
        elif not isinstance(words, list):
            faults.append((key, "give a list of names in square brackets."))
        else:
            for name in map(spelling, map(str, words)):
                if name not in base[table]:
                    faults.append((key, f"there is no {name}. {suggest(name, base[table])}"))
                elif name in _NEEDED:
                    faults.append((key, f"no game can do without {name}. Keep it."))
                names.add(name)
    source.refuse(faults)
    return _without(base, names)


def _without(tree: Tree, names: set[str]) -> Tree:
    """An entry goes if it has such a name, or is of such a race or for such a weapon."""
    kept: Tree = {}
    for key, value in tree.items():
        if key in names:
            continue
        if isinstance(value, dict):
            if key == "common" or not any(_is_in(value.get(k), names) for k in ("race", "weapon")):
                kept[key] = _without(value, names)
        elif isinstance(value, list):
            kept[key] = [each for each in value if not _is_in(each, names)]
        else:
            kept[key] = value
    if isinstance(lairs := kept.get("lairs"), dict):
        for lair in lairs.values():
            if lair.get("leads_to") not in lairs:
                lair.pop("leads_to", None)
    return kept


def _is_in(value: object, names: set[str]) -> bool:
    return isinstance(value, str) and value in names
