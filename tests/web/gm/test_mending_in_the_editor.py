"""The editor on a running game."""

import html
import re

import pytest

from legends.records import GM
from legends.service.drafts.sending import send_text
from legends.service.turns.running import run_turn
from legends.web.app import game_app
from tests.mail.office import START
from tests.web.browsers import PHONE, serious_faults
from tests.web.design.author import Author
from tests.web.small import client, small_game

BASE = "/gm/world/edit/"
FOREST = {"do": "brush", "places": [[5, 1]], "paint": "forest"}


@pytest.fixture
def game(tmp_path):
    with small_game(tmp_path / "game") as game:
        yield game


class Mender:
    def __init__(self, app):
        self.gm = client(app, GM)

    def edit(self, *edits):
        revision = self.gm.get(BASE + "status").json["revision"]
        answer = self.gm.post(BASE + "edit", json={"revision": revision, "edits": edits})
        assert answer.status_code == 200, answer.text

    def move(self, force, to):
        forces = self.gm.get(BASE + "outline").json["forces"]
        node = next(each["node"] for each in forces if str(force) in each["label"])
        self.edit({"do": "move", "node": node, "to": to})

    def review(self):
        page = self.gm.get(BASE + "review").text
        self.state = re.search(r'name="state" value="(.*?)"', page)[1]
        return html.unescape(page)

    def press(self, do="store", **more):
        return self.gm.post(BASE + "review", data={"do": do, "state": self.state, **more})


@pytest.fixture
def mender(app):
    return Mender(app)


def test_a_change_is_read_stored_told_and_taken_back(mender, game):
    before = game.world()
    mender.move(1001, [2, 1])
    mender.edit(FOREST)
    page = mender.review()
    assert "moves from 1,1 to 2,1." in page and "from plains to forest in 1 province: 5,1." in page
    assert "The next report tells Saltmarch (player 1) what they lost." in page
    assert "for Saltmarch (player 1), Fenwick (player 2)<" in page
    assert game.world() == before
    assert mender.press(tell="A storm.").status_code == 200
    assert mender.press(tell="A storm.").status_code == 409
    world = game.world()
    assert (world.forces[1001].place, world.map.rows) == ((2, 1), ["....f...."])
    assert [len(each.edit_notices) for each in world.players.values()] == [1, 1, 0]
    page = mender.review()
    assert "moves from 2,1 to 1,1." in page and "Fenwick (player 2) will not be told" in page
    assert mender.press().status_code == 200
    assert (game.world().forces, game.world().players) == (before.forces, before.players)


def test_a_turn_that_ran_meanwhile_stands(mender, game):
    mender.move(1001, [3, 1])
    mender.move(1003, [8, 1])
    mender.review()
    send_text(game, 1, "MOVE 1001 1 E\nNAME 1001 Van", START)
    send_text(game, 3, "NAME 1003 Rear", START)
    run_turn(game, force=True)
    assert mender.press().status_code == 409
    kept, _, left_out = mender.review().partition("left out")
    assert "Rear (1003) moves from 9,1 to 8,1." in kept and "Van (1001) moves" not in kept
    assert "Van (1001) moves from 2,1 to 3,1." in left_out
    assert mender.press().status_code == 200
    world = game.world()
    assert world.turn == 1
    assert [(f.name, f.place) for f in map(world.forces.get, (1001, 1003))] == [
        ("Van", (2, 1)),
        ("Rear", (8, 1)),
    ]


def test_an_untouched_editor_follows_the_game_and_work_survives_the_server(mender, game):
    mender.gm.get(BASE + "status")
    send_text(game, 1, "NAME 1001 Van", START)
    run_turn(game, force=True)
    mender.edit(FOREST, {"do": "rule", "key": "movement.straight", "value": "4"})
    assert "Van" in mender.gm.get(BASE + "outline").text
    again = Mender(game_app(game))
    assert "plains to forest" in again.review()
    assert again.press().status_code == 200
    assert (game.rules().movement.straight, game.world().map.rows) == (4, ["....f...."])


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"kind": "location", "x": "3", "y": "1", "name": "New"}, "is added at 3,1."),
        ({"kind": "barge", "x": "3", "y": "1"}, "cannot be stored yet"),
        (None, "Undo the resizing"),
    ],
)
def test_what_is_thrown_away_changes_nothing(mender, game, values, words):
    before, root = game.present().id, mender.gm.get(BASE + "status").json["world"]
    added = {"do": "add", "parent": root, "tag": "force", "values": values}
    mender.edit(added if values else {"do": "resize", "east": 1, "paint": "sea"})
    page = mender.review()
    assert words in page and "next_id" not in page
    assert mender.press("discard").status_code == 200
    assert "nothing to store" in mender.review() and game.present().id == before


def test_the_gm_gets_from_the_whole_map_to_a_stored_change(visit, game):
    page = visit(GM)
    page.get_by_role("link", name="Whole map").click()
    page.get_by_role("link", name="Change the world").click()
    Author(page).press("Forest")
    Author(page).click((5, 1))
    page.get_by_role("button", name="Review and store").click()
    page.get_by_label("Your words").fill("Trees grew.")
    page.set_viewport_size(PHONE)
    assert serious_faults(page) == []
    page.get_by_role("button", name="Store it").click()
    page.get_by_text("This is stored and recorded").wait_for()
    assert "Trees grew." in game.world().players[2].edit_notices[0].text
