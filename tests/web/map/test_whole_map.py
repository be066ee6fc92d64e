"""The GM's map of the whole world."""

from itertools import combinations, product
from pathlib import Path

import pytest
from playwright.sync_api import expect

from legends.records import GM
from legends.service.admin.new_game import new_game
from legends.service.admin.new_world import scenario_world
from legends.service.game import open_game
from tests.web.map.boxes import overlap
from tests.web.player.hands import press


@pytest.fixture
def game(tmp_path):
    """Four players, with one lair north of a town and another east of it."""
    world, rules = scenario_world(Path("drowned-bell"), 4, None, 1)
    world.forces[3001].place, world.forces[3002].place = (5, 5), (6, 6)
    new_game(tmp_path / "game", world, rules)
    with open_game(tmp_path / "game") as game:
        yield game


def test_each_player_has_a_colour_and_no_name_prints_over_a_town(visit):
    page = visit(GM)
    press(page, "Whole map", "link")
    expect(page.get_by_text("Fleece Market", exact=True)).to_be_visible()
    colours = "all => all.map(each => getComputedStyle(each).getPropertyValue('--livery'))"
    towns = set(page.locator(".spot > .sign.own").evaluate_all(colours))
    assert len(towns) == 4
    assert set(page.locator(".tag.own").evaluate_all(colours)) == towns

    def boxes(selector):
        measure = "all => all.map(each => each.getBoundingClientRect().toJSON())"
        return page.locator(selector).evaluate_all(measure)

    assert not any(overlap(*pair) for pair in combinations(boxes(".name:visible"), 2))
    pairs = product(boxes(".name.lair:visible"), boxes(".spot:has(.name.town) > .sign"))
    assert not any(overlap(*pair) for pair in pairs)
    expect(page.get_by_text("The Scorched Fold", exact=True)).to_be_visible()  # above its sign
