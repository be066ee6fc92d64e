"""What the contracts of import-linter cannot see."""

import ast
from graphlib import TopologicalSorter
from importlib import import_module
from inspect import get_annotations, isclass, isfunction
from pathlib import Path
from typing import get_args

import legends

ROOT = Path(legends.__file__).parent
FILES = {
    ".".join(path.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in ROOT.rglob("*.py")
}
DOORS = ("legends.cli", "legends.mail", "legends.web", "legends.api")
DATABASE = ("reading", "writing", "database")  # how the service asks a game for it


def nodes(module):
    return ast.walk(ast.parse(FILES[module].read_bytes()))


def imports(module):
    for node in nodes(module):
        if isinstance(node, ast.Import):
            yield from (name.name for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            inner = (f"{node.module}.{name.name}" for name in node.names)
            yield from (each if each in FILES else node.module for each in inner)


def test_no_files_import_each_other_in_a_circle_even_for_types_or_in_a_function():
    TopologicalSorter({module: set(imports(module)) for module in FILES}).prepare()


def test_no_door_asks_a_game_for_its_database():
    found = [
        f"{module}, line {node.lineno}"
        for module in FILES
        if module.startswith(DOORS)
        for node in nodes(module)
        if isinstance(node, ast.Attribute) and node.attr in DATABASE
    ]
    assert found == []


def taken_from_the_service(door):
    """By name, each thing that it imports from there, or uses of a module that it imports."""
    modules = {}
    for node in nodes(door):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("legends.service"):
            for each in node.names:
                name = f"{node.module}.{each.name}"
                if name in FILES:
                    modules[each.asname or each.name] = import_module(name)
                else:
                    yield name, getattr(import_module(node.module), each.name)
    for node in nodes(door):
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            module = modules.get(node.value.id)
            if hasattr(module, node.attr):
                yield f"{module.__name__}.{node.attr}", getattr(module, node.attr)


def store_types(thing, seen):
    """Those that it is, holds or returns, however deep."""
    home = str(getattr(thing, "__module__", ""))
    if id(thing) in seen:
        return
    seen[id(thing)] = thing
    parts = list(get_args(thing))
    if home.startswith(("legends.store", "sqlalchemy")):
        yield thing
    elif isinstance(thing, property):
        parts.append(thing.fget)
    elif isfunction(thing):
        parts.append(get_annotations(thing).get("return"))
    elif isclass(thing) and home.startswith(("legends.service", "legends.records")):
        members = vars(thing) | get_annotations(thing)
        parts += [each for name, each in members.items() if name[0] != "_" and name not in DATABASE]
    for part in parts:
        yield from store_types(part, seen)


def test_no_type_of_the_store_reaches_a_door_by_a_re_export_or_a_return_type():
    found = {
        f"{name} gives {kind.__name__}"
        for door in FILES
        if door.startswith(DOORS)
        for name, thing in taken_from_the_service(door)
        for kind in store_types(thing, {})
    }
    assert sorted(found) == []
