"""SPLIT and trade routes, from their forms in a real browser."""

import pytest
from playwright.sync_api import expect

from legends.service.admin.new_game import new_game
from legends.service.game import open_game
from legends.service.turns.running import run_turn
from tests.campaign.realm import Realm, force, town, troops
from tests.campaign.test_markets import MERCHANT, wine
from tests.campaign.test_trade_routes import CREW
from tests.web.player.hands import choose, press
from tests.web.player.test_campaign import add, opened


@pytest.fixture
def game(tmp_path):
    realm = Realm(
        town(1008, 1, wine(120), troops(40), MERCHANT, merchantman=1, crowns=3000, food=900),
        town(1009, 4, wine(300), owner=0),
        force(1004, "legion", 4, CREW, food=100),
        row=".~~.",
    )
    new_game(tmp_path / "game", realm.world, realm.rules)
    with open_game(tmp_path / "game") as game:
        yield game


def test_a_ship_is_split_off_and_put_on_the_best_route(visit, game):
    page = visit(1)
    choose(page, 1008)
    form = opened(page, "Split")
    for thing, count in ("merchantman", "1"), ("food", "200"):
        press(page, "Add people, mounts, ships or goods")
        form.get_by_role("combobox", name="Thing").last.select_option(thing)
        form.get_by_label("Count").last.fill(count)
    press(page, "Add soldiers")
    form.get_by_label("Count").last.fill("10")
    press(page, "Add characters")
    form.get_by_label("Name").fill("Gull")
    add(page, form, "SPLIT 1008 merchantman 1 food 200 SLOT 1 10 WITH 5 NAME Gull")
    choose(page, "NEW1")
    page.get_by_text("Best known trades").click()
    expect(page.locator("#side")).to_contain_text("Wine gains 150")
    press(page, "Start a route in wine")
    form = page.get_by_role("form", name="Route")
    form.get_by_label("Worst price").first.fill("150")
    add(page, form, "ROUTE NEW1 normal TO 1 1 BUY wine all AT 150 TO 4 1 SELL wine all")
    expect(page.locator("#map .stop")).to_have_count(2)
    press(page, "Send orders")
    expect(page.locator("#status")).to_contain_text("2 orders count")
    run_turn(game, force=True)
    (gull,) = (each for each in game.result(1).world.forces.values() if each.name == "Gull")
    assert (gull.place, gull.journey.goal) == ((4, 1), (1, 1)) and gull.items["crowns"] > 1000
    page.reload()
    choose(page, gull.id)
    stops = page.get_by_role("list", name="Trade route").get_by_role("listitem")
    expect(stops).to_have_text(["At 1,1 buy all wine at 150 or less", "At 4,1 sell all wine"])
    press(page, "Halt the trade route")
    expect(page.locator("#map .stop")).to_have_count(0)
