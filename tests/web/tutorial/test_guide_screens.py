"""A newcomer plays the tutorial in a real browser, and clicks only what the guide has marked."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from legends.service.admin.practice import lessons_in
from legends.service.game import open_game
from legends.web.practice_app import practice_app
from tests.web.browsers import PHONE, Visits, at_rest, serious_faults, served
from tests.web.player.hands import expect_orders, press, write


@pytest.fixture
def arrive(browser, tmp_path):
    with ExitStack() as stack:

        def opening(path):
            return stack.enter_context(open_game(path))

        app = practice_app(opening(lessons_in(tmp_path / "tutorial", None)[0]), opening)
        yield stack.enter_context(Visits(browser, app, stack.enter_context(served(app))))


class Newcomer:
    def __init__(self, page):
        self.page, self.guide = page, page.locator("#guide")

    def reads(self, words):
        expect(self.guide).to_contain_text(words)

    def clicks(self, *names):
        for name in names:
            called = re.compile(f"^{re.escape(name)}")
            named = self.page.get_by_role("button", name=called)
            named = named.or_(self.page.get_by_role("link", name=called))
            named = named.or_(self.page.get_by_role("heading", name=called))
            marked = named.and_(self.page.locator("[data-pointed]")).first
            marked.click()

    def clicks_the_ring(self):
        expect(self.page.locator("#map.aiming")).to_be_visible()
        ring = self.page.locator("#map path.pointed")
        # The ring is only a line, so the click goes to the map beneath its middle.
        expect(ring).to_be_visible()
        at_rest(self.page)
        ring.click(force=True)

    def begins(self, lesson, force):
        self.reads(lesson)
        self.clicks("Map", force)

    def runs_the_turn(self, *lines):
        self.reads("All is ready")
        expect(self.guide.locator(".written code")).to_have_text(list(lines))
        self.clicks("Run the turn")
        expect(self.page).to_have_url(re.compile("#report$"))

    def deals(self, order):
        self.clicks(order)
        form = self.page.get_by_role("form", name=order)
        if order == "Sell":
            form.get_by_label("When").first.select_option("after")
        form.get_by_label("Item").select_option("wine")
        form.get_by_label("all", exact=True).check()
        self.clicks("Add to my orders")


def test_the_whole_tutorial_is_played_by_clicks_on_a_phone(arrive):
    page = arrive(viewport=PHONE)
    me = Newcomer(page)
    me.reads("Lesson 1 of 8: March")
    me.clicks("Wardens")
    me.clicks_the_ring()
    me.reads("Your click wrote that line")
    press(page, "Next")
    me.runs_the_turn("MOVE 11 normal TO 7 5")

    me.begins("Load a fleet", "Puffin")
    me.clicks("Load…", "Move salt to Puffin")
    me.reads("Too heavy!")
    me.clicks("Move salt to Saltby")  # all of it, by mistake
    me.clicks("Take this line out")
    page.get_by_label("How many salt").and_(page.locator("[data-pointed]")).fill("60")
    me.clicks("Move salt to Saltby", "Back to the map")
    me.clicks_the_ring()
    me.runs_the_turn("T6 101 12 salt 150", "T6 12 101 salt 60", "MOVE 12 normal TO 2 2")

    me.begins("Lesson 3 of 8", "Skyriders")
    me.clicks("Fly")
    expect(page.get_by_role("button", name="Fly", pressed=True)).to_be_visible()
    me.clicks_the_ring()
    me.runs_the_turn("MOVE 13 fly TO 2 7")

    me.begins("Lesson 4 of 8", "Carters")
    me.clicks("Load…")
    page.get_by_label("How many food").fill("100")
    me.clicks("Move food to Carters", "Back to the map")
    me.clicks_the_ring()
    me.runs_the_turn("T6 101 15 food 100", "MOVE 15 normal TO 6 2")

    me.begins("Lesson 5 of 8", "Pedlars")
    me.deals("Buy")
    me.reads("to send them there")
    me.clicks_the_ring()
    me.deals("Sell")
    me.runs_the_turn("BUY 16 wine all", "MOVE 16 normal TO 6 7", "SELL 16 wine all")

    me.begins("Lesson 6 of 8", "Foxes")
    me.clicks_the_ring()
    me.reads("That is not quite it")
    me.clicks("Stealth")
    me.reads("they have no spotter")
    press(page, "Next")
    me.runs_the_turn("MOVE 17 stealth TO 10 5")

    me.begins("Lesson 7 of 8", "Ironsides")
    me.clicks_the_ring()
    me.clicks("Attack", "Add to my orders")
    me.runs_the_turn("MOVE 18 normal TO 7 3", "ATTACK 18 32")

    me.clicks("Your orders")
    me.reads("Here is each line that you sent")
    expect(page.locator("[data-kind=orders]")).to_be_in_viewport()
    me.clicks("Battle at 7,3", "Next round")
    me.reads("how much renown")
    press(page, "Show me where")
    expect(page.get_by_role("heading", name="What happened")).to_be_in_viewport()
    expect(page.locator("[data-kind=news]")).to_contain_text("15 renown")
    for answer, words in ("3", "That is not it"), ("15", "All is ready"):
        page.get_by_label("Your answer").fill(answer)
        press(page, "Check")
        me.reads(words)
    me.runs_the_turn()

    me.reads("Every lesson is done")
    press(page, "Easy")
    expect(page.get_by_role("heading", name="Report of turn 0")).to_be_visible()
    expect(page.get_by_role("heading", level=1)).to_have_text("campaign-1")
    expect(page.get_by_role("button", name="Run the turn")).to_be_visible()
    expect(me.guide).to_be_hidden()


def test_the_title_and_the_task_stay_in_sight_on_a_low_screen(arrive):
    page = arrive(viewport={"width": 1366, "height": 560})
    me = Newcomer(page)
    me.clicks("Wardens")
    me.clicks_the_ring()
    me.reads("Your click wrote that line")
    assert me.guide.evaluate("guide => guide.scrollTop") > 20
    for part in "h2", ".task":
        expect(me.guide.locator(part)).to_be_in_viewport(ratio=0.95)


def test_the_guide_works_by_keys_and_outlasts_a_reload_a_cut_and_a_mistake(arrive):
    page = arrive()
    me = Newcomer(page)

    def keys(name):
        me.guide.get_by_role("button", name=name).press("Enter")

    keys("Show me where")
    expect(page.locator("#side .entry[data-key='11']")).to_be_focused()
    assert serious_faults(page) == []
    page.keyboard.press("Enter")
    expect(page.locator("select[data-pointed]")).to_be_visible()
    keys("Show me where")
    expect(page.get_by_label("Goal by name")).to_be_focused()
    page.keyboard.type("G")
    me.reads("That is not quite it")
    keys("Take this line out")
    keys("Write it for me")
    me.reads("Your click wrote that line")
    expect(page.locator("#status")).to_contain_text("(saved)")

    page.context.set_offline(True)
    keys("Next")
    expect(page.locator("#alerts")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    me.reads("All is ready")
    page.reload()
    me.reads("All is ready")

    write(page, "MOVE 11 normal S")
    me.reads("That is not quite it")
    page.get_by_role("button", name="Run the turn").press("Enter")
    me.reads("the goal is not reached yet")
    expect(page).to_have_url(re.compile("#report$"))
    keys("Try this lesson again")
    expect(page.locator("#orders-title")).to_have_text("Orders for turn 1")
    me.reads("Choose the Wardens")
    expect(page.locator("#text")).to_have_value("")
    expect(page.locator("#alerts")).to_be_empty()

    keys("Write it for me")
    keys("Next")
    me.runs_the_turn("MOVE 11 normal TO 7 5")
    me.reads("Lesson 2 of 8")
    write(page, "MOVE 12 normal TO 2 2")
    page.reload()
    keys("Write it for me")
    expect_orders(page, "T6 101 12 salt 150", "MOVE 12 normal TO 2 2")
