"""Walks every route that the server has, so a route that is added later is walked too."""

import re

import pytest

from legends.records import GM
from legends.service.accounts.passwords import set_password
from legends.service.club import messages, press
from legends.service.drafts.sending import send_text
from legends.service.notices.queue import Outbox
from legends.service.orders.submitting import stored_orders
from legends.service.turns.running import run_turn
from legends.web.app import game_app
from tests.mail.office import START, WORLD
from tests.web.browsers import PASSWORD
from tests.web.small import client, small_game

VALUES = {"player": 1, "number": 1, "column": 0, "row": 0, "index": 0, "name": "gm.pdf"}
VALUES |= {"id": 1, "form": "message", "token": "none"}
VALUES |= {"scenario": "ford", "node": 0, "what": "edit"}
# Each route takes the fields that it knows.
BODY = {"text": "NAME 1001 Probe\nT6 1001 1003 food 1\nATTACK 1001 1003\nMOVE 1001 TO 9 1\n"}
BODY |= {"forces": ["1001", "1003"], "mode": "normal", "word": "WAIT", "values": {}}
BODY |= {"giver": "1001", "receiver": "1003", "count": 1, "turn": 2, "version": 0, "seen": None}
BODY |= {"thing": {"kind": "item", "name": "food", "slot": 0, "count": 1, "label": "food"}}
BODY |= {"heading": "3", "player": 2, "muted": True}
OPEN_TO_ALL = {"/", "/link", "/link/holder", "/link/use", "/link/spent", "/sign-out"}
OPEN_TO_ALL.add("/health")


def routes(app, *prefixes):
    found = []
    for rule in app.url_map.iter_rules():
        if rule.rule.startswith(prefixes):
            for kind in ("pdf", "xml") if "kind" in rule.arguments else ("",):
                path = rule.build(VALUES | {"kind": kind}, append_unknown=False)[1]
                found += [(method, path) for method in sorted(rule.methods - {"HEAD", "OPTIONS"})]
    assert found
    return found


def walk(visitor, app, *prefixes, query="", **options):
    def ask(method, path):
        sent = {"data": BODY["text"]} if path.startswith("/api/") else {"json": BODY}
        return visitor.open(path + query, method=method, **sent, **options)

    return {route: ask(*route) for route in routes(app, *prefixes)}


def statuses(answers):
    return {answer.status_code for answer in answers.values()}


def contents(game):
    """All that a request could change."""
    with game.reading() as db:
        rows = list(db.connection.driver_connection.iterdump())
    return rows, sorted(game.folder.glob("drafts/**/*.json"))


def test_only_the_pages_for_signing_in_are_outside_the_walk(app):
    walked = "/play/", "/gm/", "/api/", "/static/", "/leaflet/"
    assert {
        r.rule for r in app.url_map.iter_rules() if not r.rule.startswith(walked)
    } == OPEN_TO_ALL


def test_a_stranger_is_given_nothing(app, game):
    before, answers = contents(game), walk(client(app), app, "/play/", "/gm/", "/api/")
    assert [answers.pop(("GET", home)).location for home in ("/play/", "/gm/")] == ["/", "/"]
    assert statuses(answers) == {401}
    assert contents(game) == before


def test_a_player_is_refused_all_that_is_the_gms(app, game):
    before = contents(game)
    assert statuses(walk(client(app, 1), app, "/gm/")) == {403}
    assert statuses(walk(client(app), app, "/gm/", auth=("1", PASSWORD))) == {302, 401}
    assert contents(game) == before


def test_another_player_can_neither_read_nor_change_a_players_things(app, game):
    owner = client(app, 1)
    owner.put("/play/draft", json=BODY | {"turn": 1, "text": "NAME 1001 Hush"})
    send_text(
        game, 1, "NAME 1001 Hush\nMESSAGE gm\nHush\nEND MESSAGE\nRUMOUR\nHush\nEND RUMOUR", START
    )
    before = {
        route: owner.get(f"/play/{route}").text for route in ("state", "messages", "newspaper")
    }
    assert all("Hush" in text for text in before.values())
    set_password(game, 3, "the-third")
    answers = walk(
        client(app, 3), app, "/play/", "/api/", query="?player=1", auth=("3", "the-third")
    )
    assert max(statuses(answers)) < 500
    assert [route for route, answer in answers.items() if b"Hush" in answer.data] == []
    assert {route: owner.get(f"/play/{route}").text for route in before} == before


