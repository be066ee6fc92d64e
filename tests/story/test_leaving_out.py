import pytest

from legends.common.faults import InputError, LegendsError
from legends.formats.rules_file import read_rules, read_whole_rules, write_rules
from legends.present.rulebook import rulebook
from legends.worldgen.generate import campaign_rules, generate_world

CAMPAIGN = campaign_rules(4, None)
STOCK = [
    (table, name)
    for table in ("races", "items", "spells")
    for name in getattr(CAMPAIGN, table)
    if name not in ("crowns", "food")
]


@pytest.mark.parametrize(("table", "name"), STOCK)
def test_any_stock_thing_can_be_left_out_and_stays_out(table, name):
    rules = read_rules(f'[leave_out]\n{table} = ["{name}"]', base=CAMPAIGN)
    assert getattr(rules, table).keys() == getattr(CAMPAIGN, table).keys() - {name}
    assert read_whole_rules(write_rules(rules)) == rules


def test_the_rulebook_and_the_lairs_do_without_them():
    text = '[leave_out]\nraces = ["ghost", "Sand Dog"]\nitems = ["sky-chariot", "wardrake"]\n'
    rules = read_rules(text + 'spells = ["teleport", "firebolt"]', base=CAMPAIGN)
    assert not {"burrow", "barrow"} & rules.adventure.lairs.keys()
    assert [
        word for word in ("ghost", "sand-dog", "firebolt") if f"| {word}" in rulebook(rules)
    ] == []
    assert generate_world("Avalon", 4, None, 1, rules).forces


def test_a_generated_world_names_what_it_cannot_do_without():
    with pytest.raises(LegendsError, match="needs elf and galley"):
        rules = read_rules('[leave_out]\nraces = ["elf"]\nitems = ["galley"]', base=CAMPAIGN)
        generate_world("Avalon", 4, None, 1, rules)


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ('races = ["orcs"]', "Did you mean orc?"),
        ('race = ["orc"]', "Did you mean races?"),
        ('races = "orc"', "square brackets"),
        ('items = ["crowns"]', "Keep it."),
    ],
)
def test_a_slip_is_refused_with_its_line_and_cure(text, cure):
    with pytest.raises(InputError) as caught:
        read_rules(f"[leave_out]\n{text}")
    assert [(fault.line, cure in fault.message) for fault in caught.value.faults] == [(2, True)]
