"""The main paths, which are walked in each browser."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from legends.records import GM
from legends.service.club import gm_inbox
from legends.service.deadlines.coming import coming_deadline
from legends.service.orders.submitting import stored_orders
from tests.web.browsers import PASSWORD

SLY = '<img src=x onerror="document.title=1"> & <b>so</b>'


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def confirm(page, name):
    press(page, name)
    press(page, "Yes, do it")


def shows(page, selector, words):
    expect(page.locator(selector).first).to_contain_text(words)


def play_a_week(visit, game):
    for note in gm_inbox.waiting(game):  # the sample's own
        gm_inbox.set_done(game, note.id)
    player = visit()
    player.get_by_label("Player number").fill("1")
    player.get_by_label("Password").fill(PASSWORD)
    press(player, "Sign in")
    shows(player, "#side", "1001")
    player.locator("#text").fill("NAME 1001 Vanguard\n")
    shows(player, "#status", "not sent")
    press(player, "Send orders")
    shows(player, "#status", "1 order counts")
    press(player, "Messages", "link")
    player.get_by_label("The GM").check()
    player.get_by_label("Your message").fill(SLY)
    press(player, "Send the message")
    shows(player, ".letter", SLY)
    press(player, "Newspaper", "link")
    player.get_by_label("Headline").fill("<i>Ho</i>")
    player.get_by_label("Your text").fill(SLY)
    press(player, "Send it to the paper")
    shows(player, "#screen", "This will be printed with your name.")

    gm = visit(GM)
    shows(gm, "#players", "1 line")
    shows(gm, "#waiting", SLY)
    gm.get_by_label("Your words").fill("Half written")
    gm.get_by_label("Your answer").fill("Quite so.")
    press(gm, "Answer")
    shows(gm, "#waiting", "Nothing waits")
    assert gm_inbox.waiting(game) == []
    gm.get_by_label("New deadline").fill("soonish")
    press(gm, "Move the deadline")
    shows(gm, "#told", "is no day or time")
    gm.get_by_label("New deadline").fill("+2 days")
    press(gm, "Move the deadline")
    shows(gm, "#deadline", "Orders are due by")
    assert coming_deadline(game, datetime.now(UTC))
    expect(gm.get_by_label("Your words")).to_have_value("Half written")
    press(gm, "Put it in their messages")
    shows(gm, "#told", "printed for every player")
    gm.get_by_label("Run even if").check()
    with game.lock("edit"):  # so that the work is seen under way
        confirm(gm, "Run turn 4")
        shows(gm, "#progress", "Running turn 4")
    shows(gm, "#turn", "Ran turn 4: 1 order from 1 player")
    shows(gm, "#glance", "The week of turn 5")

    player.reload()
    shows(player, ".herald", SLY)
    shows(player, ".herald", "Half written")
    press(player, "Messages", "link")
    shows(player, ".post", "Quite so.")
    press(player, "Report", "link")
    shows(player, "#screen", "Vanguard")

    confirm(gm, "Undo turn 4")
    shows(gm, "#glance", "The week of turn 4")
    assert stored_orders(game, 1).lines[0].text == "NAME 1001 Vanguard"
    press(gm, "Whole map", "link")
    gm.get_by_label("Find by name").fill("1001")
    gm.locator("#found button").first.click()
    expect(gm.locator("#map .chosen").first).to_be_attached()
