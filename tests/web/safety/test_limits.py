"""Bodies, rates and work, with a clock that the test turns."""

import threading
from itertools import count

import pytest

from legends.common import limits
from legends.service.admin.players import automate
from legends.web import rate_limits
from legends.web.signin import FORM_BYTES
from tests.web.small import client

WAIT = {"text": "WAIT", "turn": 1, "seen": None, "version": 0}


@pytest.fixture
def now(monkeypatch):
    now = [1_000.0]
    monkeypatch.setattr(rate_limits, "monotonic", lambda: now[0])
    return now


def test_a_body_past_the_limit_is_refused_by_name(app):
    large = client(app, 1).post("/play/forecast", data="x" * (limits.ORDER_FILE_BYTES + 1))
    assert (large.status_code, "1,048,576 bytes" in large.text) == (413, True)
    form = client(app).post("/", data={"player": "1", "password": "x" * FORM_BYTES})
    assert (form.status_code, "4,096 bytes" in form.text) == (413, True)
    many = client(app, 1).post("/play/forecast", json={"text": "WAIT\n" * (limits.ORDERS + 1)})
    assert not many.json["readable"] and "5,000" in many.text


def test_too_many_requests_slow_that_player_alone(app, now):
    eager, other = client(app, 1), client(app, 2)
    answers = [eager.get("/play/alone").status_code for _ in range(rate_limits.REQUESTS[0] + 2)]
    assert answers[-3:] == [200, 200, 429]
    assert other.get("/play/state").status_code == 200
    now[0] += 1
    assert eager.get("/play/state").status_code == 200


def test_a_stranger_is_slowed_by_address(app, now):
    eager = client(app, address="2001:db8::1")
    assert [eager.get("/").status_code for _ in range(62)][-2:] == [200, 429]
    assert client(app, address="2001:db8::2").get("/").status_code == 429
    assert client(app).get("/").status_code == 200


def test_costly_forecasts_run_out_but_the_orders_can_still_be_sent(app, now, monkeypatch):
    monkeypatch.setattr(rate_limits, "thread_time", count(step=3).__next__)  # seconds a request
    eager, other = client(app, 1), client(app, 2)
    answers = [eager.post("/play/forecast", json=WAIT) for _ in range(3)]
    assert [each.status_code for each in answers] == [200, 200, 429]
    assert "forecasts. Try again in 4 seconds." in answers[-1].text
    assert other.post("/play/forecast", json=WAIT).status_code == 200
    assert eager.put("/play/draft", json=WAIT).status_code == 200
    assert eager.post("/play/send", json=WAIT).json["stands"]
    now[0] += 4
    assert eager.post("/play/forecast", json=WAIT).status_code == 200


def test_one_player_cannot_take_every_thread_while_a_turn_holds_the_game(app, game):
    tabs, other = [client(app, 1) for _ in range(rate_limits.AT_ONCE + 1)], client(app, 2)
    answers, refused = [], threading.Event()

    def send(tab):
        answers.append(tab.post("/play/send", json=WAIT).status_code)
        refused.set()

    threads = [threading.Thread(target=send, args=[tab]) for tab in tabs]
    with game.lock("run"):
        for thread in threads:
            thread.start()
        assert refused.wait(60) and answers == [429]
        assert other.post("/play/forecast", json=WAIT).status_code == 200
        assert other.put("/play/draft", json=WAIT).status_code == 200
        assert is_served(client(app, 3))
    for thread in threads:
        thread.join()
    assert answers.count(200) == 1


def is_served(visitor):
    return visitor.get("/play/state").status_code == 200


def test_a_fault_in_the_settings_is_told_to_the_gm_alone(app, game):
    player = client(app, 1)
    (game.folder / "game.toml").write_text("paper = 7\n")
    assert is_served(player)
    assert "game.toml" in client(app, 0).get("/gm/").text.partition("old settings hold")[2][:300]


def test_a_turn_played_alone_does_not_use_up_the_saving_of_drafts(app, game, now, monkeypatch):
    automate(game, ["2", "3"])
    monkeypatch.setattr(rate_limits, "thread_time", count(step=60).__next__)
    player = client(app, 1)
    assert player.post("/play/alone", json=WAIT).json == 1
    assert player.put("/play/draft", json=WAIT | {"turn": 2}).status_code == 200


def test_an_absurd_turn_or_a_draft_that_cannot_be_read_is_refused_in_words(app, game):
    player = client(app, 1)
    assert player.post("/play/send", json=WAIT | {"turn": 2**63}).status_code == 400
    (game.folder / "drafts").write_text("")
    assert "draft cannot be read" in player.get("/play/state").text
