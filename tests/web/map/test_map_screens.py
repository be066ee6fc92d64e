"""The map, the loading screen, the report and the replay, in the sample game."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browsers import PHONE, at_rest
from tests.web.map.boxes import overlap
from tests.web.player.hands import choose, click_beside, expect_orders, find, press


def test_a_search_off_the_map_says_so_and_stays(visit):
    page = visit(1)
    for place in "99,99", "0,3", "-1,3":
        find(page, place)
        expect(page.locator("#search")).to_contain_text(f"{place} is off the map")
        expect(page.locator("#side h2")).to_have_text("Your forces")


def test_what_the_search_finds_can_be_made_the_goal(visit):
    page = visit(1)
    choose(page, 1001)
    page.get_by_role("searchbox").fill("deepd")
    page.get_by_role("button", name="Send 1001 there").first.click()
    expect_orders(page, "MOVE 1001 normal TO 5 3")
    expect(page.get_by_label("Goal by name")).to_have_value(re.compile("Deepd.* at 5,3"))


def test_a_click_on_the_map_that_fails_says_so_until_the_network_is_back(visit):
    page = visit(1)
    choose(page, 1001)
    page.context.set_offline(True)
    click_beside(page, -1, -2)
    expect(page.locator("#alerts")).to_contain_text("The server cannot be reached.")
    press(page, "Earlier turn")
    page.context.set_offline(False)
    expect(page.locator("#side")).to_contain_text("after turn 2")
    expect(page.locator("#alerts")).to_be_empty()
    expect_orders(page)


def test_a_double_click_acts_once(visit):
    page = visit(1)
    choose(page, 1001)
    press(page, "Load…", "link")
    page.get_by_role("button", name="Form a fleet").dblclick()
    expect(page.get_by_role("region", name="Fleet NEW1")).to_be_visible()
    press(page, "Back to the map")
    press(page, "Tactics")
    page.get_by_role("button", name="Add to my orders").dblclick()
    expect(page.locator("#side h2")).to_contain_text("1001")
    lines = page.locator("#text").input_value().splitlines()
    assert [line.split()[0] for line in lines] == ["L1", "TACTICS"]


def test_a_ship_is_offered_to_the_slot_that_lacks_berths(visit):
    page = visit(1)
    page.locator("#text").fill("T6 1001/2 0 galley all\n")
    choose(page, 1001)
    press(page, "Load…", "link")
    expect(page.get_by_label("Slot for galley", exact=True)).to_have_value("2")


def test_on_a_phone_nothing_covers_the_turn_of_arrival(visit):
    page = visit(1, viewport=PHONE)
    choose(page, 1001)
    goals = page.get_by_label("Goal by name")
    for index in 1, 2, 3:
        place = goals.locator("option").nth(index).inner_text().split()[-1]
        goals.select_option(index=index)
        expect(page.locator("#side")).to_contain_text(f"TO {place.replace(',', ' ')}")
        label, frame = (page.locator(each).bounding_box() for each in (".goal", "#map"))
        assert frame["y"] <= label["y"] <= frame["y"] + frame["height"] - label["height"]
        assert not overlap(label, page.locator("#readout").bounding_box())


def unfolded_report(visit):
    page = visit(1, viewport=PHONE)
    press(page, "Report", "link")
    expect(page.locator("[data-kind=forces]")).to_be_visible()
    page.locator("#screen details").evaluate_all("all => all.forEach(each => each.open = true)")
    return page


def test_a_cut_table_says_that_it_scrolls(visit):
    page = unfolded_report(visit)
    expect(page.locator(".scroll.cut").first).to_be_attached()
    at_rest(page)
    agrees = "box => (box.scrollWidth > box.clientWidth + 1) === box.matches('.cut')"
    assert page.locator(".scroll").evaluate_all(f"all => all.every({agrees})")


def test_back_keeps_the_place_in_a_report(visit):
    page = unfolded_report(visit)
    link = page.get_by_role("button", name="Show on the map").last
    expect(page.locator(".scroll.cut").first).to_be_attached()  # which moves all below it
    link.hover()
    was = link.bounding_box()["y"]
    link.click()
    expect(page.locator("#map")).to_be_visible()
    page.go_back()
    expect(link).to_be_in_viewport()
    at_rest(page)
    assert link.bounding_box()["y"] == pytest.approx(was, abs=2)


def test_the_replays_key_has_the_colours_of_its_tokens(visit):
    page = visit(1)
    press(page, "Report", "link")
    battle = page.locator(".replay").first
    expect(battle).to_be_visible()
    fills = "all => all.map(each => each.querySelector('path, circle, rect').getAttribute('fill'))"
    tokens = set(battle.locator(".token").evaluate_all(fills))
    assert tokens == set(battle.locator(".key svg").evaluate_all(fills)[:2])
    expect(battle).not_to_contain_text("where it began")
