"""Messages and articles in the browser: nothing typed is lost, and nothing goes twice."""

import pytest
from playwright.sync_api import expect

from legends.common.faults import RequestError
from legends.service.accounts.passwords import set_password
from legends.service.admin.announcements import say_at_once
from legends.service.club import messages, press
from legends.service.game import open_game
from legends.service.notices.queue import Outbox
from legends.service.turns.running import run_turn
from legends.web.app import game_app
from tests.mail.office import ADDRESSES, START, WORLD, Office, body, server
from tests.mail.servers import Authority, smtp_server
from tests.web.browsers import PASSWORD, PHONE, Visits, serious_faults, served
from tests.web.player.hands import press as click
from tests.web.small import client, small_game

NEIGHBOURS = WORLD.replace('x="5"', 'x="2"').replace('x="9"', 'x="2"')
TOWNS = " ".join(f"Foxcombe({1058 + number})" for number in range(60))


@pytest.fixture
def game(tmp_path):
    with small_game(tmp_path / "game", NEIGHBOURS) as game:
        set_password(game, 1, PASSWORD)
        yield game


def opened(visit, screen, who=1, **options):
    page = visit(who, **options)
    click(page, screen, "link")
    return page


def texts(game, player=1):
    return [(each.to, each.text) for each in messages.correspondence(game, player)]


def lose_the_answer(page, path):
    """The next POST reaches the server, but its answer does not come back."""

    def cut(route):
        if route.request.method != "POST":
            return route.fallback()
        route.fetch()
        route.abort()
        page.unroute(f"**/{path}")

    page.route(f"**/{path}", cut)


def test_an_unsent_message_outlives_a_reload_a_turn_and_a_change_of_device(game, visit):
    page = opened(visit, "Messages")
    page.route("**/unsent/message", lambda route: route.abort())  # so only the tab has the text
    page.get_by_label("Fenwick").check()
    page.get_by_label("Other players").fill("3")
    page.get_by_label("Your message").fill("Half a thought")
    with page.expect_response(lambda answer: answer.url.endswith("unsent/message")):
        page.unroute("**/unsent/message")
        page.reload()
    run_turn(game, force=True)
    for each in page, opened(visit, "Messages", viewport=PHONE):
        expect(each.get_by_label("Your message")).to_have_value("Half a thought")
        expect(each.get_by_label("Fenwick")).to_be_checked()
        expect(each.get_by_label("Thorne")).to_be_checked()


def test_a_sent_message_leaves_no_one_ticked_for_the_next(game, visit):
    page = opened(visit, "Messages")
    for whom, text in ("Fenwick", TOWNS), ("The GM", "Private"):
        page.get_by_label(whom).check()
        page.get_by_label("Your message").fill(text)
        click(page, "Send the message")
        expect(page.get_by_label("Your message")).to_have_value("")
    assert texts(game) == [("player 2", TOWNS), ("the GM", "Private")]
    page.reload()
    expect(page.get_by_label("Your message")).to_have_value("")
    expect(page.locator("form input:checked")).to_have_count(0)


def test_a_message_whose_answer_was_lost_goes_once(game, visit):
    page = opened(visit, "Messages")
    page.get_by_label("Fenwick").check()
    page.get_by_label("Your message").fill("Once")
    lose_the_answer(page, "messages")
    click(page, "Send the message")
    expect(page.locator("form .alarm")).to_contain_text("cannot be reached")
    page.reload()
    click(page, "Send the message")
    expect(page.get_by_label("Your message")).to_have_value("")
    assert texts(game) == [("player 2", "Once")]


def test_a_message_that_cannot_go_whole_is_held_for_its_writer(game, visit):
    page, text = opened(visit, "Messages"), f"Peace?\nTry {PASSWORD}"
    page.get_by_label("Fenwick").check()
    page.get_by_label("Your message").fill(text)
    click(page, "Send the message")
    expect(page.locator("form .alarm")).to_contain_text("line 2")
    expect(page.get_by_label("Your message")).to_have_value(text)
    with page.expect_response(lambda answer: answer.url.endswith("unsent/message")):
        page.get_by_label("Your message").fill(f"{text} or heron-ash-17")
    page.reload()
    expect(page.get_by_label("Your message")).to_have_value(f"{text} or heron-ash-17")
    assert texts(game) == []


@pytest.mark.parametrize("text", [f"Write to {ADDRESSES[1]}", "PLAYER 2 heron-ash-17", PASSWORD])
def test_no_form_passes_on_part_of_a_text(game, text):
    outbox = Outbox(game, START)
    with pytest.raises(RequestError, match="line 2"):
        messages.write(outbox, 1, "2", f"Hello\n{text}")
    with pytest.raises(RequestError, match="line 2"):
        press.contribute(outbox, 1, "rumour", "", f"Hello\n{text}")
    with pytest.raises(RequestError, match="heading"):
        press.contribute(outbox, 1, "press", text, "Hello")
    assert texts(game) == press.unprinted(game, 1) == []


def test_an_unsent_text_is_its_writers_alone_and_keeps_no_login(game, app):
    owner = client(app, 1)
    text = f"Hush\nPLAYER 1 {PASSWORD}\nTry heron-ash-17 at the gate."
    owner.put("/play/unsent/message", json={"text": text, "heading": "heron-ash-17"})
    assert "Hush" in owner.get("/play/messages").text
    assert "Hush" not in client(app, 0).get("/gm/as/1/messages").text
    assert Office(game.folder).files_holding(PASSWORD) == []
    assert Office(game.folder).files_holding("heron-ash-17") == []


