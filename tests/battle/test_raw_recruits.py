"""The simulator's raw recruits."""

import pytest

from legends.common.faults import InputError
from legends.formats.battle_file import load_trial
from tests.campaign.realm import CAMPAIGN
from tests.engine.play import RULES

SIDE = '[[side]]\n{}\nsoldiers = [{{ race = "human", count = 30, weapon = "spear", raw = {} }}]\n'


def trial(tmp_path, raw, rules=CAMPAIGN, side=""):
    (path := tmp_path / "raw.toml").write_text(SIDE.format(side, raw) + SIDE.format("", "false"))
    return load_trial(path, rules)


def test_the_more_are_raw_the_fewer_they_kill(tmp_path):
    odds = [trial(tmp_path, raw).odds(CAMPAIGN, 20, 1, lambda: None) for raw in (0, 15, "true")]
    none, half, whole = (each.sides[1].dead for each in odds)
    assert none > half > whole


@pytest.mark.parametrize(
    ("raw", "rules", "side", "words"),
    [
        (31, CAMPAIGN, "", "up to the count, 30"),
        ("true", CAMPAIGN, "town = true", "no one is raw at"),
        ("true", RULES, "", "know no raw recruits"),
    ],
)
def test_recruits_that_no_game_could_have_are_refused(tmp_path, raw, rules, side, words):
    with pytest.raises(InputError, match=words):
        trial(tmp_path, raw, rules, side)