def test_the_gm_can_look_as_a_player_but_not_act_as_one(app, game):
    run_turn(game, force=True)
    before, answers = contents(game), walk(client(app, GM), app, "/gm/as/")
    assert answers["GET", "/gm/as/1/game"].json["player"] == 1
    assert contents(game) == before and stored_orders(game, 1) is None


@pytest.mark.parametrize(
    "origin", ["https://elsewhere.example", "null", "http://localhost:81", None]
)
def test_no_route_obeys_a_forged_request(app, game, origin):
    before = contents(game)
    for who, prefixes in (1, ("/play/", "/api/")), (GM, ("/gm/", "/sign-out")):
        visitor = client(app, who)
        del visitor.environ_base["HTTP_ORIGIN"]
        answers = walk(visitor, app, *prefixes, headers={"Origin": origin} if origin else {})
        for (method, path), answer in answers.items():
            is_tool = origin is None and path.startswith("/api/")
            assert method == "GET" or answer.status_code == (401 if is_tool else 403), path
    assert contents(game) == before


def test_every_answer_has_the_policy_and_no_other_host_is_answered(app):
    visitor = client(app, 1)
    for answer in walk(visitor, app, "/play/", "/gm/", "/api/").values():
        policy = answer.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
        assert answer.headers["Cache-Control"] == "no-store"
    elsewhere = {"Host": "elsewhere.example", "Origin": "http://elsewhere.example"}
    assert statuses(walk(visitor, app, "/play/", "/gm/", "/api/", headers=elsewhere)) == {400}


def seen_by_player_1(folder, world, others_act):
    with small_game(folder, world) as game:
        app = game_app(game)
        set_password(game, 1, PASSWORD)
        for turn in 1, 2:
            if others_act:
                send_text(game, 3, f"NAME 1003 Hidden{turn}\nMOOVE\n", START)
                messages.write(Outbox(game, START), 3, "2 gm", f"A plot for turn {turn}")
            if turn == 1:
                send_text(game, 1, "NAME 1001 Mine\n", START)
                run_turn(game, force=True, now=START)
        if others_act:
            press.contribute(Outbox(game, START), 3, "rumour", "", "Not printed yet")
            client(app, 3).put("/play/draft", json=BODY)
        visitor, me = client(app, 1), {"auth": ("1", PASSWORD)}
        answers = walk(visitor, app, "/play/", "/api/", **me)
        earlier = walk(visitor, app, "/play/", "/api/", query="?turn=0", **me)
    answers |= {(*route, 0): answer for route, answer in earlier.items() if route[0] == "GET"}
    clock = rb'"(at|mark)":"[^"]*"|\d\d:\d\d(:\d\d)?'  # of the sending that the walk itself does
    return {r: (a.status_code, re.sub(clock, b"", a.data)) for r, a in answers.items()}


def test_changing_what_a_player_cannot_see_changes_no_answer(tmp_path):
    hidden = WORLD.replace(".........", ".......fm").replace('seed="7"', 'seed="8"')
    hidden = hidden.replace('x="9"', 'x="8"').replace('id="3" race="human"', 'id="3" race="orc"')
    hidden = hidden.replace("thorne@", "other@")
    plain = seen_by_player_1(tmp_path / "plain", WORLD, others_act=False)
    assert sum(status == 200 for status, _ in plain.values()) > 30
    changed = seen_by_player_1(tmp_path / "hidden", hidden, others_act=True)
    assert [route for route in plain if plain[route] != changed[route]] == []
    in_sight = seen_by_player_1(tmp_path / "near", WORLD.replace(".........", ".f......."), False)
    assert in_sight["GET", "/play/map/0/0"] != plain["GET", "/play/map/0/0"]
