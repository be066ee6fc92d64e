"""The sample game's battles."""

import pytest
from lxml import etree
from msgspec.structs import replace

from legends.common.bundled import bundled
from legends.present.battle.log import MOST_ENTRIES
from tests.battle.reviewer import review
from tests.engine.play import play, result_xml, start

SHOWN = ["step", "strike[@hit='true']", "strike[@special]", "cast", "dig", "climb", "teleport"]


def last_battles(seed=None):
    """As player 1, who fights in both, is sent them."""
    world = start(bundled("templates/sample-world.xml").read_text("utf-8"))
    world = replace(world, seed=seed or world.seed)
    for folder in sorted(bundled("orders").glob("turn-*")):
        record = play(world, *(file.read_text("utf-8-sig") for file in sorted(folder.glob("*/*"))))
        world = record.world
    return etree.fromstring(result_xml(record, 1)).findall("battle")


@pytest.mark.parametrize("seed", [None, 1, 2])
def test_a_sea_battle_and_a_land_battle_show_every_kind_of_deed_between_them(seed):
    sea, land = last_battles(seed)
    assert sea.xpath("self::*[@ground='at sea']/fighter[@ship]")
    assert land.get("ground").startswith("hills")
    for deed in SHOWN:
        assert sea.xpath(f"round/{deed}") or land.xpath(f"round/{deed}"), deed
    review(sea)
    review(land)


def test_both_are_small_enough_for_the_whole_log_to_be_printed():
    for battle in last_battles():
        assert 0 < battle.xpath("count(round/*[not(self::step)])") <= MOST_ENTRIES
