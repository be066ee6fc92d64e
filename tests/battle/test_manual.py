"""Holds docs/battles.md to the rule set and the readers."""

import re
from pathlib import Path

from legends.battle.field import LEGEND
from legends.formats.battle_file import load_trial
from legends.formats.rules_file import read_rules
from tests.battle.arena import RULES, board, hero

MANUAL = (Path(__file__).parents[2] / "docs" / "battles.md").read_text("utf-8")
BATTLE = RULES.battle


def table(heading):
    """The rows under the header that starts so, as lists of cells."""
    lines = MANUAL[MANUAL.index(heading) :].partition("\n\n")[0].replace("−", "-").split("\n")
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines[2:]]


def test_the_grid_table_is_the_rule_sets():
    protection, *rows = table("| | Smooth")
    costs = {move: row[1:8] for row in rows for move in row[0].split(", ")}
    assert costs == {move: list(map(str, by.values())) for move, by in BATTLE.move_costs.items()}
    assert protection[1:] == [f"{share}%" for share in BATTLE.protection.values()][:8]


def test_the_weapons_are_the_rule_sets():
    for name, *cells, _ in table("| Weapon |"):
        w = BATTLE.weapon(name)
        assert cells == [f"{w.least} to {w.most}", f"{w.modifier:+}", w.stat, str(w.range)]


def test_every_race_and_mount_is_under_its_move_type():
    movers = {race: hero(race) for race in RULES.races}
    movers |= {name: hero(mount=name) for name, i in RULES.items.items() if i.kind == "mount"}
    listed = {n: move for move, who in table("| Move type") for n in who.split(";")[0].split(", ")}
    assert listed == {name: board(".", (1, who, 1, 1))[1].move for name, who in movers.items()}


def test_every_letter_of_a_field_is_explained():
    rows = table("| Square |")
    names = [name for row in rows for name in row[0].split(", ")]
    letters = [letter for row in rows for letter in re.findall("`(.)`", row[1])]
    assert dict(zip(letters, names, strict=True)) == {k: sort.name for k, sort in LEGEND.items()}


def test_the_example_files_can_be_read(tmp_path):
    battle_file, rules_file = re.findall("```toml\n(.*?)```", MANUAL, re.DOTALL)
    (tmp_path / "ford.toml").write_text(battle_file)
    assert [force.heads for force in load_trial(tmp_path / "ford.toml", RULES).forces] == [91, 120]
    assert read_rules(rules_file).battle.race("goblin").dig_speed == 2
