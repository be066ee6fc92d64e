"""The four routes that players' own tools rely on."""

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
