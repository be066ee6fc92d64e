import shutil
from pathlib import Path

import pytest
from pypdfium2 import PdfDocument

from legends.common.progress import Watch
from legends.service.game import open_game
from legends.service.turns.running import run_turn
from tests.cli.table import Table, pdf_text


def test_a_turn_moves_the_world_and_reports_to_everyone(table):
    said = table.play({1: "MOVE 1001 1 E", 2: "FROB"})
    assert "Ran turn 1: 2 orders from 2 players, 1 refused" in said
    assert "No orders from Mistwood" in said
    assert table.place(1001) == (2, 1)
    assert table.find("//force[@id=1001]/@x", "--turn", 0) == ["1"]
    assert "Far Band" in pdf_text(table.report(1, "player-3.pdf"))


def test_a_turn_without_orders_needs_force(table):
    assert "No one has sent" in table("run", status=2)
    assert table.turn == 0
    table("run", "--force")
    assert table.turn == 1


def test_over_half_of_last_turns_senders_may_not_be_missing(played):
    before = played.dump()
    said = played("run", "--orders", played.orders({1: "WAIT"}), status=2)
    assert "Ironhold (player 2) and Mistwood (player 3)" in said
    assert played.dump() == before
    played.play({1: "WAIT", 2: "WAIT"})
    assert "(player 3), for 2 turns" in played.play({1: "WAIT"})
    assert played.find("//player[@id=3]/@missed") == ["2"]
    assert "2 turns" in played("status")


def test_a_named_turn_is_run_only_once(played):
    before = played.dump()
    assert "run already" in played.play({1: "TURN 1"}, "--turn", 1)
    assert "next turn is 2" in played("run", "--turn", 3, "--force", status=2)
    assert played.dump() == before
    played("run", "--turn", 2, "--force")
    assert played.turn == 2


@pytest.mark.parametrize(("options", "status"), [([], 0), (["--turn", 1], 0), (["--turn", 2], 3)])
def test_unfinished_reports_are_finished_and_no_turn_is_run(played, options, status):
    whole = played.reports()
    played.report(1, "player-2.pdf").unlink()
    assert "unfinished" in played("status")
    played("run", "--dry-run", "--force", status=2)
    played("run", "--orders", played.orders(), *options, status=status)
    assert (played.turn, played.reports()) == (1, whole)


def test_a_dry_run_shows_the_turn_and_stores_nothing(table, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(table.root))
    before = table.dump(), set(table.game.rglob("*"))
    scratch = Path(table("run", "--orders", table.orders(), "--dry-run").split(" in ")[-1].strip())
    assert (table.dump(), set(table.game.rglob("*"))) == before
    table.play()
    for file in table.report(1, "").iterdir():
        assert (scratch / file.name).read_bytes() == file.read_bytes()


def test_note_paper_deadline_and_address_are_printed_and_outlast_the_settings(table):
    table.set('paper = "A4"', 'paper = "Letter"')
    for key in 'weekday = "', 'time = "', 'zone = "', 'address = "avalon':
        table.set(f"# {key}", key)
    table.play({1: "WAIT"}, "--note", "Mind <the> gap & go")
    assert "Mind <the> gap & go" in pdf_text(table.report(1, "gm.pdf"))
    text = pdf_text(table.report(1, "player-2.pdf"))
    assert all(words in text for words in ("Mind <the> gap", "Friday", "avalon@example.org"))
    assert PdfDocument(table.report(1, "player-2.pdf")).get_page_size(0) == (612, 792)
    whole = table.reports()
    (table.game / "game.toml").write_text("no longer TOML")
    shutil.rmtree(table.game / "reports")
    table("report")
    table("report", "--turn", 0)
    assert table.reports() == whole


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('paper = "A4"', 'paper = "letter"', "line 3: paper"),
        ("keep_backups", "keep_backup", "Did you mean keep_backups?"),
        ("# fallback_font", "fallback_font", "line 4: fallback_font"),
        ("# weekday", "weekday", "give both time and zone"),
    ],
)
def test_faulty_settings_stop_a_turn(table, old, new, words):
    table.set(old, new)
    assert words in table("run", "--force", status=2)
    assert table.turn == 0


def test_one_players_report_is_written_again_and_all_are_gathered_for_print(played):
    whole, file = played.reports(), played.root / "all.pdf"
    shutil.rmtree(played.report(1, ""))
    played("report", "--player", 2)
    assert len(list(played.report(1, "").iterdir())) == 3
    played("report", "--print", file)
    assert played.reports() == whole
    assert all(name in pdf_text(file) for name in ("Grey Band", "Red Band", "Far Band"))
    assert "no player 9" in played("report", "--player", 9, status=2)
    assert "no turn 5" in played("report", "--turn", 5, status=2)
    assert "no PDF" in played("report", "--print", played.game / "game.sqlite", status=2)


def test_a_game_that_is_won_is_over(tmp_path):
    rules = Table(tmp_path).file("rules.toml", "[campaign]\nlast_turn = 1\n")
    table = Table.new(tmp_path, "--rules", rules)
    assert "won by Mistwood" in table.play()
    assert "game is over" in table("run", "--force", status=2)
    assert "game is over" in table("submit", table.orders(), status=2)
    assert "Mistwood won" in table("status")
    table("undo")
    assert "won by" in table("run")


def test_a_caller_can_follow_each_stage(table):
    class Log(Watch, list):
        def stage(self, name, steps=None):
            self.append((name, steps))

        def step(self):
            self.append("step")

    with open_game(table.game) as game:
        run_turn(game, force=True, watch=(log := Log()))
    assert ("Backing up", None) in log
    assert log[-5:] == [("Writing reports", 4), *["step"] * 4]


def test_the_file_for_print_never_takes_the_place_of_a_report(played):
    before = played.reports()
    for name in "player-1.pdf", "gm.pdf":
        assert "Give another" in played("report", "--print", played.report(1, name), status=2)
    assert played.reports() == before
    played("report", "--print", played.report(1, "all.pdf"))
