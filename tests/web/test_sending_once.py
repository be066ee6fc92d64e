"""A form that is sent again is carried out once, and goes only to whom it was meant for."""

import pytest
from playwright.sync_api import expect

from legends.records import GM
from legends.service.admin.players import drop_player
from legends.service.club import messages
from legends.service.drafts.saving import load_unsent
from legends.service.turns.running import run_turn
from legends.web.app import game_app
from tests.web.gm.paths import press, shows
from tests.web.player.test_post import lose_the_answer, opened
from tests.web.small import client, small_game


@pytest.fixture
def game(tmp_path):
    with small_game(tmp_path / "game") as game:
        yield game


def texts(game):
    return [each.text for each in messages.correspondence(game, 1)]


def test_a_text_goes_once_though_a_turn_is_run_and_the_server_started_again(game):
    sent = {"text": "Once", "heading": "gm", "key": "k", "tried": True}
    client(game_app(game), 1).post("/play/messages", json=sent)
    client(game_app(game), 1).post("/play/newspaper", json=sent | {"key": "n"})
    run_turn(game, force=True)
    player = client(game_app(game), 1)
    assert player.post("/play/newspaper", json=sent | {"key": "n"}).json["mine"] == []
    assert player.post("/play/messages", json=sent).status_code == 200
    assert texts(game) == ["Once"]
    player.post("/play/messages", json=sent | {"key": "another"})
    assert texts(game) == ["Once", "Once"]


def test_a_player_is_added_once(game, app):
    gm, before = client(app, GM), len(game.players())
    for _ in range(2):
        assert gm.post("/gm/players", data={"name": "Late", "key": "k"}).status_code == 200
    assert len(game.players()) == before + 1


def test_the_gm_speaks_once_and_never_to_all_in_place_of_one(game, visit):
    gm = visit(GM)
    gm.get_by_label("Your words").fill("Once")
    lose_the_answer(gm, "say")
    press(gm, "Put it in their messages")
    shows(gm, "#told", "cannot be reached")
    gm.reload()
    press(gm, "Put it in their messages")
    expect(gm.get_by_label("Your words")).to_have_value("")

    gm.locator("#saying select").select_option("2")
    gm.get_by_label("Your words").fill("For you alone")
    drop_player(game, 2, None)
    gm.reload()
    press(gm, "Put it in their messages")
    shows(gm, "#told .alarm", "2")
    assert texts(game) == ["Once"]


def test_a_window_asks_before_it_replaces_the_unsent_text_of_another(game, visit):
    one, other = opened(visit, "Messages"), opened(visit, "Messages")
    other.get_by_label("Your message").wait_for()
    with one.expect_response("**/unsent/message"):
        one.get_by_label("Your message").fill("The first")
    other.get_by_label("Your message").fill("The second")
    shows(other, "form [role=alert]", "The first")
    assert load_unsent(game, 1, "message").text == "The first"
    with other.expect_response("**/unsent/message"):
        press(other, "Keep the one above")
    one.get_by_label("Your message").fill("The first, and more")
    press(one, "Take this one")
    expect(one.get_by_label("Your message")).to_have_value("The second")
    assert load_unsent(game, 1, "message").text == "The second"
