"""Positions that the autoplayer holds for good."""

import pytest

from legends.autoplay.memory import Memory
from legends.common.faults import LegendsError
from legends.service.club.automation import automated, plays_alone, read_positions
from legends.service.club.presence import all_ready, set_ready
from legends.service.game import open_game
from legends.service.turns.autoplaying import run_alone
from legends.service.turns.recalling import recall
from tests.cli.table import Table, legends


@pytest.mark.parametrize(
    ("typed", "seats"),
    [
        (["2-4"], {2: "conqueror", 3: "raider", 4: "trader"}),
        (["3 = Trader, 1"], {1: "conqueror", 3: "trader"}),
        (["2:defender", "1", "-", "2"], {1: "conqueror", 2: "defender"}),
        (["2-3=Hard", "3=trader"], {2: "hard conqueror", 3: "hard trader"}),
        (["1=raider:easy, 2=hard-trader"], {1: "easy raider", 2: "hard trader"}),
    ],
)
def test_positions_are_read_as_people_type_them(typed, seats):
    assert {n: str(each) for n, each in read_positions(typed, range(1, 5)).items()} == seats


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("2=traidor", "Did you mean trader?"),
        ("2=", "Give conqueror"),
        ("2-999999999", "no player 999999999"),
        ("3-2", "2-6, 3=trader"),
        ("raider", "names no position"),
    ],
)
def test_a_slip_is_refused_with_its_cure_and_no_game_is_made(tmp_path, typed, words):
    said = legends("new", tmp_path / "g", "--players", 3, "--autoplay", typed, status=2)
    assert words in said and not (tmp_path / "g").exists()


def test_a_newcomer_plays_alone_and_the_game_verifies(tmp_path):
    folder = tmp_path / "Solo"
    legends("new", folder, "--players", 2, "--seed", 1, "--autoplay", "2=raider")
    assert "1 of 2 players" in legends("status", folder)
    assert "No one has sent" in legends("run", folder, status=2)
    with open_game(folder) as game:
        assert plays_alone(game, 1) and not plays_alone(game, 2)
        assert [run_alone(game, 1, 1).did for _ in range(2)] == ["ran", "nothing"]
        assert any(each.march for each in game.record(1).events.outcomes[2])
        assert game.players()[2].missed == 0
    legends("verify", folder)


def test_a_position_is_given_with_its_address_and_password_and_can_be_taken_back(tmp_path):
    table = Table.new(tmp_path)
    table("player password", 2)
    said = table("player autoplay", "2=trader")
    assert "(player 2)" in said and "trader style" in said
    assert table.find("//player[@id=2]/@email") == []
    assert "player replace" in table("player set", 2, "--email", "a@example.org", status=2)
    with (table.game / "game.toml").open("a") as settings:
        settings.write("\n[club]\nready = true\n")
    with open_game(table.game) as game:
        with pytest.raises(LegendsError, match="Other people play"):
            run_alone(game, 1, 1)
        for player in 1, 3:
            assert not all_ready(game)
            set_ready(game, player)
        assert all_ready(game)
    table("player replace", 2, "--email", "a@example.org")
    with open_game(table.game) as game:
        assert automated(game) == {} and not all_ready(game)


def test_a_level_is_chosen_and_changed_without_changing_the_style(tmp_path):
    folder = tmp_path / "Solo"
    legends("new", folder, "--players", 3, "--autoplay", "2=trader,3=easy", "--level", "hard")
    assert "as hard trader" in (said := legends("status", folder)) and "as easy conqueror" in said
    legends("player", "autoplay", folder, "2", "--level", "easy")
    legends("player", "autoplay", folder, "3=raider")
    assert "as easy trader" in (said := legends("status", folder)) and "as easy raider" in said
    assert "Did you mean hard?" in legends(
        "player", "autoplay", folder, 2, "--level", "hrad", status=2
    )


def test_its_memory_is_kept_between_turns_and_forgets_a_turn_that_is_undone(tmp_path, monkeypatch):
    folder, offer, learnt = tmp_path / "Solo", tmp_path / "offer.txt", []
    legends("new", folder, "--players", 2, "--seed", 1, "--autoplay", "2=raider")
    offer.write_text("PLAYER 1\nTREATY 2 trade\n")
    legends("submit", folder, offer)
    learn = Memory.learn
    monkeypatch.setattr(Memory, "learn", lambda m, r: (learnt.append(r.world.turn), learn(m, r)))
    for _ in range(3):
        legends("run", folder, "--force")
    assert learnt == [0, 1, 2]

    def traders():
        with open_game(folder) as game:
            return recall(game, automated(game))[2].traders

    assert traders() == {1: 3}
    for _ in range(3):
        legends("undo", folder)
    assert traders() == {}
