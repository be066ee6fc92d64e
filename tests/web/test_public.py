"""The four routes that players' own tools rely on."""

import re

import pytest

from legends.formats.result.reader import read_result
from legends.service.orders.submitting import stored_orders
from tests.web.browsers import PASSWORD

ME = {"auth": ("1", PASSWORD)}


def test_each_route_wants_the_password(app):
    client = app.test_client()
    for method, path in (
        ("get", "result"),
        ("post", "forecast"),
        ("put", "orders"),
        ("get", "orders"),
    ):
        answer = getattr(client, method)(f"/api/{path}")
        assert (answer.status_code, answer.www_authenticate.type) == (401, "basic")
    assert client.get("/api/result", auth=("2", PASSWORD)).status_code == 401


def test_the_result_is_the_players_own_of_any_turn(app):
    client = app.test_client()
    last, first = (client.get(f"/api/result{query}", **ME).data for query in ("", "?turn=1"))
    assert [read_result(xml, "").world.turn for xml in (last, first)] == [3, 1]
    assert read_result(last, "").player == 1
    assert client.get("/api/result?turn=9", **ME).status_code == 404


def test_a_forecast_stores_nothing_and_counts_lines_as_they_were_sent(app, game):
    answer = app.test_client().post("/api/forecast", data="# mine\nMOOVE 1\n", **ME)
    assert "Line 2: MOOVE 1" in answer.text and "Did you mean MOVE?" in answer.text
    assert stored_orders(game, 1) is None


def test_orders_are_stored_for_the_one_who_signed_in(app, game):
    client = app.test_client()
    receipt = client.put("/api/orders", data="NAME 1001 Zoë\n".encode("utf-16"), **ME)
    assert "1 line stored for turn 4" in receipt.text
    for wrong, status in ("PLAYER 2\nWAIT\n", 403), ("TURN 3\nWAIT\n", 409), ("", 409):
        assert client.put("/api/orders", data=wrong, **ME).status_code == status
    assert client.get("/api/orders", **ME).text == "NAME 1001 Zoë\n"
    assert stored_orders(game, 2) is None


@pytest.mark.parametrize(
    "text", ["# to do\n", "PLAYER 1\nEND\n", "Not Found", '{"text": "WAIT"}', "orders=WAIT"]
)
def test_a_text_with_no_order_replaces_none(app, text):
    client = app.test_client()
    client.put("/api/orders", data="NAME 1001 Kept\n", **ME)
    answer = client.put("/api/orders", data=text, **ME)
    assert (answer.status_code, "NOT stored" in answer.text) == (409, True)
    assert "NAME 1001 Kept" in client.put("/api/orders", data="SHOW", **ME).text


@pytest.mark.parametrize(("method", "path"), [("POST", "forecast"), ("PUT", "orders")])
def test_the_warnings_are_those_that_a_file_would_get(app, method, path):
    text = "# MOVE 1007 N\n# MOVE 1002 N\nNAME 1001 Zoë\n".encode("cp1252")
    answer = app.test_client().open(f"/api/{path}", method=method, data=text, **ME)
    assert re.findall(r"Warning: your orders, line (\d)", answer.text) == ["2", "3"]


def test_a_password_that_is_not_in_base64_is_asked_for_again(app):
    answer = app.test_client().get("/api/orders", headers={"Authorization": "Basic 1:zoë"})
    assert answer.status_code == 401
