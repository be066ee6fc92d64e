"""The chronicle reaches everyone when a game ends, hides nothing, and cannot be had sooner."""

import re

import pytest

from legends.common.bundled import bundled
from legends.pdf.report import report_pdf
from legends.present.battle.section import battle_section
from legends.present.chronicle.maps import sign
from legends.present.chronicle.report import chronicle
from legends.service.admin.new_game import drawn_world, new_game
from legends.service.game import open_game
from legends.service.turns.undoing import undo
from legends.web.app import game_app
from tests.campaign.realm import Realm, force, town, troops
from tests.mail.conftest import authority, postman  # noqa: F401
from tests.mail.office import ADDRESSES, START, WORLD, Office, files, server
from tests.reports.paper import legion, plains, play, start, text
from tests.web.small import client

RULES = bundled("templates/campaign.toml").read_text("utf-8")


@pytest.fixture
def office(tmp_path):
    """A game that ends with turn 2, after its first."""
    (tmp_path / "world.xml").write_text(WORLD)
    (tmp_path / "rules.toml").write_text(re.sub(r"(?m)^last_turn = \d+", "last_turn = 2", RULES))
    world = drawn_world(tmp_path / "world.xml", tmp_path / "rules.toml", None)
    new_game(tmp_path / "game", *world, now=START)
    office = Office(tmp_path / "game")
    office.run()
    return office


def test_only_the_last_mail_carries_it_and_to_everyone(office, postman, authority):  # noqa: F811
    office.configure(gm=None, smtp=server(postman.port, authority))
    office.run()
    office.send()
    whole = (office.folder / "reports/turn-0002/chronicle.pdf").read_bytes()
    assert "All sides over time" in text(whole)
    assert "with the highest score at the last turn" in text(whole)
    for address in ADDRESSES.values():
        *earlier, last = map(files, postman.to(address))
        assert last["chronicle.pdf"] == whole
        assert earlier
        assert not any("chronicle.pdf" in each for each in earlier)


def test_the_browser_has_it_only_while_the_game_is_over(office):
    with open_game(office.folder) as game:
        visitor = client(game_app(game), 1)

        def offered(turn=""):
            sections = visitor.get(f"/play/report{turn}").json["chronicle"]
            return bool(sections), visitor.get("/play/chronicle.pdf").data.startswith(b"%PDF")

        assert offered() == (False, False)
        office.run()
        assert offered() == (True, True)
        assert offered("?turn=1") == (False, True)
        office.do(undo)
        assert offered() == (False, False)
    assert not any("chronicle.pdf" in files(each) for each in office.sent())
    assert not list(office.folder.glob("reports/turn-*/chronicle.pdf"))


@pytest.mark.parametrize("players", [2, 12, 100])
def test_every_side_is_named_with_its_figures_and_its_place(players):
    things = [f'<player id="{n}"/>' for n in range(2, players + 1)]
    things += [legion(n, 1 + n % 10 * 4, 1 + n // 10 * 3, n) for n in range(1, players + 1)]
    first = start(plains(40, 40, *things), RULES)
    last = play(first, "PLAYER 1\nWAIT")
    last.world.winners = ["player-2"]
    whole = text(report_pdf(chronicle(last, [first, last])))
    assert "1. Player 2 " in whole
    for n in range(1, players + 1):
        assert re.search(rf"\d\. Player {n} [\d ]+Legion {n} at {1 + n % 10 * 4},", whole)
    assert whole.count("Soldiers 0") == players * (players > 2)
    assert len({repr(sign(n)) for n in range(players)}) == players


def test_a_side_that_left_is_still_charted():
    first = start(plains(4, 4, '<player id="2" name="Gone"/>', legion(1, 1, 1)), RULES)
    last = play(first, "PLAYER 1\nWAIT")
    del last.world.players[2]
    last.world.winners = ["player-1"]
    assert "2. Gone – – – –" in text(report_pdf(chronicle(last, [first, last])))


@pytest.mark.parametrize("wait", [0, 2])
def test_more_towns_than_in_the_standings_are_explained(wait):
    realm = Realm(town(1, 1, troops(20), food=90))
    realm.turn()
    last = realm.record
    last.world.forces[1].counts_from, last.world.winners = last.world.turn + wait, ["player-1"]
    whole = text(report_pdf(chronicle(last, [last])))
    assert ("The standings leave out" in whole) == bool(wait)


def test_a_great_battle_names_its_town_and_speaks_to_no_one_side():
    held = town(1, 1, troops(200), food=900)
    realm = Realm(held, force(2, "legion", 1, troops(5), owner=2, food=50))
    realm.turn(rival=["ATTACK 2 1"])
    last = realm.record
    (battle,) = last.events.battles
    battle.sides[1].glimpsed, last.world.winners = True, ["player-1"]
    whole = text(report_pdf(chronicle(last, [last])))
    assert f"At {realm[1].name} (1,1)" in whole
    assert "Your side" not in whole
    assert "Your side broke off" in str(battle_section(battle, reader=2))