def test_a_rumour_stays_a_rumour_goes_in_once_and_can_be_withdrawn(game, visit):
    page = opened(visit, "Newspaper")
    page.get_by_label("Your text").fill("The ford is unguarded.")
    page.get_by_label("without my name").check()
    click(page, "Rulebook", "link")
    click(page, "Newspaper", "link")
    lose_the_answer(page, "newspaper")
    click(page, "Send it to the paper")
    expect(page.locator("form .alarm")).to_contain_text("cannot be reached")
    click(page, "Send it to the paper")
    expect(page.get_by_label("Your text")).to_have_value("")
    assert [each.kind for each in press.unprinted(game, 1)] == ["rumour"]
    assert serious_faults(page) == []
    page.once("dialog", lambda dialog: dialog.accept())
    click(page, "Withdraw")
    expect(page.locator(".written")).to_have_count(0)
    run_turn(game, force=True)
    assert game.record().club.paper.rumours == []


def test_only_its_writer_withdraws_an_article_and_only_until_it_is_printed(game):
    press.contribute(Outbox(game, START), 1, "press", "News", "All is well.")
    (article,) = press.unprinted(game, 1)
    with pytest.raises(RequestError):
        press.withdraw(game, 2, article.id)
    run_turn(game, force=True)
    with pytest.raises(RequestError, match="printed"):
        press.withdraw(game, 1, article.id)


def test_a_message_and_the_gms_word_are_marked_until_they_are_read(game, visit):
    messages.write(Outbox(game, START), 2, "1", "First")
    page = visit(1)
    tab = page.get_by_role("link", name="Messages")
    expect(tab).to_have_class("unread")
    tab.click()
    expect(page.locator(".letter:has(.new)")).to_contain_text(["First"])
    expect(tab).not_to_have_class("unread")
    assert serious_faults(page) == []
    click(page, "Rulebook", "link")
    say_at_once(game, "No turn next week.", [], START)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(tab).to_have_class("unread")
    tab.click()
    expect(page.locator(".letter:has(.new)")).to_contain_text(["No turn next week."])
    expect(page.locator(".new")).to_have_count(1)
    run_turn(game, force=True)
    assert [each.text for each in game.result(1).post.messages] == ["First"]


def test_a_message_written_in_the_browser_is_delivered_by_real_mail(game, browser, tmp_path):
    authority = Authority(tmp_path)
    with smtp_server(authority) as postman:
        Office(game.folder).configure(smtp=server(postman.port, authority))
        with open_game(game.folder) as mailing:
            app = game_app(mailing)
            with served(app) as address, Visits(browser, app, address) as visit:
                page = opened(visit, "Messages")
                page.get_by_label("Fenwick").check()
                page.get_by_label("Your message").fill("Ωmega <b>& peace</b>")
                click(page, "Send the message")
                expect(page.locator(".letter")).to_have_count(1)
                app.extensions["site"].mail.wait()
    sent = [each for each in postman.to(ADDRESSES[2]) if "a message" in each["Subject"]]
    assert ["Ωmega <b>& peace</b>" in body(each) for each in sent] == [True]
    assert ADDRESSES[1] not in sent[0].as_string()


@pytest.mark.parametrize(
    ("screen", "box"), [("Messages", "Your message"), ("Newspaper", "Your text")]
)
def test_a_turn_that_is_run_under_a_writer_takes_no_key(game, visit, screen, box):
    page = opened(visit, screen)
    page.get_by_label(box).fill("Before")
    turn = run_turn(game, force=True).turn
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#alerts")).to_contain_text("has been run")
    if screen == "Newspaper":
        expect(page.locator(".herald header")).to_contain_text(f"Turn {turn}")
    page.keyboard.type(" and after")
    expect(page.get_by_label(box)).to_have_value("Before and after")


def test_a_tab_asks_before_it_is_closed_on_a_message_that_the_server_lacks(visit):
    page = opened(visit, "Messages")
    page.get_by_label("Your message").click()
    page.context.set_offline(True)
    page.keyboard.type("Only here")
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    asked.value.dismiss()


def test_a_receipt_is_not_left_beside_what_it_is_untrue_of(visit):
    page = opened(visit, "Newspaper")
    receipt = page.locator("#screen form .good")
    page.get_by_label("Your text").fill("First")
    click(page, "Send it to the paper")
    expect(receipt).to_be_visible()
    page.once("dialog", lambda dialog: dialog.accept())
    click(page, "Withdraw")
    expect(receipt).to_have_count(0)


def test_a_phone_shows_the_message_that_it_marks_as_read(game, visit):
    messages.write(Outbox(game, START), 2, "1", "First")
    page = opened(visit, "Messages", viewport=PHONE | {"height": 600})
    expect(page.locator(".letter .written")).to_be_in_viewport()


def test_the_page_words_its_cure_for_a_wrong_reader_without_mail_words(app):
    refusal = client(app, 1).post("/play/messages", json={"heading": "Fenwick", "text": "Hi"}).text
    assert "Tick its readers" in refusal
    assert "MESSAGE" not in refusal


def test_a_tab_keeps_the_focus_when_it_is_marked_unread(game, visit):
    page = visit(1)
    tab = page.get_by_role("link", name="Messages")
    tab.focus()
    messages.write(Outbox(game, START), 2, "1", "First")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(tab).to_have_class("unread")
    expect(tab).to_be_focused()
