"""Walks every route of a folder's server, as `test_every_route.py` does a game's."""

import pytest

from legends.records import GM
from legends.service.accounts.links import new_token
from tests.web.club import Club
from tests.web.safety.test_every_route import routes, statuses, walk
from tests.web.small import client

FOR_ACCOUNTS = "/club/me", "/club/gm/"
OPEN_TO_ALL = {"/", "/health", "/club/calendar/<token>.ics", "/club/forgot", "/club/link"}
OPEN_TO_ALL |= {"/club/sign-in", "/club/sign-out"}
OPEN_TO_ALL |= {"/club/link/join", "/club/link/gm", "/club/link/password"}


@pytest.fixture
def club(tmp_path):
    club = Club(tmp_path)
    club.ann = club.newcomer("Ann")
    before = club.people.read()
    yield club
    assert club.people.read() == before


def test_only_the_ways_in_are_outside_the_walk(club):
    walked = *FOR_ACCOUNTS, "/static/", "/leaflet/"
    rules = club.app.url_map.iter_rules()
    assert {r.rule for r in rules if not r.rule.startswith(walked)} == OPEN_TO_ALL


def test_a_stranger_is_given_nothing_and_nor_is_the_gm_of_one_game(club):
    visitor = client(club.app)
    with club.game() as game:
        visitor.post("/north/link/use", data={"token": new_token(game, GM)})
    assert statuses(walk(visitor, club.app, *FOR_ACCOUNTS)) == {401}
    answers = walk(visitor, club.app, "/club/").values()
    assert max(each.status_code for each in answers) < 500
    assert not any("Ann" in each.text or "north" in each.text for each in answers)


def test_a_player_is_refused_all_that_is_the_gms_or_another_games(club, app):
    assert statuses(walk(club.ann, club.app, "/club/gm/")) == {403}
    for method, path in routes(app, "/gm/"):
        assert club.ann.open(f"/north{path}", method=method).status_code == 403, path
    for method, path in routes(app, "/gm/", "/play/", "/api/"):
        assert club.ann.open(f"/south{path}", method=method).status_code in (302, 401), path


@pytest.mark.parametrize("headers", [{"Origin": "https://elsewhere.example"}, {}])
def test_no_route_obeys_a_forged_request_and_each_has_the_policy(club, headers):
    del club.gm.environ_base["HTTP_ORIGIN"]
    for (method, path), answer in walk(club.gm, club.app, "/club/", headers=headers).items():
        assert method == "GET" or answer.status_code == 403, path
        assert "default-src 'none'" in answer.headers["Content-Security-Policy"]
        assert answer.headers["Cache-Control"] == "no-store"
