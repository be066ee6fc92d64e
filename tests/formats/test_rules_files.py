from decimal import Decimal

import pytest

from legends.common.faults import InputError
from legends.formats.rules_file import read_rules, standard_rules, write_rules


def test_a_rules_file_holds_only_what_differs_and_is_kept_exact():
    rules = read_rules("[terrain]\nforest = { cost = 1.35 }\n[races.dak]\nflies = false")
    assert (rules.terrain["forest"].letter, rules.terrain["forest"].cost) == ("f", Decimal("1.35"))
    assert rules.items == standard_rules().items
    assert read_rules(write_rules(rules)) == rules


@pytest.mark.parametrize(
    ("toml", "words"),
    [
        ("[movement]\nstrait = 5", "Did you mean straight?"),
        ("[movement]\nstealth = 0,5", "with a point"),
        ("[movement]\nstealth = nan", "Give a number"),
        ("[movement]\nstealth = 1e999999999", "Give a number"),
        ("[movement]\nstraight = 0", "above 0"),
        ("[items]\nfood = { weight = -1 }", "from 0 to"),
        ('[items]\naxe = { number = 10, kind = "weapon", weight = 5 }', "sword has that number"),
        ('[items]\nmule = { number = 310, kind = "mount", weight = 5 }', "items.mule.speed"),
        ("[items]\naxe = { number = 13 }", "add kind and weight"),
        ('[terrain]\nice = { letter = "f", cost = 2 }', "stands for forest"),
        ("[terrain]\nice = { letter = “i”, cost = 2 }", "curly quotes"),
        ("[campaign.yields]\nplains = { fod = 2 }", "Did you mean food?"),
    ],
)
def test_a_fault_is_given_its_line_and_cure(toml, words):
    with pytest.raises(InputError) as caught:
        read_rules(toml, "house.toml")
    (fault,) = caught.value.faults
    assert str(fault).startswith("house.toml, line 2: ") and words in fault.message
