"""What the contracts of import-linter cannot see."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import legends

ROOT = Path(legends.__file__).parent
FILES = {
    ".".join(path.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in ROOT.rglob("*.py")
}
DOORS = ("legends.cli", "legends.mail", "legends.api")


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
        if isinstance(node, ast.Attribute) and node.attr in ("reading", "writing", "database")
    ]
    assert found == []
