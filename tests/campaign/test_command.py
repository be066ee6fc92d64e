import shutil

import pytest
from lxml import etree

from tests.cli.table import legends


@pytest.fixture(scope="module")
def founded(tmp_path_factory):
    root = tmp_path_factory.mktemp("founded")
    (root / "short.toml").write_text("[campaign]\nlast_turn = 3\n")
    legends("new", root / "Duel", "--players", 2, "--seed", 1, "--rules", root / "short.toml")
    return root / "Duel"


@pytest.fixture
def game(founded, tmp_path):
    return shutil.copytree(founded, tmp_path / "Duel")


def lines_run(game, turn, player):
    result = etree.parse(game / "reports" / f"turn-{turn:04}" / f"player-{player}.xml")
    return result.xpath("/result/order/@text")


def test_orders_already_sent_stand_and_the_rest_are_written(game, tmp_path):
    (tmp_path / "mine.txt").write_text("PLAYER 1\nNAME 1001 Mine\n")
    legends("submit", game, tmp_path / "mine.txt")
    said = legends("autoplay", game, "--turns", 1)
    assert "Ran turn 1:" in said and "for 1 player;" in said
    assert lines_run(game, 1, 1) == ["NAME 1001 Mine"]
    (copy,) = (game / "autoplay" / "turn-0001").iterdir()
    assert set(lines_run(game, 1, 2)) < set(copy.read_text().splitlines())
    assert any(line.startswith("MOVE") for line in lines_run(game, 1, 2))
    assert not (game / "reports" / "turn-0002").exists()


def test_it_stops_at_a_winner_and_the_game_verifies(game):
    assert "won it in turn 3" in legends("autoplay", game, "--turns", 9)
    assert "Ran turn" not in legends("autoplay", game, "--turns", 9)
    assert max(path.name for path in (game / "reports").iterdir()) == "turn-0003"
    legends("verify", game)


def test_unfinished_reports_are_finished_first(game):
    (game / "reports" / "turn-0000" / "gm.pdf").unlink()
    assert "Ran turn 1" in legends("autoplay", game, "--turns", 1)
    assert (game / "reports" / "turn-0000" / "gm.pdf").exists()


def test_it_says_how_to_go_on_when_a_file_cannot_be_written(game):
    (game / "autoplay").write_text("in the way")
    assert "legends autoplay GAME --turns 2" in legends("autoplay", game, "--turns", 2, status=3)
    (game / "autoplay").unlink()
    said = legends("autoplay", game, "--turns", 1)
    assert "Ran turn 1:" in said and "for 2 players" in said


@pytest.mark.parametrize("words", [(), ("--turns", 0), ("--turns", "many")])
def test_it_needs_a_number_of_turns(game, words):
    assert "--turns" in legends("autoplay", game, *words, status=2)
