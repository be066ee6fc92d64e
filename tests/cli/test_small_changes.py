"""The one-line forms of `legends edit`."""

import pytest

from tests.cli.table import Table


@pytest.fixture(scope="module")
def bell(tmp_path_factory):
    table = Table(tmp_path_factory.mktemp("bell"))
    table("new", "--scenario", "drowned-bell", "--players", 4)
    return table


def test_several_changes_are_told_stored_and_taken_back(bell):
    before = bell("export")
    said = bell(
        "edit", "--give", 1102, "Swords", 3, "--take", "highcombe", "iron", "all",
        "--give", 1101, "elves", 5, "--give", "Brother Osk", "crowns", 7,
        "--move", 1202, "Sluice House", "--walls", "Yewhall", 2,
        "--province", "8,4", "sea", "--province", "6,3", "river",
    )  # fmt: skip
    for words in (
        "Host of Highcombe (1102) gains 3 swords, and has 3.",
        "Highcombe (1101) loses 40 iron, and has 0.",
        "Highcombe (1101) gains 5 elves, and has 5.",
        "Brother Osk (1104) gains 7 crowns",
        "(1202) moves from 15,3 to 11,6.",
        "The walls of Yewhall (1201) rise from 1 to 2 courses.",
        "The ground turns from plains to sea in 1 province: 8,4.",
        "Roads were taken from 1 province: 8,4.",
        "Rivers were added to 1 province: 6,3.",
        "tells House Averil (player 1) and The Thorn Court (player 2) what they lost",
        "Recorded 9 changes.",
    ):
        assert words in said
    assert (bell.find("//force[@id=1201]/@walls"), bell.place(1202)) == (["2"], (11, 6))
    bell("edit", "--revert")
    assert bell("export").partition("<map")[2] == before.partition("<map")[2]


@pytest.mark.parametrize(
    ("words", "cure"),
    [
        ("--give 1101 fod 3", "Did you mean food?"),
        ("--give 1101 food 0", "a whole number from 1"),
        ("--give 77 food 1", "no force or character has that id"),
        ("--give 1103 elf 1", "people stand in a force"),
        ("--take 1101 iron 41", "has 40 iron"),
        ("--take 1101 sword all", "has 0 swords"),
        ("--move 1102 22,1", "Give 1,1 to 21,17"),
        ("--move 1102 Belfry", "several provinces"),
        ("--move 1103 2,2", "is a character"),
        ("--walls 1102 1", "only a town has walls"),
        ("--walls 1101 99", "a whole number from 0 to"),
        ("--province 2,2 lava", "no terrain or feature"),
        ("--province 1,1 road", "no road runs on water"),
        ("--give 1101 food 1,5", "a whole number from 1"),
        ("--take 1101 iron 1,000", "has 40 iron"),
        ("--revert", "or else --revert"),
    ],
)
def test_one_slip_stops_them_all(bell, words, cure):
    before = bell("export")
    assert cure in bell("edit", "--give", 1201, "food", 1, *words.split(), status=2)
    assert bell("export") == before


def test_a_change_that_strands_a_force_is_warned_of(bell):
    assert "Warning" in bell("edit", "--move", 1102, "1,1", "--dry-run")
    assert bell.place(1102) == (7, 3)
