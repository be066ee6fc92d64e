"""A club's first evening, in a real browser."""

import re

from playwright.sync_api import expect

from tests.web.browsers import PHONE, Visits, serious_faults, served
from tests.web.club import PASSWORD, Club


def sign_up(page, name):
    page.get_by_label("Your name, to sign in with").fill(name)
    page.get_by_label("Choose a password").fill(PASSWORD)


def test_the_gm_starts_a_game_and_a_player_joins_it(browser, tmp_path):
    club = Club(tmp_path)
    with served(club.app) as address, Visits(browser, club.app, address) as visit:
        gm = visit(timezone_id="Europe/Berlin")
        gm.goto(club.people.gm_link(address))
        sign_up(gm, "Max")
        gm.get_by_role("button", name="Save and sign in").click()
        gm.get_by_role("link", name="New game").click()
        gm.get_by_label("Its name").fill("Isles of <b>Mist")
        gm.get_by_label("Players", exact=True).fill("2")
        gm.get_by_label("Every week on").select_option("Friday")
        gm.reload()
        gm.get_by_role("button", name="Start the game").click()
        expect(gm.locator("#told")).to_contain_text("Isles of <b>Mist has begun")
        gm.get_by_role("button", name="Invite players").click()

        ann = visit(viewport=PHONE, timezone_id="UTC")
        ann.goto(gm.locator(".copyable code").inner_text())
        sign_up(ann, "Ann")
        ann.context.set_offline(True)
        ann.get_by_role("button", name="Make my account").click()
        expect(ann.locator("#told")).to_contain_text("cannot be reached")
        assert PASSWORD not in ann.evaluate("JSON.stringify(sessionStorage)")
        ann.context.set_offline(False)
        ann.get_by_role("button", name="Make my account").click()
        expect(ann.locator("#games")).to_contain_text("Orders are not in")
        expect(ann.locator("time")).to_have_text(re.compile("Fri.* 1[67]:00 UTC$"))
        assert serious_faults(ann) == []
        assert ann.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
