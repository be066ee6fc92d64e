"""How the browser's scripts may depend on each other."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import legends.web

SCRIPTS = (Path(legends.web.__file__).parent / "static" / "js").resolve()


def imports(script):
    """Those that run: an `@import` of a type is a comment."""
    named = re.findall(r'^import (?:[^;]*? from )?"(\.[^"]+)";', script.read_text(), re.MULTILINE)
    return {(script.parent / each).resolve() for each in named}


def test_no_folders_import_each_other_in_a_circle():
    folders = {}
    for script in SCRIPTS.rglob("*.js"):
        used = {each.parent for each in imports(script)} - {script.parent}
        folders.setdefault(script.parent, set()).update(used)
    assert SCRIPTS in folders[SCRIPTS / "map"]
    TopologicalSorter(folders).prepare()  # which raises CycleError


def test_the_maps_scripts_import_no_store():
    scripts = list((SCRIPTS / "map").glob("*.js"))
    assert scripts
    assert [each.name for each in scripts if SCRIPTS / "store.js" in imports(each)] == []
