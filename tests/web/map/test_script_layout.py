"""How the browser's scripts may depend on each other."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import legends.web

SCRIPTS = (Path(legends.web.__file__).parent / "static" / "js").resolve()
LAYERS = {"play", "gm", "design"}, {"screens", "home", "guide"}, {"orders", "map"}, {"js"}


def imports(script):
    """Those that run: an `@import` of a type is a comment."""
    named = re.findall(r'^import (?:[^;]*? from )?"(\.[^"]+)";', script.read_text(), re.MULTILINE)
    return {(script.parent / each).resolve() for each in named}


def test_a_folder_imports_only_from_those_below_it():
    for script in SCRIPTS.rglob("*.js"):
        own = script.parent.name
        below = next(LAYERS[n + 1 :] for n, layer in enumerate(LAYERS) if own in layer)
        assert {each.parent.name for each in imports(script)} <= {own}.union(*below), script


def test_no_scripts_import_each_other_in_a_circle():
    TopologicalSorter({each: imports(each) for each in SCRIPTS.rglob("*.js")}).prepare()


def test_the_map_reaches_nothing_of_the_players_page():
    """So any page can use it."""
    reached = list((SCRIPTS / "map").glob("*.js"))
    for script in reached:
        reached += imports(script) - set(reached)
    beyond = {each.name for each in reached if each.parent != SCRIPTS / "map"}
    assert beyond == {"dom.js", "server.js"}
