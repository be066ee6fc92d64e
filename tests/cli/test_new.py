import subprocess
import sys
import tomllib

import pytest

from legends.cli import COMMANDS
from tests.cli.table import WORLD, Table, legends, pdf_text


def test_a_new_game_has_settings_and_opening_reports(table):
    assert tomllib.loads((table.game / "game.toml").read_text("utf-8"))["paper"] == "A4"
    files = [f"player-{n}{end}" for n in (1, 2, 3) for end in (".pdf", ".xml", "-orders.txt")]
    assert table.reports().keys() == {
        f"turn-0000/{name}" for name in [*files, "gm.pdf", "newspaper.pdf"]
    }
    assert "Grey Band" in pdf_text(table.report(0, "player-1.pdf"))


def test_a_game_is_never_overwritten(played):
    before = played.dump()
    assert "already holds a game" in played("new", "--world", played.file("w", WORLD), status=2)
    assert "already holds a game" in played("demo", status=2)
    assert played.dump() == before


def test_an_empty_folder_is_used_and_a_full_one_is_not(tmp_path):
    table = Table(tmp_path)
    notes, world = table.file("game/notes.txt", "mine"), table.file("world.xml", WORLD)
    assert "not empty" in table("new", "--world", world, status=2)
    notes.unlink()
    table("new", "--world", world)
    assert table.turn == 0
    assert not list(table.game.glob(".*"))


@pytest.mark.parametrize(
    ("world", "rules", "words"),
    [
        (WORLD.replace('race="dwarf"', 'race="dwraf"'), "", "world.xml, line 16"),
        (WORLD, "\n[movement]\nstraigt = 4\n", "rules.toml, line 3"),
    ],
    ids=["world", "rules"],
)
def test_a_faulty_file_is_named_by_line_and_leaves_nothing(tmp_path, world, rules, words):
    table = Table(tmp_path)
    files = table.file("world.xml", world), table.file("rules.toml", rules)
    said = table("new", "--world", files[0], "--rules", files[1], status=2)
    assert words in said
    assert "Did you mean" in said
    assert set(tmp_path.iterdir()) == set(files)


def test_the_seed_is_the_one_given_or_else_a_secret_one(tmp_path, table):
    bare = WORLD.replace(' seed="987654321"', "")
    assert table.find("/world/@seed") == ["987654321"]
    assert Table.new(tmp_path / "a", "--seed", 0).find("/world/@seed") == ["0"]
    drawn = [Table.new(tmp_path / name, world=bare).find("/world/@seed") for name in "bc"]
    assert drawn[0] != drawn[1]


def test_the_seed_is_in_nothing_that_players_get(played):
    assert not any(b"987654321" in data for data in played.reports().values())
    assert "987654321" not in pdf_text(played.report(1, "player-1.pdf"))


def test_an_export_loaded_as_a_new_game_plays_on_exactly_alike(played, tmp_path):
    twin = Table.new(tmp_path / "twin", world=played("export"))
    assert twin("export") == played("export")
    for each in played, twin:
        each.play({1: "L1 5 legion Scouts\nMOVE NEW1 1 E SE", 2: "MOVE 1002 1 E"})
    assert twin("export") == played("export")
    for name in "player-1.xml", "player-2.xml", "player-3.xml":
        lines = played.report(2, name).read_text("utf-8").splitlines()
        since = [line for line in lines if '<past turn="0"' not in line]  # the twin began later
        assert twin.report(2, name).read_text("utf-8").splitlines() == since
    assert "began at turn 1" in twin("undo") + twin("undo", status=2)


def test_a_generated_game_has_campaign_rules_under_the_gms_own(tmp_path):
    table = Table(tmp_path)
    rules = table.file("rules.toml", "[campaign]\npeace_turns = 9\n")
    table("new", "--players", 2, "--seed", 1, "--rules", rules)
    campaign = tomllib.loads(table("export", "--rules"))["campaign"]
    assert campaign["peace_turns"] == 9
    assert campaign["victory_share"] > 0
    assert table.find("count(/world/player)") == 2


@pytest.mark.parametrize(
    "options", [[], ["--players", 1], ["--players", 0], ["--world", "w", "--players", 2]]
)
def test_senseless_options_make_no_game(tmp_path, options):
    Table(tmp_path)("new", *options, status=2)
    assert not list(tmp_path.iterdir())


def test_the_demo_is_the_same_every_time_and_says_where_its_reports_are(tmp_path):
    one, other = Table(tmp_path / "one"), Table(tmp_path / "other")
    assert str(one.report(3, "")) in one("demo")
    other("demo")
    assert one.reports() == other.reports()
    assert "Replayed 3 turns" in one("verify")


def test_a_folder_that_is_no_game_is_left_alone(tmp_path):
    assert "is no game" in legends("status", tmp_path, status=2)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(name):
    assert f"legends {name}" in legends(name, "--help")


@pytest.mark.parametrize("words", ["--help", "run --help", "check --help"])
def test_help_imports_nothing_heavy(words):
    command = [sys.executable, "-X", "importtime", "-m", "legends", *words.split()]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "click" in imported
    assert not [name for name in ("sqlalchemy", "reportlab", "alembic") if name in imported]


def test_a_campaigns_export_asks_for_its_rules_and_starts_with_them(tmp_path):
    table, twin = Table(tmp_path), Table(tmp_path / "twin")
    table("new", "--players", 2, "--seed", 5)
    world = table.file("world.xml", table("export"))
    said = twin("new", "--world", world, status=2)
    assert "--rules" in said.splitlines()[0]
    assert len(said.splitlines()) <= 3
    twin("new", "--world", world, "--rules", table.file("r.toml", table("export", "--rules")))
    assert twin("export") == table("export")
