"""Holds docs/battles.md to the rule set and the readers."""

import re
from pathlib import Path

from legends.battle.field import LEGEND
from legends.formats.battle_file import load_trial
from legends.formats.rules_file import read_rules
from tests.battle.arena import RULES

MANUAL = (Path(__file__).parents[2] / "docs" / "battles.md").read_text("utf-8")


def table(heading):
    """The rows under the header that starts so, as lists of cells."""
    lines = MANUAL[MANUAL.index(heading) :].partition("\n\n")[0].split("\n")
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines[2:]]


def test_every_letter_of_a_field_is_explained():
    rows = table("| Squares |")
    names = [name for row in rows for name in row[0].split(", ")]
    letters = [letter for row in rows for letter in re.findall("`(.)`", row[1])]
    assert dict(zip(letters, names, strict=True)) == {k: sort.name for k, sort in LEGEND.items()}


def test_the_example_files_can_be_read(tmp_path):
    battle_file, rules_file = re.findall("```toml\n(.*?)```", MANUAL, re.DOTALL)
    (tmp_path / "ford.toml").write_text(battle_file)
    assert [force.heads for force in load_trial(tmp_path / "ford.toml", RULES).forces] == [91, 120]
    assert read_rules(rules_file).battle.race("goblin").dig_speed == 2
